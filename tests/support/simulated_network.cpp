#include "tests/support/simulated_network.hpp"

namespace volley::test {

link::Now SimulatedNetwork::now() const {
  constexpr std::uint64_t first_second = 1'800'000'000;
  return {.steady = link::Time() + elapsed_, .unix_seconds = first_second + elapsed_ / 1s};
}

void SimulatedNetwork::send(Datagram datagram) {
  const auto happens = [this](int percent) { return random_.between(0, 99) < percent; };
  const auto arrival = [this] {
    const auto jitter = static_cast<std::int32_t>(conditions.jitter.count());
    return elapsed_ + conditions.delay + std::chrono::milliseconds(random_.between(0, jitter));
  };
  if ((tap && !tap(datagram)) || happens(conditions.loss_percent)) return;
  if (happens(conditions.duplicate_percent)) in_flight_.emplace(arrival(), datagram);
  in_flight_.emplace(arrival(), std::move(datagram));
}

void SimulatedNetwork::deliver(const std::function<void(const Datagram&)>& receive) {
  while (!in_flight_.empty() && in_flight_.begin()->first <= elapsed_) {
    receive(in_flight_.extract(in_flight_.begin()).mapped());
  }
}

}  // namespace volley::test
