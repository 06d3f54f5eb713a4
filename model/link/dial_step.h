#pragma once

namespace slotscope {

/// What it takes to work with a cluster, in order.
enum class DialStep { Ssh, Name, Tcp, Tls, Login, ClusterMode, Nodes, Permissions };

} // namespace slotscope
