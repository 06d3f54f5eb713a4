#pragma once

#include "cluster/result.h"
#include "link/connection_report.h"
#include "widgets/connect/connection_form.h"

#include <QDialog>

class QPushButton;

namespace slotscope {

class ConnectionFields;
class Notice;
class TrialCard;

/// Edits and tests a connection. It asks for the work by signal, and stays open until it is accepted.
class ConnectionDialog : public QDialog {
    Q_OBJECT
public:
    ConnectionDialog(const ConnectionForm& form, const QStringList& colours, QWidget* parent);

    ConnectionFields& fields() { return *m_fields; }
    /// Counts the tests and the edits, so that an answer to anything but the latest can be dropped.
    int revision() const { return m_revision; }
    void showReport(const Result<ConnectionReport>& report);
    void showProblem(const Error& error);

Q_SIGNALS:
    void testRequested(const ConnectionForm& form, bool withPlans);
    /// To be saved if it has a name.
    void submitted(const ConnectionForm& form, bool connect);

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void submit(bool connect);
    void updateButtons();

    ConnectionFields* m_fields;
    TrialCard* m_trial;
    Notice* m_problem;
    QPushButton* m_save;
    QPushButton* m_connect;
    int m_revision = 0;
    bool m_submitted = false;
};

} // namespace slotscope
