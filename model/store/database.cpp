#include "store/database.h"

#include <QSqlDatabase>
#include <QSqlError>

namespace slotscope {

Database::Transaction::Transaction(const Database& database, Kind kind) : m_database(database) {
    database.run(kind == Kind::Writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

Database::Transaction::~Transaction() {
    if (!m_committed) {
        QSqlDatabase::database(m_database.m_connection, false).rollback();
    }
}

void Database::Transaction::commit() {
    m_database.run("COMMIT");
    m_committed = true;
}

Database::Database(const std::filesystem::path& path)
    : m_connection(QString::fromStdString(fmt::format("database-{}", fmt::ptr(this)))) {
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", m_connection);
    database.setDatabaseName(QString::fromStdString(path.string()));
    database.open();
}

Database::~Database() {
    QSqlDatabase::removeDatabase(m_connection);
}

void Database::run(const QString& statement, const QVariantList& values,
                   const std::function<void(const QSqlQuery&)>& onRow) const {
    const QSqlDatabase database = QSqlDatabase::database(m_connection, false);
    if (!database.isOpen()) {
        throw Failure("it cannot be opened");
    }
    QSqlQuery query(database);
    query.setForwardOnly(true);
    if (query.prepare(statement)) {
        for (const QVariant& value : values) {
            query.addBindValue(value);
        }
        query.exec();
    }
    while (query.isActive() && query.next()) {
        if (onRow) {
            onRow(query);
        }
    }
    if (query.lastError().isValid()) {
        throw Failure(query.lastError().databaseText().toStdString());
    }
}

QVariant Database::value(const QString& statement, const QVariantList& values) const {
    QVariant found;
    run(statement, values, [&](const QSqlQuery& row) { found = row.value(0); });
    return found;
}

} // namespace slotscope
