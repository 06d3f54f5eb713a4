#include "app/gui/simulation_link.h"

#include "sim/simulator.h"
#include "widgets/parts/status.h"

namespace slotscope {

SimulationLink::SimulationLink(std::shared_ptr<Session> session, ClusterFrame& frame, Background& background)
    : m_session(std::move(session)), m_frame(frame), m_background(background) {
    const Simulation* simulation = &frame.context().simulation;
    connect(simulation, &Simulation::rateChanged, this,
            [this, simulation] { m_session->setTimeRate(simulation->rate()); });
    connect(simulation, &Simulation::drillRequested, this, [this](const Drill& drill) {
        act([drill](Simulator& simulator) { return simulator.start(drill); });
    });
    connect(simulation, &Simulation::healRequested, this, [this] {
        act([](Simulator& simulator) {
            simulator.heal();
            return Result<>();
        });
    });
}

SimulationLink::~SimulationLink() {
    m_session->setTimeRate(1);
}

void SimulationLink::wake() {
    if (Simulation& simulation = m_frame.context().simulation; simulation.rate() == 0) {
        simulation.setRate(1);
    }
}

void SimulationLink::read() {
    // One reading at a time, so that an older one never lands after a newer.
    m_stale = m_reading;
    if (std::exchange(m_reading, true)) {
        return;
    }
    m_background.run(
        this,
        [session = m_session] {
            Simulation::Reading reading;
            session->withSimulator([&](const Simulator& simulator) {
                reading = {simulator.drills(), simulator.outages(), simulator.spareAddresses(),
                           simulator.lostWrites()};
            });
            return reading;
        },
        [this](const Simulation::Reading& reading) {
            m_reading = false;
            m_frame.context().simulation.setReading(reading);
            if (m_stale) {
                read();
            }
        });
}

void SimulationLink::act(const std::function<Result<>(Simulator&)>& action) {
    m_background.run(
        this,
        [session = m_session, action] {
            Result<> result;
            session->withSimulator([&](Simulator& simulator) { result = action(simulator); });
            return result;
        },
        [this](const Result<>& result) {
            m_frame.notice().say(Token::Warning, result ? QString() : qs(result.error().message));
            read();
        });
}

} // namespace slotscope
