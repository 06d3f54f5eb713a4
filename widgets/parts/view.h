#pragma once

#include "series/observation.h"

#include <QWidget>

namespace slotscope {

/// Something that shows an observation, and does no work for it while hidden.
class View : public QWidget {
    Q_OBJECT
public:
    void present(const Observation& observation);
    /// False while it lacks what the key survey, or a little more time, will bring.
    virtual bool complete() const { return true; }

protected:
    /// Runs only while visible, and never before the first observation.
    virtual void redraw() = 0;
    /// Redraws now, or when next shown.
    void invalidate();

    bool hasState() const { return m_observation.state != nullptr; }
    const Observation& observation() const { return m_observation; }
    const ClusterState& state() const { return *m_observation.state; }

    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    Observation m_observation;
    bool m_stale = true;
};

} // namespace slotscope
