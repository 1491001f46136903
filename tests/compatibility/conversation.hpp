// One client's whole match as it was on the wire, with what that client made of it.
#pragma once

#include <map>

#include "client_stub/library/client.hpp"

namespace volley::test {

struct Conversation {
  using Datagrams = std::multimap<int, std::vector<std::uint8_t>>;  // By tick, from 1.

  [[nodiscard]] static Conversation read(const std::string& path);
  void write(const std::string& path) const;

  [[nodiscard]] int ticks() const { return from_server.rbegin()->first; }

  link::Key key{};
  std::uint64_t unix_seconds = 0;  // At tick 0.
  link::TokenBytes token{};
  Datagrams from_client;
  Datagrams from_server;
  std::map<int, std::string> seen;  // At the end of some of the ticks.
};

/// All that the server has told the client, in one line.
[[nodiscard]] std::string describe(const client::Client& client);

}  // namespace volley::test
