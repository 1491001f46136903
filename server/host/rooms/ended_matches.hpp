// How recent matches ended, for their players who were not connected then and may come back.
#pragma once

#include <list>

#include "protocol/link/ticket.hpp"
#include "protocol/link/time.hpp"
#include "protocol/schema/packets_generated.h"

namespace volley::host {

struct EndedMatch {
  std::string room;
  fb::Farewell farewell = fb::Farewell::None;
  std::optional<std::string> result;
  std::vector<std::string> players;  // The private ids of those who may not know yet.
  link::Time kept_until;
};

class EndedMatches {
 public:
  static constexpr std::size_t max_matches = 256;

  void add(EndedMatch match) {
    if (match.players.empty()) return;
    matches_.push_front(std::move(match));
    if (matches_.size() > max_matches) matches_.pop_back();
  }

  /// Returns the last match in the ticket's room whose end its player may not know of, or null.
  [[nodiscard]] const EndedMatch* find(const link::Ticket& ticket) const {
    if (ticket.is_spectator) return nullptr;
    const auto found = std::ranges::find_if(matches_, [&](const EndedMatch& match) {
      return match.room == ticket.room && std::ranges::count(match.players, ticket.player) > 0;
    });
    return found != matches_.end() ? &*found : nullptr;
  }

  /// For a player who knows of the end, or has begun another match in that room.
  void forget(const link::Ticket& ticket) {
    for (EndedMatch& match : matches_) {
      if (match.room == ticket.room && !ticket.is_spectator)
        std::erase(match.players, ticket.player);
    }
  }

  void expire(link::Time now) {
    matches_.remove_if([now](const EndedMatch& match) {
      return match.players.empty() || match.kept_until <= now;
    });
  }

  [[nodiscard]] const std::list<EndedMatch>& all() const { return matches_; }

 private:
  std::list<EndedMatch> matches_;  // The newest first.
};

}  // namespace volley::host
