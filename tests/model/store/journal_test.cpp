#include "plan/move_planner.h"
#include "store/journal.h"
#include "tests/support/cli_run.h"
#include "tests/support/made_state.h"
#include "tests/support/suite.h"

namespace slotscope {

using namespace std::string_literals;

class JournalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tellsRunningFromInterruptedAndFinished() {
        const Scratch scratch;
        MadeState made;
        const ClusterState state = made.build();
        const Plan plan = planMove(state, {0, 9}, idOf(1)).value();
        const auto reader = Journal::open(scratch.path("j")).value();
        auto writer = Journal::open(scratch.path("j")).value();
        writer->begin(plan, "prod'); DROP TABLE runs; --", "ops@bastion", TimePoint(1s));
        writer->add({TimePoint(2s), 0, "Moved 5 slots"});

        JournalRun run = reader->runs(*state.topology).at(0);
        QVERIFY(run.state == JournalRun::State::Running && !run.unfinished);
        QCOMPARE(run.plan, plan);
        QCOMPARE(reader->rows(run.id).at(0).text, "Moved 5 slots"s);

        writer = Journal::open(scratch.path("j")).value();
        writer->begin(plan, "prod", "ops@bastion", TimePoint(3s));
        writer->end(JournalRun::State::Refused, "No.", TimePoint(4s));
        run = reader->runs(*state.topology).at(1);
        QVERIFY(run.state == JournalRun::State::Interrupted && run.unfinished);

        made.nodes[1].slots.add({0, 9});
        QVERIFY(!reader->runs(Topology(made.nodes)).at(1).unfinished);
        QVERIFY(reader->runs(Topology()).empty());
    }

    void aDamagedJournalIsAnErrorThatNamesIt() {
        const Scratch scratch;
        const std::string path = scratch.write("journal.sqlite", QByteArray(5000, 'x'));
        VERIFY_CONTAINS(errorOf(Journal::open(scratch.path(""))), "journal.sqlite");
        QCOMPARE(Scratch::read(path).size(), 5000);
    }
};

SLOTSCOPE_SUITE(JournalTest)

} // namespace slotscope

#include "journal_test.moc"
