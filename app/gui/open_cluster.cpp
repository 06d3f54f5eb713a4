#include "app/gui/open_cluster.h"

#include "store/snapshot.h"
#include "widgets/guide/guide.h"
#include "widgets/parts/status.h"

namespace slotscope {

OpenCluster::OpenCluster(std::shared_ptr<Session> session, Background& background)
    : m_session(std::move(session)), m_background(background),
      m_frame(std::make_unique<ClusterFrame>(m_session->origin())),
      m_observations([this](const Observation& observation) {
          m_latest = observation;
          m_frame->present(observation);
          Q_EMIT updated();
      }),
      m_progress([this](const Progress& progress) {
          if (operating()) {
              m_running->showProgress(progress);
          }
      }) {
    for (Guide* guide : m_frame->findChildren<Guide*>()) {
        serve(guide);
    }
    m_session->watch(m_observations.sender());
}

OpenCluster::~OpenCluster() {
    m_controls->cancel = true;
    m_background.release(std::move(m_session));
}

void OpenCluster::exportTo(const QString& path) {
    if (!m_latest.state) {
        m_frame->notice().say(Token::Warning,
                              "There is nothing to export yet. Try again once the nodes have answered.");
        return;
    }
    m_background.run(
        this, [observation = m_latest, path] { return saveSnapshot(observation, path.toStdString()); },
        [this, path](const Result<>& saved) {
            m_frame->notice().say(saved ? Token::Good : Token::Danger,
                                  saved ? "Saved " + path + ", with aliases for key names."
                                        : qs(saved.error().message));
        });
}

void OpenCluster::cancelThen(std::function<void()> then) {
    m_afterCancel = std::move(then);
    m_controls->cancel = true;
    m_frame->notice().say(Token::Warning, "Cancelling the plan on " + qs(m_session->origin().name) +
                                              " first. It stops at the next point where no slot is open.");
}

void OpenCluster::serve(Guide* guide) {
    connect(guide, &Guide::checkRequested, this,
            [this, guide](const Plan& plan, const ApplyOptions& options) {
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
    connect(guide, &Guide::cancelRequested, this, [this] { m_controls->cancel = true; });
}

void OpenCluster::apply(Guide* guide, const Plan& plan, const ApplyOptions& options) {
    m_running = guide;
    m_controls = std::make_shared<Controls>();
    m_background.run(
        this,
        [session = m_session, plan, options, controls = m_controls, report = m_progress.sender()] {
            return session->apply(plan, options, *controls, report);
        },
        [this](const Outcome& outcome) { finish(outcome); });
}

void OpenCluster::finish(const Outcome& outcome) {
    Guide* guide = std::exchange(m_running, nullptr);
    guide->showOutcome(outcome);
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
