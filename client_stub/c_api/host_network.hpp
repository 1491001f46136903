// Sockets whose datagrams the program carries itself. Each is a channel, with a number that no
// other of the client's has had.
#pragma once

#include <vector>

#include "client_stub/c_api/volley.h"
#include "client_stub/library/network.hpp"

namespace volley::client::c_api {

/// This object must outlive its sockets.
class HostNetwork : public Network {
 public:
  [[nodiscard]] Opened open(std::span<const link::Address> servers) override;

  /// Returns the next one to send, or else one of channel 0. Its data lasts until the next call.
  [[nodiscard]] volley_datagram take();
  /// One for a channel that has ended is dropped.
  void give(std::uint32_t channel, link::Bytes datagram);

 private:
  class Channel;

  struct Datagram {
    std::uint32_t channel = 0;
    link::Address peer;
    std::size_t size = 0;
    link::DatagramBuffer bytes{};
  };

  /// First in, first out. It keeps its memory, and drops data when it is full, as a router would.
  class Queue {
   public:
    void push(std::uint32_t channel, const link::Address& peer, link::Bytes bytes);
    /// Returns null if there is none.
    [[nodiscard]] const Datagram* pop();

   private:
    std::vector<Datagram> waiting_;
    std::size_t taken_ = 0;
    Datagram last_;
  };

  std::vector<Channel*> channels_;
  std::uint32_t channels_opened_ = 0;
  Queue outgoing_;
};

}  // namespace volley::client::c_api
