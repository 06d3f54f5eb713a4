#include "app/gui/open_cluster.h"

#include "app/gui/exporter.h"
#include "widgets/guide/guide.h"
#include "widgets/guide/rehearsal_dialog.h"
#include "widgets/parts/status.h"

namespace slotscope {
namespace {

Result<Planned> carryOut(Session& session, const PlanOrder& order, const StatePtr& shown) {
    if (order.needs == PlanOrder::Needs::Newcomers) {
        return session.examine(order.addresses).and_then([&](const std::vector<Newcomer>& nodes) {
            Growth growth = order.growth;
            growth.nodes = nodes;
            return planGrowth(*shown, growth).map([&](const Plan& plan) { return Planned{plan, shown}; });
        });
    }
    const bool survey = order.needs == PlanOrder::Needs::Survey;
    const StatePtr state = survey ? session.surveyNow() : shown;
    return (survey ? order.planner(*state) : session.findRepair()).map([&](const Plan& plan) {
        return Planned{plan, state};
    });
}

RunLog::Reading readRuns(const Session& session, const Topology& topology, std::int64_t picked) {
    RunLog::Reading reading{session.runs(topology)};
    if (!reading.runs.empty()) {
        const auto found = std::ranges::find(reading.runs, picked, &JournalRun::id);
        const JournalRun& run = found != reading.runs.end() ? *found : reading.runs.front();
        reading.detailed = run.id;
        reading.rows = session.rowsOf(run);
    }
    return reading;
}

} // namespace

OpenCluster::OpenCluster(std::shared_ptr<Session> session, Background& background)
    : m_session(std::move(session)), m_background(background),
      m_observations([this](const Observation& observation) {
          const StatePtr before = std::exchange(m_present, observation).state;
          // A move that ends may have been a plan of another Slotscope on this machine.
          if (!before || (before->move && !observation.state->move)) {
              readJournal();
          }
          m_history.follow(observation.state);
          m_frame->present(observation);
          m_alerts.follow(observation);
          if (m_simulation) {
              m_simulation->read();
          }
          Q_EMIT updated();
      }),
      m_frame(watchAndMakeFrame()), m_progress([this](const Progress& progress) {
          if (operating()) {
              m_running->showProgress(progress);
          }
      }) {
    connect(m_frame.get(), &ClusterFrame::guideBuilt, this, qOverload<Guide*>(&OpenCluster::serve));
    serve(m_frame->context().measuring);
    connect(&m_frame->context().labelling, &Labelling::requested, this, &OpenCluster::label);
    connect(&m_frame->context().muting, &Muting::requested, this, &OpenCluster::mute);
    connect(&m_frame->context().runs, &RunLog::readRequested, this, &OpenCluster::readJournal);
    connect(m_frame.get(), &ClusterFrame::twinRequested, this, &OpenCluster::makeTwin);
    if (m_session->origin().kind == Origin::Kind::Simulated) {
        m_simulation.emplace(m_session, *m_frame, m_background);
    }
    new Exporter(*m_frame, m_session, m_background, [this] { return latest(); });
}

// In this order, so that the first polls run while the views are being built.
std::unique_ptr<ClusterFrame> OpenCluster::watchAndMakeFrame() {
    m_session->watch(m_observations.sender());
    return std::make_unique<ClusterFrame>(m_session->origin());
}

OpenCluster::~OpenCluster() {
    m_controls->cancel = true;
    m_simulation.reset();
    m_background.release(std::move(m_session));
}

void OpenCluster::cancelThen(std::function<void()> then) {
    letTimePass();
    m_afterCancel = std::move(then);
    m_controls->cancel = true;
    m_frame->notice().say(Token::Warning, "Cancelling the plan on " + qs(m_session->origin().name) +
                                              " first. It stops at the next point where no slot is open.");
}

void OpenCluster::serve(Guide* guide) {
    connect(guide, &Guide::rehearsalRequested, this,
            [this, guide](RehearsalDialog& dialog, const Plan& plan, const ApplyOptions& options) {
                rehearse(dialog, plan, options, guide->speedLimit());
            });
    connect(guide, &Guide::planRequested, this,
            [this, guide](const PlanOrder& order) { plan(guide, order); });
    connect(guide, &Guide::previewRequested, this,
            [this, guide](const Planned& planned, const ApplyOptions& options) {
                m_background.run(
                    this, [planned, options] { return previewPlan(planned.plan, *planned.state, options); },
                    [this, guide, request = ++m_previewRequests[guide]](const Preview& preview) {
                        if (request == m_previewRequests[guide]) {
                            guide->showPreview(preview);
                        }
                    });
            });
    connect(guide, &Guide::checkRequested, this,
            [this, guide](const Plan& plan, const ApplyOptions& options) {
                letTimePass();
                m_background.run(
                    this, [session = m_session, plan, options] { return session->check(plan, options); },
                    [this, guide, request = ++m_checkRequests[guide]](const Result<Checks>& checks) {
                        if (request == m_checkRequests[guide]) {
                            guide->showChecks(checks);
                        }
                    });
            });
    connect(guide, &Guide::applyRequested, this,
            [this, guide](const Plan& plan, const ApplyOptions& options) { apply(guide, plan, options); });
    connect(guide, &Guide::pauseRequested, this, [this](bool paused) { m_controls->pause = paused; });
    connect(guide, &Guide::cancelRequested, this, [this] {
        letTimePass();
        m_controls->cancel = true;
    });
    connect(guide, &Guide::speedLimitChanged, this,
            [this, guide] { m_controls->maxBytesPerSecond = guide->speedLimit(); });
}

void OpenCluster::serve(Measuring& measuring) {
    const Simulation& simulation = m_frame->context().simulation;
    // The background survey would take half of the processor time that sped-up time needs.
    const auto restOrResume = [this, &measuring, &simulation] {
        m_session->setSurveyPaused(measuring.paused() || simulation.rate() > 1);
    };
    connect(&measuring, &Measuring::pauseRequested, this, restOrResume);
    connect(&simulation, &Simulation::rateChanged, this, restOrResume);
    connect(&measuring, &Measuring::inspectionRequested, this, [this](Slot slot) {
        if (m_frame->context().canOperate()) {
            m_session->inspectSlot(slot);
        }
    });
    connect(&measuring, &Measuring::surveyRequested, this, [this, &measuring] {
        letTimePass();
        measuring.setSurveying(true);
        m_background.run(
            this, [session = m_session] { return session->surveyNow(); },
            [&measuring](const StatePtr&) { measuring.setSurveying(false); });
    });
    connect(&measuring, &Measuring::sampleRequested, this, [this, &measuring] {
        letTimePass();
        measuring.setSampling(true);
        m_background.run(
            this,
            [session = m_session, state = m_present.state] {
                return session->sampleTraffic(state, Measuring::kSampleTime);
            },
            [this, &measuring](const Result<StatePtr>& sampled) {
                measuring.setSampling(false);
                if (!sampled) {
                    m_frame->notice().say(Token::Warning, qs(sampled.error().message));
                }
            });
    });
}

void OpenCluster::plan(Guide* guide, const PlanOrder& order) {
    letTimePass();
    m_background.run(
        this,
        [session = m_session, order, shown = m_present.state] { return carryOut(*session, order, shown); },
        [this, guide, request = ++m_planRequests[guide]](const Result<Planned>& planned) {
            if (request == m_planRequests[guide]) {
                guide->showPlanned(planned);
            }
        });
}

void OpenCluster::label(const Labels& changes) {
    m_background.run(
        this, [session = m_session, changes] { return session->setLabels(changes); },
        [this](const Result<>& stored) {
            if (!stored) {
                m_frame->notice().say(Token::Danger, qs(stored.error().message));
            }
        });
}

void OpenCluster::mute(const std::string& code, bool muted) {
    m_background.run(
        this, [session = m_session, code, muted] { return session->setMuted(code, muted); },
        [this](const Result<MutedCodes>& stored) {
            if (!stored) {
                m_frame->notice().say(Token::Danger, qs(stored.error().message));
            }
        });
}

void OpenCluster::letTimePass() {
    if (m_simulation) {
        m_simulation->wake();
    }
}

void OpenCluster::makeTwin(int spareNodes) {
    letTimePass();
    m_frame->notice().say(Token::Accent, "Measuring the cluster, to copy it…");
    m_background.run(
        this, [session = m_session, spareNodes] { return session->twin(spareNodes); },
        [this](const Result<Scenario>& twin) {
            if (!twin) {
                m_frame->notice().say(Token::Danger, qs(twin.error().message));
            } else if (operating()) {
                m_frame->notice().say(Token::Warning,
                                      "A plan has started since. Open the twin once it has ended.");
            } else {
                Q_EMIT twinMade(*twin);
            }
        });
}

void OpenCluster::rehearse(RehearsalDialog& dialog, const Plan& plan, const ApplyOptions& options,
                           double speedLimit) {
    letTimePass();
    const auto controls = std::make_shared<Controls>();
    controls->maxBytesPerSecond = speedLimit;
    const auto progress =
        std::make_shared<Latest<Progress>>([&dialog](const Progress& now) { dialog.showProgress(now); });
    // The connection owns the way for progress, so that it ends with the dialog.
    connect(&dialog, &QObject::destroyed, [controls, progress] { controls->cancel = true; });
    m_background.run(
        &dialog,
        [session = m_session, plan, options, controls, report = progress->sender()] {
            return session->rehearse(plan, options, *controls, report);
        },
        [&dialog](const Result<Rehearsal>& rehearsal) { dialog.showRehearsal(rehearsal); });
}

void OpenCluster::readJournal() {
    // One reading at a time, so that an older one never lands after a newer.
    m_journalStale = m_readingJournal;
    if (m_readingJournal || !m_present.state) {
        return;
    }
    m_readingJournal = true;
    m_background.run(
        this,
        [session = m_session, topology = m_present.state->topology,
         picked = m_frame->context().runs.picked()] { return readRuns(*session, *topology, picked); },
        [this](const RunLog::Reading& reading) {
            m_readingJournal = false;
            m_frame->context().runs.setReading(reading);
            if (m_journalStale) {
                readJournal();
            }
        });
}

void OpenCluster::apply(Guide* guide, const Plan& plan, const ApplyOptions& options) {
    letTimePass();
    m_running = guide;
    m_controls = std::make_shared<Controls>();
    m_controls->maxBytesPerSecond = guide->speedLimit();
    m_frame->context().ownMoves.begin(plan, *m_present.state);
    m_background.run(
        this,
        [session = m_session, plan, options, controls = m_controls, report = m_progress.sender()] {
            return session->apply(plan, options, *controls, report);
        },
        [this](const Outcome& outcome) { finish(outcome); });
}

void OpenCluster::finish(const Outcome& outcome) {
    Guide* guide = std::exchange(m_running, nullptr);
    m_frame->context().ownMoves.end(m_present.state->time);
    guide->showOutcome(outcome);
    readJournal();
    const auto then = std::exchange(m_afterCancel, {});
    if (outcome.kind == Outcome::Kind::Failed) {
        // It may have left slots open, which the user must not miss.
        m_frame->notice().clear();
        m_frame->showView(guide->objectName());
    } else if (then) {
        then();
    }
}

} // namespace slotscope
