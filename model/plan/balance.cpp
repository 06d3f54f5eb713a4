#include "plan/balance.h"

#include "plan/slot_choice.h"

#include <cmath>
#include <numeric>
#include <set>

namespace slotscope {
namespace {

/// Heavy slots are placed one by one first; the light ones then fill the gaps like sand, in ranges.
class Balancer {
public:
    explicit Balancer(const BalanceProblem& problem) : m_problem(problem), m_weights(problem.weights) {
        double total = 0;
        double slots = 0;
        for (const auto& bin : problem.bins) {
            m_draining = m_draining || bin.emptied;
            slots += static_cast<double>(bin.slots.size());
            total += sumOf(m_weights, bin.slots);
        }
        m_mean = total /
                 static_cast<double>(std::ranges::count(problem.bins, false, &BalanceProblem::Bin::emptied));
        m_heavyAbove = std::max(0.02 * m_mean, 3 * total / slots);
        for (const auto& given : problem.bins) {
            Bin& bin = m_bins.emplace_back(Bin{.room = given.room, .emptied = given.emptied});
            for (const Slot slot : given.slots) {
                put(bin, slot);
                m_bytes += problem.bytes[slot];
            }
        }
        m_weightPerByte = total / std::max(m_bytes, 1.0);
    }

    Balance run() {
        setAims([](const Bin& bin) { return bin.heaviest; });
        const auto balanced = [](const Bin& bin) {
            return std::abs(bin.load - bin.aim) <= kBalanceTolerance * bin.aim;
        };
        if (!std::ranges::all_of(m_bins, balanced)) {
            placeHeavySlots();
            setAims([](const Bin& bin) { return bin.heavyLoad; });
            pourLightSlots();
            emptyTheRest();
            while (!m_draining && relieveFullest()) {
            }
        }
        Balance result{std::vector<int>(kSlotCount, -1)};
        for (const Bin& bin : m_bins) {
            for (const Slot slot : bin.slots) {
                result.binOf[slot] = static_cast<int>(result.loads.size());
            }
            result.loads.push_back(bin.load);
            result.lacksRoom.push_back(bin.load + bin.room * m_weightPerByte < m_mean);
        }
        return result;
    }

private:
    struct Bin {
        std::set<Slot> slots;
        double load = 0;
        double heavyLoad = 0;
        double heaviest = 0; ///< of its original slots
        double aim = 0;
        double room = 0;
        bool emptied = false;
        bool stuck = false;

        double surplus() const { return load - aim; }
    };

    bool heavy(Slot slot) const { return m_weights[slot] > m_heavyAbove; }
    bool gives(const Bin& bin) const { return bin.emptied || (!m_draining && bin.slots.size() > 1); }
    bool fits(Slot slot, const Bin& bin) const { return !bin.emptied && m_problem.bytes[slot] <= bin.room; }

    void put(Bin& bin, Slot slot) {
        bin.slots.insert(slot);
        bin.load += m_weights[slot];
        bin.heavyLoad += heavy(slot) ? m_weights[slot] : 0;
        bin.heaviest = std::max(bin.heaviest, m_weights[slot]);
    }

    void move(Slot slot, Bin& from, Bin& to) {
        from.slots.erase(slot);
        from.load -= m_weights[slot];
        from.heavyLoad -= heavy(slot) ? m_weights[slot] : 0;
        put(to, slot);
        to.room -= m_problem.bytes[slot];
    }

    /// Finds the level at which the bins hold everything, none below what it must keep or above its room.
    template <class Floor>
    void setAims(Floor mustKeep) {
        const auto aimAt = [&](const Bin& bin, double level) {
            const double floor = m_draining ? bin.load : std::min(mustKeep(bin), bin.load);
            return bin.emptied
                       ? 0
                       : std::clamp(level, floor, bin.load + std::max(0.0, bin.room) * m_weightPerByte);
        };
        const double total = std::accumulate(m_bins.begin(), m_bins.end(), 0.0,
                                             [](double sum, const Bin& bin) { return sum + bin.load; });
        double low = 0;
        double high = total;
        for (int halving = 0; halving < 60; ++halving) {
            const double level = (low + high) / 2;
            const double held =
                std::accumulate(m_bins.begin(), m_bins.end(), 0.0,
                                [&](double sum, const Bin& bin) { return sum + aimAt(bin, level); });
            (held < total ? low : high) = level;
        }
        for (Bin& bin : m_bins) {
            bin.aim = aimAt(bin, high);
        }
        if (m_problem.counting) {
            roundAims(total);
        }
    }

    /// The fullest bins keep the odd slots.
    void roundAims(double total) {
        for (Bin& bin : m_bins) {
            total -= bin.aim = std::floor(bin.aim + 1e-6);
        }
        for (Bin* bin : binsBy([](const Bin& b) { return -b.load; })) {
            bin->aim += !bin->emptied && total-- > 0 ? 1 : 0;
        }
    }

    template <class Key>
    std::vector<Bin*> binsBy(Key key) {
        std::vector<Bin*> bins;
        std::ranges::transform(m_bins, std::back_inserter(bins), [](Bin& bin) { return &bin; });
        std::ranges::sort(bins, {}, [&](const Bin* bin) { return std::pair(key(*bin), bin); });
        return bins;
    }

    /// The heavy slot and the bin to take it that waste least: whatever overshoots an aim must be moved
    /// again.
    bool placeOneHeavySlot(Bin& from) {
        const double slack = 0.01 * m_mean;
        const bool needed = from.heavyLoad > from.aim + slack || from.emptied;
        const double ownCost = sumOf(m_problem.bytes, from.slots) / from.load;
        std::optional<std::tuple<double, double, Slot, Bin*>> best;
        for (const Slot slot : from.slots) {
            const double weight = m_weights[slot];
            // Unless it has to go, a heavy slot moves only when it sheds its weight in far fewer bytes.
            if (!heavy(slot) || (!needed && (m_problem.bytes[slot] / weight > ownCost / 2 ||
                                             m_problem.avoided.contains(slot)))) {
                continue;
            }
            for (Bin& to : m_bins) {
                const bool holds = from.emptied || to.heavyLoad + weight <= to.aim + slack;
                if (&to == &from || !fits(slot, to) || !holds) {
                    continue;
                }
                const double waste = std::max(0.0, weight - from.surplus() - slack) +
                                     std::max(0.0, weight + to.surplus() - slack);
                const std::tuple rank{waste + (m_problem.avoided.contains(slot) ? slack : 0),
                                      -weight + to.surplus() * 1e-6, slot, &to};
                best = (needed || waste == 0) && (!best || rank < *best) ? rank : best;
            }
        }
        // Within the tolerance, a fuller bin is better than moving slots there and back.
        if (!best || (!from.emptied && std::get<0>(*best) > slack &&
                      from.heavyLoad <= from.aim * (1 + kBalanceTolerance * 0.8))) {
            return false;
        }
        move(std::get<Slot>(*best), from, *std::get<Bin*>(*best));
        return true;
    }

    void placeHeavySlots() {
        for (Bin* donor : binsBy([](const Bin& bin) { return -bin.heaviest; })) {
            while (gives(*donor) && donor->surplus() > 0 && !donor->slots.empty() &&
                   placeOneHeavySlot(*donor)) {
            }
        }
    }

    void pourLightSlots() {
        for (Bin& from : m_bins) {
            if (from.surplus() <= 0 || !gives(from)) {
                continue;
            }
            std::vector<Slot> light;
            std::ranges::copy_if(from.slots, std::back_inserter(light),
                                 [this](Slot slot) { return !heavy(slot); });
            const std::vector<Slot> leaving =
                from.emptied ? light : chooseSlots(m_problem, light, from.surplus());
            Bin* to = nullptr;
            for (const Slot slot : leaving) {
                // One receiver until it is full, so that each gets a range.
                const auto wants = [&](const Bin& bin) {
                    return fits(slot, bin) && -bin.surplus() >= m_weights[slot] / 2;
                };
                if (to == nullptr || !wants(*to)) {
                    to = neediest(slot);
                }
                if (to != nullptr && gives(from) &&
                    (wants(*to) || to->surplus() + m_weights[slot] < from.surplus())) {
                    move(slot, from, *to);
                }
            }
        }
    }

    Bin* neediest(Slot slot) {
        Bin* best = nullptr;
        for (Bin& bin : m_bins) {
            best = fits(slot, bin) && (best == nullptr || bin.surplus() < best->surplus()) ? &bin : best;
        }
        return best;
    }

    void emptyTheRest() {
        for (Bin& from : m_bins) {
            for (const Slot slot : from.emptied ? from.slots : std::set<Slot>()) {
                if (Bin* to = neediest(slot)) {
                    move(slot, from, *to);
                }
            }
        }
    }

    /// Where coarse slots left a bin too full: the move, or swap, that evens it with one of the emptiest
    /// bins.
    bool relieveFullest() {
        constexpr std::size_t partnersTried = 6;
        Bin& from =
            *std::ranges::max_element(m_bins, {}, [](const Bin& bin) { return bin.stuck ? 0 : bin.load; });
        if (from.stuck || from.load <= m_mean * (1 + kBalanceTolerance * 0.8)) {
            return false;
        }
        std::vector<Bin*> partners = binsBy([](const Bin& bin) { return bin.load; });
        partners.resize(std::min(partners.size(), partnersTried));

        const double goodEnough = m_mean * (1 + kBalanceTolerance * 0.6);
        std::optional<std::tuple<double, double, Slot, Slot, Bin*>> best;
        for (Bin* to : partners) {
            std::vector<Slot> returned{-1};
            std::ranges::copy_if(to->slots, std::back_inserter(returned),
                                 [&](Slot slot) { return coarse(slot) && to->slots.size() > 1; });
            for (const Slot slot : from.slots) {
                for (const Slot back :
                     coarse(slot) && fits(slot, *to) && gives(from) ? returned : std::vector<Slot>()) {
                    const double shift = m_weights[slot] - (back < 0 ? 0 : m_weights[back]);
                    const double peak = std::max(from.load - shift, to->load + shift);
                    const std::tuple rank{std::max(peak, goodEnough),
                                          m_problem.bytes[slot] + (back < 0 ? 0 : m_problem.bytes[back]),
                                          slot, back, to};
                    const bool helps = peak < from.load - 0.005 * m_mean && (back < 0 || fits(back, from));
                    best = helps && (!best || rank < *best) ? rank : best;
                }
            }
        }
        from.stuck = !best;
        if (best) {
            const auto [peak, bytes, slot, back, to] = *best;
            move(slot, from, *to);
            if (back >= 0) {
                move(back, *to, from);
            }
        }
        return true;
    }

    bool coarse(Slot slot) const { return m_weights[slot] > 0.005 * m_mean; }

    const BalanceProblem& m_problem;
    const std::vector<double>& m_weights;
    std::vector<Bin> m_bins;
    bool m_draining = false;
    double m_mean = 0;
    double m_heavyAbove = 0;
    double m_bytes = 0;
    double m_weightPerByte = 0;
};

} // namespace

Balance balance(const BalanceProblem& problem) {
    return Balancer(problem).run();
}

} // namespace slotscope
