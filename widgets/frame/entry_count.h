#pragma once

#include "widgets/theme/theme.h"

#include <QPushButton>

namespace slotscope {

/// A number at the right end of a navigation entry. Hidden at zero.
class EntryCount : public QWidget {
public:
    explicit EntryCount(QPushButton* entry);
    void set(int count, Token tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Token m_tone = Token::Muted;
};

} // namespace slotscope
