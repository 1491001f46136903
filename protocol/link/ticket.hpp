// The ticket: a connect token's user data, which names the player and the room to join.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/link/token.hpp"

namespace volley::link {

constexpr std::size_t max_label_bytes = 64;
/// For what a game's rules tell a player whom they kick.
constexpr std::size_t max_reason_bytes = 256;

struct Ticket {
  std::string room;
  std::string name;    // Shown to other players. May be empty.
  std::string player;  // Private: whoever has it can take over the player's seat.
  bool is_spectator = false;

  friend bool operator==(const Ticket&, const Ticket&) = default;
};

/// Whether the text is a label: valid UTF-8 of at most `max_bytes`, without control characters,
/// line separators or bidirectional overrides. A label is safe to print anywhere.
[[nodiscard]] bool is_label(std::string_view text, std::size_t max_bytes = max_label_bytes);

/// Whether a URL's path can hold the name. Most HTTP clients remove `.` and `..` from one.
[[nodiscard]] inline bool is_addressable(std::string_view room) {
  return room != "." && room != "..";
}

/// Returns as many whole characters of a display name as fit in `max_bytes`.
[[nodiscard]] std::string_view shortened_name(std::string_view name,
                                              std::size_t max_bytes = max_label_bytes);

/// Every field must be a label.
[[nodiscard]] UserData write_ticket(const Ticket& ticket);
[[nodiscard]] std::optional<Ticket> read_ticket(const UserData& data);

}  // namespace volley::link
