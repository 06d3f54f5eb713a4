#include "widgets/connect/connection_dialog.h"

#include "widgets/connect/app_words.h"
#include "widgets/connect/connection_fields.h"
#include "widgets/connect/trial_card.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/status.h"
#include "widgets/parts/tab_order.h"

#include <utility>

namespace slotscope {

ConnectionDialog::ConnectionDialog(const ConnectionForm& form, const QStringList& colours, QWidget* parent)
    : QDialog(parent), m_fields(new ConnectionFields(form, colours)), m_trial(new TrialCard),
      m_problem(new Notice("connectionProblem")), m_save(makeButton("saveConnection", "Save")),
      m_connect(makeButton("saveAndConnect", {}, ButtonKind::Primary)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Connection");
    QPushButton* cancel = makeButton("decline", "Cancel");
    m_trial->setFixedWidth(370);
    fill(this,
         column({{row({{m_fields, 1}, m_trial}, 20), 1},
                 m_problem,
                 row({kSpring, cancel, m_save, m_connect}, 8)}),
         20);
    resize(980, sizeHint().height());
    m_connect->setDefault(true);
    m_fields->setFocus();
    updateButtons();

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, [this] { submit(false); });
    connect(m_connect, &QPushButton::clicked, this, [this] { submit(true); });
    connect(m_fields, &ConnectionFields::edited, this, [this](bool route) {
        if (route) {
            ++m_revision;
            m_trial->showIdle();
        }
        m_problem->clear();
        updateButtons();
    });
    connect(m_trial, &TrialCard::requested, this, [this](bool withPlans) {
        ++m_revision;
        m_problem->clear();
        m_trial->showWaiting();
        Q_EMIT testRequested(m_fields->form(), withPlans);
    });
}

void ConnectionDialog::showReport(const Result<ConnectionReport>& report) {
    if (report) {
        m_trial->showReport(*report);
    } else {
        m_trial->showIdle();
        showProblem(report.error());
    }
}

void ConnectionDialog::showProblem(const Error& error) {
    m_submitted = false;
    m_problem->say(Token::Danger, inAppWords(error.message));
    if (error.kind == Error::Kind::Login) {
        m_fields->focusPassword();
    }
}

bool ConnectionDialog::focusNextPrevChild(bool next) {
    return tabThroughLayouts(*this, next);
}

void ConnectionDialog::submit(bool connect) {
    if (!std::exchange(m_submitted, true)) {
        Q_EMIT submitted(m_fields->form(), connect);
    }
}

void ConnectionDialog::updateButtons() {
    const bool named = !m_fields->form().link.profile.name.empty();
    m_save->setEnabled(named);
    m_save->setToolTip(named ? "" : "Give it a name first");
    m_connect->setText(named ? "Save and connect" : "Connect");
}

} // namespace slotscope
