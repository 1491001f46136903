// A worker's UDP socket. It never blocks, and moves datagrams in batches of one system call each.
#pragma once

#include <chrono>
#include <memory>

#include "protocol/link/address.hpp"
#include "protocol/link/traffic.hpp"

namespace volley::host {

class UdpSocket : public link::DatagramSink {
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
  };

  /// Port 0 takes a free one. Throws std::system_error.
  explicit UdpSocket(const link::Address& address);
  ~UdpSocket() override;

  [[nodiscard]] link::Address address() const;
  void warn_if_buffer_is_small() const;

  /// How many small datagrams the kernel's receive buffer holds.
  [[nodiscard]] std::size_t capacity() const;

  /// Returns the next batch of datagrams that had come by that time, valid until the next call.
  [[nodiscard]] Arrivals receive(WallTime until);

  /// Queues the datagram, and sends the batch if that fills it.
  void send(const link::Address& to, link::Bytes datagram) override { send_from({}, to, datagram); }
  void send_from(const link::Address& local, const link::Address& to,
                 link::Bytes datagram) override;
  void flush();

  /// Counts what the kernel dropped on the way in, or refused on the way out.
  void add_drops_to(link::Traffic& traffic) const;

 private:
  void read_batch();

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace volley::host
