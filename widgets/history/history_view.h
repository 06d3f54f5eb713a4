#pragma once

#include "widgets/parts/view.h"
#include "widgets/parts/view_context.h"

#include <QTimer>

class QBoxLayout;
class QCheckBox;
class QPushButton;

namespace slotscope {

class Badge;
class Card;
class CompareCard;
class DataTable;
class Notice;
class Scrubber;
class Segmented;

/// The recorded past to scrub through, and what changed between two times.
class HistoryView : public View {
    Q_OBJECT
public:
    explicit HistoryView(ViewContext& context);
    bool complete() const override;

protected:
    void redraw() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void connectToRewind();
    void read();
    void showReading(Rewind::Reading reading);
    void showEvents(const std::vector<Event>& events);
    void showRecording(const RecordingStatus& status);
    void showPosition(std::optional<TimePoint> time);
    void chooseFileToSave();

    ViewContext& m_context;
    Badge* m_recording;
    Segmented* m_spans;
    Notice* m_trouble;
    Notice* m_empty;
    Scrubber* m_scrubber;
    DataTable* m_events;
    QPushButton* m_save;
    QCheckBox* m_keyNames;
    Card* m_eventCard;
    CompareCard* m_compare;
    QBoxLayout* m_page = nullptr;
    std::vector<TimePoint> m_eventTimes;
    QTimer m_rereading;
    bool m_answered = false;
};

} // namespace slotscope
