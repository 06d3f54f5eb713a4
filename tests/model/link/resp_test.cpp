#include "link/resp.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class RespTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWhatItWritesHoweverItIsCut() {
        QVERIFY(rc::check([] {
            const auto commands = *rc::gen::container<Pipeline>(rc::gen::nonEmpty<Command>());
            const std::string bytes = encodePipeline(commands);
            const auto step = *rc::gen::inRange<std::size_t>(1, 5000);
            RespReader reader;
            Pipeline read;
            for (std::size_t at = 0; at < bytes.size(); at += step) {
                const Replies replies = reader.feed(std::string_view(bytes).substr(at, step)).value();
                for (const Reply& reply : replies) {
                    std::ranges::transform(reply.elements, std::back_inserter(read.emplace_back()),
                                           &Reply::text);
                }
            }
            RC_ASSERT(read == commands);
        }));
    }

    void readsEachType() {
        const Reply expected = Reply::array(
            {Reply::status("OK"), Reply::error("ERR x"), Reply::number(-7), {}, Reply::array({})});
        QCOMPARE(RespReader().feed("*5\r\n+OK\r\n-ERR x\r\n:-7\r\n$-1\r\n*0\r\n").value(), Replies{expected});
    }

    void refusesWhatIsPastALimit() {
        VERIFY_CONTAINS(errorOf(RespReader().feed("*2000000000\r\n")), "limit");
        VERIFY_CONTAINS(errorOf(RespReader().feed("$99999999\r\n" + std::string(kMaxReplyBytes, 'x'))),
                        "64 MiB");
        VERIFY_CONTAINS(errorOf(RespReader().feed("HTTP/1.1 400 Bad Request\r\n")), "not the Redis protocol");
        QVERIFY(!RespReader().feed(QByteArray("*1\r\n").repeated(20).toStdString()));
    }
};

SLOTSCOPE_SUITE(RespTest)

} // namespace slotscope

#include "resp_test.moc"
