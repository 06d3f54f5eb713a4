#pragma once

#include "app/session/connections_file.h"
#include "cluster/cluster_state.h"
#include "link/access.h"
#include "link/connection_report.h"
#include "plan/check.h"

namespace slotscope {

// A saved connection is a LiveTarget whose profile has a name. Calls marked as blocking may wait for the
// keychain or the network, so the app makes them off its GUI thread.

std::filesystem::path connectionsFile();

/// By name, without passwords.
Result<std::vector<LiveTarget>> listConnections();
/// What `overrides` sets replaces what was saved, but nothing lifts read-only.
Result<LiveTarget> findConnection(std::string_view name, const LinkOptions& overrides = {});

/// Blocking: adds it, or replaces the one of its name. With Password::Keychain its password goes there, and
/// an empty one keeps what is stored. If the keychain fails it is saved to ask each time, and the result is a
/// note that says so.
Result<std::string> saveConnection(LiveTarget connection);
/// Blocking: removes it and its password. The result is a note, if the password could not be removed.
Result<std::string> removeConnection(std::string_view name);

/// Blocking: with the keychain's password, unless one was typed. Error::Kind::Login means: ask for it.
Result<LinkOptions> withStoredPassword(LinkOptions link);
/// Blocking: tryConnection(), with the stored password. It fails only as withStoredPassword() does.
Result<ConnectionReport> testConnection(const LiveTarget& connection, Access access);

Origin originOf(const LiveTarget& connection);
/// The failed check that every plan gets on a read-only connection.
Check readOnlyCheck(const Origin& origin);

} // namespace slotscope
