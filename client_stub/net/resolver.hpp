// Looks a host up without blocking. The system's resolver, and so Asio's, would take a thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/link/address.hpp"

namespace volley::client {

class Resolver {
 public:
  struct Answer {
    std::vector<link::Address> addresses;  // Their ports are 0.
    std::string failure;                   // Why there are none.
  };

  /// An IP address needs no look-up. `name_servers`, as IP:PORT, replaces the system's.
  explicit Resolver(const std::string& host, const std::string& name_servers = {});
  ~Resolver();

  /// Moves the look-up along. It gives up by itself after a few seconds.
  [[nodiscard]] const std::optional<Answer>& poll();

 private:
  class Query;

  std::optional<Answer> answer_;
  std::unique_ptr<Query> query_;
};

}  // namespace volley::client
