// WebSockets in place of UDP, as a browser has them. They are polled and never waited on.
#pragma once

#include "client_stub/library/network.hpp"
#include "client_stub/net/url.hpp"

namespace volley::client {

/// This object must outlive its sockets.
class WebSocketNetwork : public Network {
 public:
  /// `url` is from the latest answer to a join, and is read at each `open`.
  explicit WebSocketNetwork(const std::string& url);
  ~WebSocketNetwork() override;

  [[nodiscard]] Opened open(std::span<const link::Address> servers) override;

 private:
  struct State;
  const std::string& url_;
  std::unique_ptr<State> state_;
};

}  // namespace volley::client
