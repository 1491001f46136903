// What the tests of a backend's features share, on the simulated network.
#pragma once

#include "tests/unit/scripts/listener.hpp"
#include "tests/unit/scripts/scripted.hpp"

namespace volley::test {

/// A token as a backend mints it, that many seconds ago.
[[nodiscard]] inline link::ConnectToken minted(Match& match, const link::Ticket& ticket,
                                               std::uint64_t age_seconds = 0) {
  const std::uint64_t made = match.network.now().unix_seconds - age_seconds;
  return link::seal_token(
      link::new_private_token(match.socket.address(), link::write_ticket(ticket)), match.key, made,
      made + link::token_lifetime_seconds);
}

/// Runs until the token's client plays or has ended. Returns nullopt if it plays.
[[nodiscard]] inline std::optional<client::Ending> outcome_of(Match& match,
                                                              link::ConnectToken token) {
  const client::Client& client = match.add(std::move(token)).client;
  EXPECT_TRUE(match.run_until([&] { return client.playing() || client.ending(); }));
  return client.ending();
}

}  // namespace volley::test
