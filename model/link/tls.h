#pragma once

#include "link/link_options.h"

#include <QSslConfiguration>
#include <QSslError>

namespace slotscope {

/// Reads the files that `options` names. An error names the file and what it lacks.
Result<QSslConfiguration> loadTls(const TlsOptions& options);

/// Why a server's certificate was refused, and what to do, as a clause.
std::string explainCertificate(const QList<QSslError>& errors, const std::string& wantedName);

} // namespace slotscope
