// What carries a worker's datagrams. It never blocks, and works only when the worker calls it.
#pragma once

#include <chrono>

#include "protocol/link/address.hpp"
#include "server/host/reports/report.hpp"

namespace volley::host {

class Transport : public link::DatagramSink {
 public:
  static constexpr std::size_t batch_size = 64;

  /// The kernel stamps datagrams by the wall clock.
  using WallTime = std::chrono::system_clock::time_point;

  struct Arrival {
    link::Route route;
    link::Bytes datagram;
    WallTime time;
  };

  struct Arrivals {
    std::span<const Arrival> datagrams;
    bool are_last = false;  // No more had come by the time that was asked for.
    bool is_full = false;   // The batch took all the work that one may.
  };

  /// Returns the next batch of datagrams that had come by that time, valid until the next call. A
  /// transport that cannot tell when they came gives all.
  [[nodiscard]] virtual Arrivals receive(WallTime until) = 0;
  /// Sends what `send` has queued.
  virtual void flush() = 0;
  /// Adds what it has dropped or refused, which the link does not see.
  virtual void add_to(Report& report) const = 0;
};

/// A worker's transports, as one sink.
class Transports : public link::DatagramSink {
 public:
  /// `websockets` is null without a web port. Both must outlive this object.
  Transports(Transport& udp, Transport* websockets) : all_{&udp, websockets} {}

  [[nodiscard]] std::span<Transport* const> all() const {
    return std::span(all_).first(all_.back() != nullptr ? 2 : 1);
  }

  void send(const link::Address& to, link::Bytes datagram) override { send_from({}, to, datagram); }
  void send_from(const link::Address& local, const link::Address& to,
                 link::Bytes datagram) override {
    all_[static_cast<std::size_t>(to.transport)]->send_from(local, to, datagram);
  }
  void flush() const {
    for (Transport* transport : all()) transport->flush();
  }

 private:
  std::array<Transport*, 2> all_;  // By `link::Transport`.
};

}  // namespace volley::host
