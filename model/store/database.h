#pragma once

#include <QSqlQuery>
#include <QVariant>

#include <filesystem>
#include <stdexcept>

namespace slotscope {

/// A connection to an SQLite file that exists, for one thread. Whatever fails throws.
class Database {
public:
    struct Failure : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    /// Undone unless it is committed.
    class Transaction {
    public:
        enum class Kind { Reading, Writing };
        Transaction(const Database& database, Kind kind);
        ~Transaction();
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;

        void commit();

    private:
        const Database& m_database;
        bool m_committed = false;
    };

    explicit Database(const std::filesystem::path& path);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Calls `onRow` for each row of the result.
    void run(const QString& statement, const QVariantList& values = {},
             const std::function<void(const QSqlQuery&)>& onRow = {}) const;
    /// The first column of the last row; null without one.
    QVariant value(const QString& statement, const QVariantList& values = {}) const;

private:
    QString m_connection;
};

} // namespace slotscope
