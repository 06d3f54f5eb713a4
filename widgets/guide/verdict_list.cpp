#include "widgets/guide/verdict_list.h"

#include "cluster/text.h"
#include "cluster/units.h"
#include "widgets/theme/icons.h"

#include <QCheckBox>

#include <ranges>

namespace slotscope {
namespace {

QIcon verdictIcon(Check::Verdict verdict) {
    return verdict == Check::Verdict::Deferred ? iconOf("clock")
           : verdict == Check::Verdict::Passed ? toneIcon(Token::Good)
           : verdict == Check::Verdict::Failed ? toneIcon(Token::Danger)
                                               : toneIcon(Token::Warning);
}

QString detailOf(const Check& check) {
    constexpr std::size_t kMostKeys = 5;
    constexpr std::size_t kMostBytes = 120;
    QStringList lines;
    for (const std::string& key : check.keys | std::views::take(kMostKeys)) {
        lines << "Key: " + qs(printable(key.substr(0, kMostBytes))) + (key.size() > kMostBytes ? "…" : "");
    }
    if (check.keys.size() > kMostKeys) {
        lines << qs("and " + counted(static_cast<int>(check.keys.size() - kMostKeys), "more key"));
    }
    if (!check.remedy.empty()) {
        lines << qs(check.remedy);
    }
    return lines.join('\n');
}

} // namespace

void VerdictList::addCheck(const Check& check) {
    const bool open = check.acceptable && (check.failed() || m_options.accepted.contains(check.name) ||
                                           check.verdict == Check::Verdict::Accepted);
    add(verdictIcon(check.verdict), qs(check.reason), detailOf(check),
        open ? makeAcceptBox(check.name) : nullptr);
}

QWidget* VerdictList::makeAcceptBox(const std::string& name) {
    auto* box = new QCheckBox(plainCaption(qs(fmt::format("Accept this risk ({})", name))));
    box->setObjectName("accept");
    box->setChecked(m_options.accepted.contains(name));
    connect(box, &QCheckBox::toggled, this, [this, name](bool accepted) {
        if (accepted) {
            m_options.accepted.insert(name);
        } else {
            m_options.accepted.erase(name);
        }
        Q_EMIT acceptanceChanged();
    });
    return box;
}

} // namespace slotscope
