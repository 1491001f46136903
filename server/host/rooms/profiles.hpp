// Players' profiles, from when a backend gives them until the players enter their matches.
#pragma once

#include <map>

#include "protocol/link/ticket.hpp"
#include "protocol/link/time.hpp"

namespace volley::host {

class Profiles {
 public:
  static constexpr std::size_t max_bytes = 64 << 20;

  /// Replaces any that the ticket's player has for its room. Returns false if too many wait.
  [[nodiscard]] bool set(const link::Ticket& ticket, std::string json, link::Time until) {
    const std::size_t replaced = waiting_.contains(key_of(ticket)) ? cost_of(find(ticket)) : 0;
    const std::size_t bytes = bytes_ - replaced + cost_of(json);
    if (bytes > max_bytes) return false;
    waiting_.insert_or_assign(key_of(ticket), Waiting{std::move(json), until});
    bytes_ = bytes;
    return true;
  }

  /// Returns an empty text if there is none.
  [[nodiscard]] std::string_view find(const link::Ticket& ticket) const {
    const auto found = waiting_.empty() ? waiting_.end() : waiting_.find(key_of(ticket));
    return found != waiting_.end() ? std::string_view(found->second.json) : std::string_view();
  }

  void forget(const link::Ticket& ticket) {
    if (const auto node = waiting_.extract(key_of(ticket))) bytes_ -= cost_of(node.mapped().json);
  }

  /// Looks through them once a second.
  void expire(link::Time now) {
    if (now < next_expiry_) return;
    next_expiry_ = now + std::chrono::seconds(1);
    std::erase_if(waiting_, [&](const auto& entry) {
      const bool has_expired = entry.second.until <= now;
      if (has_expired) bytes_ -= cost_of(entry.second.json);
      return has_expired;
    });
  }

  [[nodiscard]] std::size_t size() const { return waiting_.size(); }

 private:
  using Key = std::pair<std::string, std::string>;

  struct Waiting {
    std::string json;
    link::Time until;
  };

  static Key key_of(const link::Ticket& ticket) { return {ticket.room, ticket.player}; }
  // The least cost bounds their number.
  static std::size_t cost_of(std::string_view json) {
    return std::max<std::size_t>(json.size(), 4 << 10);
  }

  std::map<Key, Waiting> waiting_;
  std::size_t bytes_ = 0;
  link::Time next_expiry_;
};

}  // namespace volley::host
