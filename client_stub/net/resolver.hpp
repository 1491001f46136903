// Resolves a host name without blocking. The system's resolver, and so Asio's, would need a thread.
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
    std::string failure;                   // The reason, if there are no addresses.
  };

  /// An IP address needs no look-up. `name_servers`, as IP:PORT, replaces the system's.
  explicit Resolver(const std::string& host, const std::string& name_servers = {});
  ~Resolver();

  /// Advances the look-up, and returns `nullopt` until it has an answer. It times out after a few
  /// seconds.
  [[nodiscard]] const std::optional<Answer>& poll();

 private:
  class Query;

  std::optional<Answer> answer_;
  std::unique_ptr<Query> query_;
};

}  // namespace volley::client
