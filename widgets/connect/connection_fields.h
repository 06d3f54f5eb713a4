#pragma once

#include "widgets/connect/connection_form.h"

#include <QWidget>

#include <string>
#include <utility>
#include <vector>

class QCheckBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace slotscope {

class Segmented;

/// The fields of a connection.
class ConnectionFields : public QWidget {
    Q_OBJECT
public:
    ConnectionFields(ConnectionForm form, const QStringList& colours);

    ConnectionForm form() const;
    void focusMap();
    void focusPassword();

Q_SIGNALS:
    /// `route` is false for the name, the colour and read-only, on which no test depends.
    void edited(bool route);

private:
    /// It writes through to `text`, which is part of m_form.
    QLineEdit* bind(std::string& text, const QString& objectName, const QString& purpose,
                    const QString& placeholder);
    QCheckBox* bind(bool& flag, const QString& objectName, const QString& text);
    QWidget* withChooser(QLineEdit* field);
    void addLogin();
    void addTls();
    void addRoute();
    void addProfile(const QStringList& colours);

    ConnectionForm m_form;
    QFormLayout* m_rows;
    QLineEdit* m_password = nullptr;
    QPlainTextEdit* m_map = nullptr;
};

} // namespace slotscope
