// A worker's UDP socket. It never blocks, and moves datagrams in batches of one system call each.
#pragma once

#include <memory>

#include "protocol/link/address.hpp"
#include "protocol/link/traffic.hpp"

namespace volley::host {

class UdpSocket : public link::DatagramSink {
 public:
  static constexpr std::size_t batch_size = 64;

  struct Arrival {
    link::Address from;
    link::Bytes datagram;
  };

  /// Port 0 takes a free one. Throws std::system_error.
  explicit UdpSocket(const link::Address& address);
  ~UdpSocket() override;

  [[nodiscard]] link::Address address() const;
  void warn_if_buffer_is_small() const;

  /// The next batch, which lasts until the next call. A short one means that no more are waiting.
  [[nodiscard]] std::span<const Arrival> receive();

  /// Queues the datagram, and sends the batch if that fills it.
  void send(const link::Address& to, link::Bytes datagram) override;
  void flush();

  /// Counts what the kernel dropped on the way in, or refused on the way out.
  void add_drops_to(link::Traffic& traffic) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace volley::host
