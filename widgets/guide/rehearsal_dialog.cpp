#include "widgets/guide/rehearsal_dialog.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/exhibit_table.h"
#include "widgets/parts/status.h"

#include <QCoreApplication>
#include <QProgressBar>

namespace slotscope {
namespace {

constexpr int kRehearsalSteps = 1000;

} // namespace

RehearsalDialog::RehearsalDialog(const QString& plan, Navigation& navigation, QWidget* guide)
    : QDialog(guide), m_bar(new QProgressBar),
      m_activity(new Label("Measuring the cluster, to copy it…", TextStyle::Muted)),
      m_summary(new Notice("rehearsed")), m_memory(new ExhibitCard(navigation)),
      m_close(makeButton("closeRehearsal", "Cancel")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Rehearsal");
    setFixedWidth(820);
    m_bar->setAccessibleName("Progress of the rehearsal");
    m_bar->setRange(0, 0);
    m_bar->setTextVisible(false);
    m_activity->setObjectName("rehearsing");
    m_memory->hide();
    auto* mark = new Badge;
    mark->set(Token::Accent, "Rehearsal", "cpu");
    fill(this,
         column({row({{new Label(plan, TextStyle::Title), 1}, mark}), m_bar, m_activity, m_summary, m_memory,
                 row({{new Label("It runs on a simulated copy. The cluster itself is only read.",
                                 TextStyle::Caption),
                       1},
                      m_close})}),
         20);
    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    connect(&navigation, &Navigation::nodeWanted, this, &QDialog::reject);
}

void RehearsalDialog::showProgress(const Progress& progress) {
    m_bar->setMaximum(kRehearsalSteps);
    m_bar->setValue(qRound(progress.fraction * kRehearsalSteps));
    m_activity->setText(qs(progress.activity));
}

void RehearsalDialog::showRehearsal(const Result<Rehearsal>& rehearsal) {
    m_bar->hide();
    m_activity->hide();
    m_close->setText("Close");
    if (!rehearsal) {
        m_summary->say(Token::Danger, qs(rehearsal.error().message));
    } else {
        const Outcome::Kind kind = rehearsal->outcome.kind;
        m_summary->say(kind == Outcome::Kind::Done     ? Token::Good
                       : kind == Outcome::Kind::Failed ? Token::Danger
                                                       : Token::Warning,
                       qs(rehearsal->summary));
        if (rehearsal->after && kind != Outcome::Kind::Refused) {
            m_memory->show();
            m_memory->setExhibit(rehearsal->memory, *rehearsal->after);
            m_memory->table().fitRows(8);
        }
    }
    const QPoint middle = geometry().center();
    // The card has only asked for its new size so far.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    setFixedHeight(heightForWidth(width()));
    move(pos() + middle - geometry().center());
}

} // namespace slotscope
