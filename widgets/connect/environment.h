#pragma once

#include <QColor>
#include <QWidget>

#include <string>

namespace slotscope {

/// Invalid for a connection without a colour.
QColor environmentColor(const std::string& name);

/// A connection's colour, as an upright bar.
class EnvironmentMark : public QWidget {
public:
    explicit EnvironmentMark(std::string colour);
    void setColour(std::string colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::string m_colour;
};

} // namespace slotscope
