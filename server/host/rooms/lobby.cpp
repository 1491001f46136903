#include "server/host/rooms/lobby.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {
namespace {

// How long an empty room waits for someone with a token. If they come later, it is made again.
constexpr link::Duration token_wait = std::chrono::seconds(10);

}  // namespace

std::size_t Lobby::Entry::promised_seats() const {
  if (reserved_until) return room->max_players();
  return std::min(room->session_count() + expected.size(), room->max_players());
}

std::size_t Lobby::Entry::public_seats() const {
  return is_public && !room->is_over() ? room->max_players() - promised_seats() : 0;
}

void Lobby::Entry::stop_expecting(const std::string& player) {
  std::erase_if(expected, [&](const ExpectedPlayer& one) { return one.player == player; });
}

Lobby::Lobby(std::shared_ptr<const content::Game> game, const LobbyConfig& config)
    : game_(std::move(game)),
      shared_limits_(config.shared_limits
                         ? config.shared_limits
                         : std::make_shared<SharedLimits>(config.max_rooms, config.max_sessions)),
      storage_(config.storage),
      seeds_{config.seed} {
  add_empty_totals(*game_, ended_pools_);
}

void Lobby::reload(const std::shared_ptr<const content::Game>& game, bool restarts_rooms) {
  const auto is_outdated = [&](const content::Game& other) {
    return other.files->main == game->files->main;
  };
  if (is_outdated(*game_)) game_ = game;
  for (auto& [name, entry] : rooms_) {
    const bool has_begun = entry.room->session_count() > 0;
    if (!is_outdated(*entry.game) || entry.room->is_over() || (has_begun && !restarts_rooms))
      continue;
    if (entry.room->restart(game)) {
      entry.game = game;
      entry.serial = ++last_serial_;
    } else {
      spdlog::warn("room {:?} keeps its old game, since the new one lacks a seat that is taken",
                   name);
    }
  }
}

std::optional<JoinRefusal> Lobby::open(const RoomRequest& request, link::Time now) {
  const auto existing = rooms_.find(request.name);
  const bool exists = existing != rooms_.end();
  if (exists && !existing->second.is_tentative) return JoinRefusal::room_exists;
  if (const auto refusal = refusal_of_newcomers()) return refusal;
  if (!shared_limits_->rooms.take()) return JoinRefusal::server_full;

  // A tentative room gives up its name to a backend's.
  if (exists) end_room(existing);
  Entry& entry = make_room(request);
  entry.reserved_until = now + request.join_timeout;
  confirm(entry);
  return std::nullopt;
}

std::optional<JoinRefusal> Lobby::expect_player(link::Ticket& ticket, link::Time now) {
  const bool is_chosen = ticket.room.empty();
  if (is_chosen) ticket.room = choose_room(ticket.player);
  const auto place = find_or_make_room(ticket);
  if (const auto* refusal = std::get_if<JoinRefusal>(&place)) return *refusal;

  Entry& entry = *std::get<Entry*>(place);
  entry.is_public = entry.is_public || is_chosen;
  entry.stop_expecting(ticket.player);
  if (entry.room->seat_of(ticket.player)) return std::nullopt;
  while (entry.expected.size() >= entry.room->max_players()) {
    entry.expected.erase(entry.expected.begin());
  }
  entry.expected.push_back({.player = ticket.player, .until = now + token_wait});
  return std::nullopt;
}

Room* Lobby::room_holding(const link::Ticket& ticket) {
  Room* room = find(ticket.room);
  return room != nullptr && room->seat_of(ticket.player) ? room : nullptr;
}

std::optional<JoinRefusal> Lobby::seat(Peer& peer, const link::Ticket& ticket) {
  const auto place = find_or_make_room(ticket);
  if (const auto* refusal = std::get_if<JoinRefusal>(&place)) return *refusal;

  // Another worker may have taken the last place since the check.
  Entry& entry = *std::get<Entry*>(place);
  if (!shared_limits_->sessions.take()) return JoinRefusal::server_full;
  ++counted_sessions_;
  if (entry.is_tentative) {
    if (!shared_limits_->rooms.take()) return JoinRefusal::server_full;
    confirm(entry);
  }
  entry.reserved_until.reset();
  entry.stop_expecting(ticket.player);
  entry.room->seat(peer, ticket, ++shared_limits_->last_session);
  return std::nullopt;
}

std::optional<JoinRefusal> Lobby::refusal_of_newcomers() const {
  if (shared_limits_->is_draining()) return JoinRefusal::draining;
  if (shared_limits_->sessions.left() == 0) return JoinRefusal::server_full;
  if (is_overloaded_) return JoinRefusal::overloaded;
  return std::nullopt;
}

std::variant<Lobby::Entry*, JoinRefusal> Lobby::find_or_make_room(const link::Ticket& ticket) {
  const auto found = rooms_.find(ticket.room);
  if (found != rooms_.end()) {
    const Room& room = *found->second.room;
    if (room.seat_of(ticket.player)) return &found->second;
    if (room.is_over()) return JoinRefusal::room_closed;
    if (room.is_full()) return JoinRefusal::room_full;
  }
  recount_sessions();
  if (const auto refusal = refusal_of_newcomers()) return *refusal;
  if (found != rooms_.end()) return &found->second;
  if (!evict_tentative_rooms()) return JoinRefusal::server_full;
  return &make_room({.name = ticket.room, .game = game_});
}

std::optional<std::string> Lobby::public_room_of(const std::string& player) const {
  for (const auto& [name, entry] : rooms_) {
    if (!entry.is_public || entry.room->is_over()) continue;
    if (entry.room->seat_of(player) ||
        std::ranges::count(entry.expected, player, &ExpectedPlayer::player) > 0) {
      return name;
    }
  }
  return std::nullopt;
}

std::string Lobby::choose_room(const std::string& player) {
  if (auto own = public_room_of(player)) return std::move(*own);
  for (const auto& [name, entry] : rooms_) {
    if (entry.public_seats() > 0) return name;
  }
  for (;;) {
    std::string name = shared_limits_->new_room_name();
    if (!rooms_.contains(name)) return name;
  }
}

// Ends the oldest until one more fits, so that asking for tokens cannot use up rooms, memory or CPU
// time. Returns false if the server has no space for another room.
bool Lobby::evict_tentative_rooms() {
  const std::size_t most = std::min(max_tentative_rooms, shared_limits_->rooms.left());
  if (most == 0) return false;
  const auto is_tentative = [](const auto& named) { return named.second.is_tentative; };
  const auto eviction_order = [](const auto& named) {
    return std::pair(!named.second.is_tentative, named.second.serial);
  };
  while (std::cmp_greater_equal(std::ranges::count_if(rooms_, is_tentative), most)) {
    end_room(std::ranges::min_element(rooms_, {}, eviction_order));
  }
  return true;
}

Lobby::Entry& Lobby::make_room(const RoomRequest& request) {
  spdlog::debug("room {:?} made", request.name);
  shared_limits_->note_room_name(request.name);
  RoomSetup setup{.game = request.game,
                  .seed = request.seed ? *request.seed : seeds_.next(),
                  .settings = request.settings,
                  .max_players = request.max_players,
                  .storage = storage_};
  return rooms_[request.name] = {.room = std::make_unique<Room>(request.name, std::move(setup)),
                                 .game = request.game,
                                 .serial = ++last_serial_};
}

void Lobby::confirm(Entry& entry) {
  entry.is_tentative = false;
  ++shared_limits_->rooms_opened;
}

void Lobby::maintain(link::Time now) {
  const std::optional<link::Time> drain_deadline = shared_limits_->drain_deadline();
  if (drain_deadline) follow_drain(*drain_deadline, now);
  for (auto named = rooms_.begin(); named != rooms_.end();) {
    Entry& entry = named->second;
    std::erase_if(entry.expected, [now](const ExpectedPlayer& one) { return one.until <= now; });
    const bool awaits_someone = !drain_deadline && !entry.room->is_over() &&
                                (!entry.expected.empty() || entry.reserved_until > now);
    named = entry.room->session_count() > 0 || awaits_someone ? std::next(named) : end_room(named);
  }
  recount_sessions();
}

void Lobby::follow_drain(link::Time deadline, link::Time now) {
  const bool is_new = std::exchange(announced_deadline_, deadline) != deadline;
  for (auto& [name, entry] : rooms_) {
    if (entry.room->is_over()) continue;
    if (now >= deadline) {
      entry.room->close(fb::Farewell::ShuttingDown);
    } else if (is_new) {
      const auto left = std::chrono::round<std::chrono::seconds>(deadline - now);
      entry.room->warn_of_drain(static_cast<std::uint32_t>(left.count()));
    }
  }
}

// Sessions end inside their rooms, which know nothing of the shared limits.
void Lobby::recount_sessions() {
  std::size_t count = 0;
  for (const auto& [name, entry] : rooms_) count += entry.room->session_count();
  if (count == counted_sessions_) return;
  shared_limits_->sessions.release(std::exchange(counted_sessions_, count) - count);
}

Lobby::Rooms::iterator Lobby::end_room(Rooms::iterator room) {
  spdlog::debug("room {:?} ended", room->first);
  room->second.room->add_ended_to(ended_bullets_, ended_pools_);
  if (room->second.room->has_failed()) ++script_failures_;
  if (!room->second.is_tentative) shared_limits_->rooms.release();
  return rooms_.erase(room);
}

void Lobby::add_to(Report& report) const {
  report.rooms.clear();
  report.room_pools.clear();
  report.sessions.clear();
  report.pools = ended_pools_;
  report.players = report.absent_players = report.load = report.public_seats = 0;
  report.bullets = ended_bullets_;
  report.script_failures = script_failures_;
  report.is_overloaded = is_overloaded_;
  for (const auto& [name, entry] : rooms_) {
    entry.room->add_to(report);
    RoomReport& room = report.rooms.back();
    room.serial = entry.serial;
    room.game = entry.game;
    room.max_players = entry.room->max_players();
    room.is_over = entry.room->is_over();
    report.load += entry.promised_seats();
    report.public_seats += entry.public_seats();
  }
}

Room* Lobby::find(const std::string& name) {
  const auto found = rooms_.find(name);
  return found != rooms_.end() ? found->second.room.get() : nullptr;
}

}  // namespace volley::host
