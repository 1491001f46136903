// A worker's UDP socket. It never blocks, and moves datagrams in batches of one system call each.
#pragma once

#include <memory>

#include "server/host/transport/transport.hpp"

namespace volley::host {

class UdpSocket : public Transport {
 public:
  /// Port 0 takes a free one. Throws std::system_error.
  explicit UdpSocket(const link::Address& address);
  ~UdpSocket() override;

  [[nodiscard]] link::Address address() const;
  void warn_if_buffer_is_small() const;

  /// How many small datagrams the kernel's receive buffer holds.
  [[nodiscard]] std::size_t capacity() const;

  [[nodiscard]] Arrivals receive(WallTime until) override;

  /// Queues the datagram, and sends the batch if that fills it.
  void send(const link::Address& to, link::Bytes datagram) override { send_from({}, to, datagram); }
  void send_from(const link::Address& local, const link::Address& to,
                 link::Bytes datagram) override;
  void flush() override;

  /// Counts what the kernel dropped on the way in, or refused on the way out.
  void add_to(Report& report) const override;

 private:
  void read_batch();

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace volley::host
