#pragma once

#include "operate/rehearsal.h"
#include "widgets/parts/view_context.h"

#include <QDialog>

class QProgressBar;
class QPushButton;

namespace slotscope {

class ExhibitCard;
class Label;
class Notice;

/// A plan's run on a twin, and then how it went. Closing deletes it, which is how a rehearsal is cancelled.
class RehearsalDialog : public QDialog {
public:
    RehearsalDialog(const QString& plan, Navigation& navigation, QWidget* guide);

    void showProgress(const Progress& progress);
    void showRehearsal(const Result<Rehearsal>& rehearsal);

private:
    QProgressBar* m_bar;
    Label* m_activity;
    Notice* m_summary;
    ExhibitCard* m_memory;
    QPushButton* m_close;
};

} // namespace slotscope
