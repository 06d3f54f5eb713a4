#include "store/times.h"

#include "cluster/text.h"

#include <QDateTime>
#include <QRegularExpression>

namespace slotscope {
namespace {

QDateTime localTimeOf(TimePoint time) {
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch() / 1ms);
}

} // namespace

std::string formatTime(TimePoint time) {
    const QDateTime local = localTimeOf(time);
    return local.toOffsetFromUtc(local.offsetFromUtc()).toString(Qt::ISODate).toStdString();
}

Result<TimePoint> parseTime(std::string_view text, TimePoint now) {
    const QString typed = QString::fromUtf8(QByteArrayView(trimmed(text))).toUpper();
    if (typed == "NOW") {
        return now;
    }
    static const QRegularExpression ago(R"(^-?(\d{1,5}(?:\.\d+)?) ?(S|M|MIN|H|D)(?: AGO)?$)");
    if (const auto match = ago.match(typed); match.hasMatch()) {
        const QString unit = match.captured(2);
        const double seconds = unit == "S" ? 1 : unit == "H" ? 3600 : unit == "D" ? 86400 : 60;
        return now - fromSeconds(match.captured(1).toDouble() * seconds);
    }
    static const QRegularExpression clock(
        R"(^(\d{4}-\d\d-\d\d[T ])?\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?$)");
    const auto match = clock.match(typed);
    const QDateTime time = QDateTime::fromString(
        match.hasCaptured(1) ? typed : localTimeOf(now).date().toString(Qt::ISODate) + 'T' + typed,
        Qt::ISODateWithMs);
    if (!match.hasMatch() || !time.isValid()) {
        return badInput(
            "\"{}\" is not a time: write 2026-03-01T14:05:00Z, 14:05 for today, or 15m for that long ago.",
            printable(text));
    }
    return TimePoint(std::chrono::milliseconds(time.toMSecsSinceEpoch())) +
           (match.hasCaptured(3) ? 0ms : 999ms);
}

TimePoint currentTime() {
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

} // namespace slotscope
