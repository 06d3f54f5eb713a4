#include "link/tls.h"

#include "cluster/text.h"

#include <QFile>
#include <QSslKey>

namespace slotscope {
namespace {

Result<QByteArray> readPem(const std::string& path, std::string_view what) {
    constexpr qint64 mostBytes = qint64{4} << 20U;
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        return badInput("Cannot read the {} {}: {}.", what, printable(path),
                        lowerCase(file.errorString().toStdString()));
    }
    QByteArray bytes = file.read(mostBytes + 1);
    if (bytes.size() > mostBytes) {
        return badInput("The {} {} is larger than 4 MiB.", what, printable(path));
    }
    return bytes;
}

Result<QList<QSslCertificate>> readCertificates(const std::string& path, std::string_view what) {
    return readPem(path, what).and_then([&](const QByteArray& pem) -> Result<QList<QSslCertificate>> {
        auto certificates = QSslCertificate::fromData(pem);
        if (certificates.isEmpty()) {
            return badInput("The {} {} holds no certificate in PEM form.", what, printable(path));
        }
        return certificates;
    });
}

Result<QSslKey> readPrivateKey(const std::string& path, QSsl::KeyAlgorithm algorithm) {
    return readPem(path, "private key").and_then([&](const QByteArray& pem) -> Result<QSslKey> {
        // Checked first, because OpenSSL would prompt on the terminal.
        if (pem.contains("ENCRYPTED PRIVATE KEY-----") || pem.contains("Proc-Type: 4,ENCRYPTED")) {
            return badInput("The private key {} is encrypted: give a copy without a passphrase.",
                            printable(path));
        }
        QSslKey key(pem, algorithm);
        if (key.isNull()) {
            return badInput("{} holds no RSA or EC private key, in PEM form, for the client certificate: "
                            "give it with --key.",
                            printable(path));
        }
        return key;
    });
}

std::string namesIn(const QSslCertificate& certificate) {
    constexpr int mostNames = 4;
    QStringList names = certificate.subjectAlternativeNames().values();
    if (names.isEmpty()) {
        names = certificate.subjectInfo(QSslCertificate::CommonName);
    }
    return names.isEmpty() ? "no name" : printable(names.mid(0, mostNames).join(", ").toStdString());
}

} // namespace

Result<QSslConfiguration> loadTls(const TlsOptions& options) {
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    tls.setProtocol(QSsl::TlsV1_2OrLater);
    tls.setPeerVerifyMode(options.insecure ? QSslSocket::VerifyNone : QSslSocket::VerifyPeer);
    if (!options.caFile.empty()) {
        const auto authorities = readCertificates(options.caFile, "CA file");
        if (!authorities) {
            return passOn(authorities);
        }
        tls.setCaCertificates(*authorities);
    }
    if (options.certFile.empty()) {
        return options.keyFile.empty() ? Result<QSslConfiguration>(tls)
                                       : badInput("A private key needs its certificate: give --cert too.");
    }
    return readCertificates(options.certFile, "client certificate")
        .and_then([&](const QList<QSslCertificate>& chain) {
            tls.setLocalCertificateChain(chain);
            return readPrivateKey(options.keyFile.empty() ? options.certFile : options.keyFile,
                                  chain.front().publicKey().algorithm());
        })
        .map([&](const QSslKey& key) {
            tls.setPrivateKey(key);
            return tls;
        });
}

std::string explainCertificate(const QList<QSslError>& errors, const std::string& wantedName) {
    // The name in a certificate that is not trusted means nothing, so any other fault comes first.
    const auto other = std::ranges::find_if(
        errors, [](const QSslError& error) { return error.error() != QSslError::HostNameMismatch; });
    if (other == errors.end()) {
        return fmt::format(
            "its certificate is for {}, not for {}; if that is the right server, give the name "
            "with --sni",
            namesIn(errors.front().certificate()), printable(wantedName));
    }
    switch (other->error()) {
    case QSslError::UnableToGetIssuerCertificate:
    case QSslError::UnableToGetLocalIssuerCertificate:
    case QSslError::UnableToVerifyFirstCertificate:
    case QSslError::SelfSignedCertificate:
    case QSslError::SelfSignedCertificateInChain:
    case QSslError::CertificateUntrusted:
    case QSslError::CertificateSignatureFailed:
        return fmt::format(
            "its certificate is not signed by a trusted CA; give the certificate of its issuer, "
            "{}, with --cacert",
            printable(other->certificate().issuerDisplayName().toStdString()));
    default:
        return "its certificate was refused: " + lowerCase(other->errorString().toStdString());
    }
}

} // namespace slotscope
