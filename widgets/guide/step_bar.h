#pragma once

#include <QWidget>

namespace slotscope {

/// A guide's pages in a line, with the current one marked.
class StepBar : public QWidget {
public:
    explicit StepBar(QStringList steps);
    void setCurrent(int index);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QStringList m_steps;
    int m_current = 0;
};

} // namespace slotscope
