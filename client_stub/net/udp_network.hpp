// Real UDP sockets, which are polled and never waited on.
#pragma once

#include "client_stub/library/network.hpp"

namespace volley::client {

/// This object must outlive its sockets.
class UdpNetwork : public Network {
 public:
  UdpNetwork();
  ~UdpNetwork() override;

  [[nodiscard]] Opened open(std::span<const link::Address> servers) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace volley::client
