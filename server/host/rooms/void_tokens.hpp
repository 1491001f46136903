// The tokens that kicks have made void: those of that player and room that were minted earlier.
#pragma once

#include <deque>

#include "protocol/link/handshake.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::host {

class VoidTokens {
 public:
  void add(const link::Ticket& ticket, link::MintMark mark, link::Time now) {
    // A token outlasts its expiry by the time that its connection may take to say Hello.
    const auto memory = std::chrono::seconds(2 * link::token_lifetime_seconds);
    while (!kicks_.empty() && kicks_.front().time + memory < now) kicks_.pop_front();
    kicks_.push_back({ticket.room, ticket.player, mark, now});
  }

  [[nodiscard]] bool holds(const link::Ticket& ticket, link::Minting minting) const {
    return std::ranges::any_of(kicks_, [&](const Kick& kick) {
      return kick.mark.is_after(minting) && kick.player == ticket.player &&
             kick.room == ticket.room;
    });
  }

 private:
  struct Kick {
    std::string room;
    std::string player;
    link::MintMark mark;
    link::Time time;
  };

  std::deque<Kick> kicks_;  // The oldest first.
};

}  // namespace volley::host
