// A network and a clock in memory. Its loss, duplication and delay follow from a seed.
#pragma once

#include <functional>
#include <map>

#include "protocol/link/address.hpp"
#include "protocol/link/time.hpp"
#include "server/sim/random.hpp"

namespace volley::test {

using namespace std::chrono_literals;

struct LinkConditions {
  int loss_percent = 0;
  int duplicate_percent = 0;
  std::chrono::milliseconds delay{0};
  std::chrono::milliseconds jitter{0};  // Up to this much more, which reorders.
};

struct Datagram {
  link::Address from;
  link::Address to;
  std::vector<std::uint8_t> bytes;
};

[[nodiscard]] inline link::Address address_with_port(int port) {
  return {.ip = {127, 0, 0, 1}, .port = static_cast<std::uint16_t>(port)};
}

class SimulatedNetwork {
 public:
  class Socket : public link::DatagramSink {
   public:
    Socket(SimulatedNetwork& network, int port)
        : network_(network), address_(address_with_port(port)) {}

    void send(const link::Address& to, link::Bytes datagram) override {
      network_.send({address_, to, {datagram.begin(), datagram.end()}});
    }
    [[nodiscard]] const link::Address& address() const { return address_; }

   private:
    SimulatedNetwork& network_;
    link::Address address_;
  };

  explicit SimulatedNetwork(std::uint64_t seed = 1) : random_{seed} {}

  [[nodiscard]] link::Now now() const;
  void advance(link::Duration time) { elapsed_ += time; }

  void send(Datagram datagram);
  /// Hands over, in order of arrival, what has arrived by now.
  void deliver(const std::function<void(const Datagram&)>& receive);

  LinkConditions conditions;
  /// Sees every datagram as it is sent. Returning false loses it.
  std::function<bool(const Datagram&)> tap;

 private:
  sim::Random random_;
  link::Duration elapsed_{0};
  std::multimap<link::Duration, Datagram> in_flight_;
};

}  // namespace volley::test
