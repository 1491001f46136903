#include "server/host/lobby.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {
namespace {

// How long an empty room waits for someone with a token. If they come later, it is made again.
constexpr link::Duration guest_patience = std::chrono::seconds(10);

}  // namespace

Lobby::Lobby(const sim::Game& game, const LobbyConfig& config)
    : game_(game), config_(config), seeds_{config.seed} {
  name_pools(game, ended_pools_);
}

std::optional<JoinRefusal> Lobby::expect(link::Ticket& ticket, link::Time now) {
  const bool is_chosen = ticket.room.empty();
  if (is_chosen) ticket.room = choose_room(ticket.player);
  const auto place = find_place(ticket);
  if (const auto* refusal = std::get_if<JoinRefusal>(&place)) return *refusal;

  Entry& entry = *std::get<Entry*>(place);
  entry.is_public = entry.is_public || is_chosen;
  std::erase_if(entry.expected, [&](const Guest& guest) { return guest.player == ticket.player; });
  if (std::ssize(entry.expected) == game_.max_players) entry.expected.erase(entry.expected.begin());
  if (entry.room->seat_of(ticket.player)) return std::nullopt;
  entry.expected.push_back({.player = ticket.player, .until = now + guest_patience});
  return std::nullopt;
}

Room* Lobby::room_holding(const link::Ticket& ticket) {
  Room* room = find(ticket.room);
  return room != nullptr && room->seat_of(ticket.player) ? room : nullptr;
}

std::optional<JoinRefusal> Lobby::seat(Peer& peer, const link::Ticket& ticket) {
  const auto place = find_place(ticket);
  if (const auto* refusal = std::get_if<JoinRefusal>(&place)) return *refusal;

  Entry& entry = *std::get<Entry*>(place);
  std::erase_if(entry.expected, [&](const Guest& guest) { return guest.player == ticket.player; });
  entry.room->seat(peer, ticket, ++last_session_);
  return std::nullopt;
}

std::variant<Lobby::Entry*, JoinRefusal> Lobby::find_place(const link::Ticket& ticket) {
  auto found = rooms_.find(ticket.room);
  if (found != rooms_.end()) {
    if (found->second.room->seat_of(ticket.player)) return &found->second;
    if (found->second.room->is_full()) return JoinRefusal::room_full;
  }
  if (session_count() >= config_.max_sessions) return JoinRefusal::server_full;
  if (found == rooms_.end()) {
    if (!make_way_for_room()) return JoinRefusal::server_full;
    auto room = std::make_unique<Room>(ticket.room,
                                       RoomSetup{{std::shared_ptr<void>(), &game_}, seeds_.next()});
    found = rooms_.emplace(ticket.room, Entry{.room = std::move(room)}).first;
    spdlog::debug("room {:?} made", ticket.room);
  }
  return &found->second;
}

std::string Lobby::choose_room(const std::string& player) {
  const std::string* open = nullptr;
  for (const auto& [name, entry] : rooms_) {
    if (!entry.is_public) continue;
    if (entry.room->seat_of(player) ||
        std::ranges::count(entry.expected, player, &Guest::player) > 0) {
      return name;
    }
    const std::size_t promised = entry.room->session_count() + entry.expected.size();
    if (open == nullptr && std::cmp_less(promised, game_.max_players)) open = &name;
  }
  if (open != nullptr) return *open;

  for (;;) {
    std::string name = "match-" + std::to_string(++last_public_room_);
    if (!rooms_.contains(name)) return name;
  }
}

// A room that is only waiting gives way, or asking for tokens could use up all the rooms.
bool Lobby::make_way_for_room() {
  if (rooms_.size() < config_.max_rooms) return true;
  const auto waiting = std::ranges::find_if(
      rooms_, [](const auto& named) { return named.second.room->session_count() == 0; });
  if (waiting == rooms_.end()) return false;
  end_room(waiting);
  return true;
}

void Lobby::end_empty_rooms(link::Time now) {
  for (auto named = rooms_.begin(); named != rooms_.end();) {
    Entry& entry = named->second;
    std::erase_if(entry.expected, [now](const Guest& guest) { return guest.until <= now; });
    const bool is_empty = entry.room->session_count() == 0 && entry.expected.empty();
    named = is_empty ? end_room(named) : std::next(named);
  }
}

Lobby::Rooms::iterator Lobby::end_room(Rooms::iterator room) {
  spdlog::debug("room {:?} ended", room->first);
  room->second.room->add_ended_to(ended_bullets_, ended_pools_);
  return rooms_.erase(room);
}

std::size_t Lobby::session_count() const {
  std::size_t count = 0;
  for (const auto& [name, entry] : rooms_) count += entry.room->session_count();
  return count;
}

void Lobby::add_to(Report& report) const {
  report.rooms.clear();
  report.room_pools.clear();
  report.sessions.clear();
  report.pools = ended_pools_;
  report.players = report.absent_players = 0;
  report.bullets = ended_bullets_;
  report.takes_joins = session_count() < config_.max_sessions;
  for (const auto& [name, entry] : rooms_) entry.room->add_to(report);
}

Room* Lobby::find(const std::string& name) {
  const auto found = rooms_.find(name);
  return found != rooms_.end() ? found->second.room.get() : nullptr;
}

}  // namespace volley::host
