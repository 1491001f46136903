#include "server/host/rooms/lobby.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {
namespace {

// How long an empty room waits for someone with a token. If they come later, it is made again.
constexpr link::Duration token_wait = std::chrono::seconds(10);
constexpr std::size_t max_recent_failures = 8;

}  // namespace

std::size_t Lobby::Entry::promised_seats() const {
  if (reserved_until) return room->max_players();
  return std::min(room->player_count() + expected.size(), room->max_players());
}

std::size_t Lobby::Entry::public_seats() const {
  return is_public && !room->is_over() && !room->time_share().report().is_slowed
             ? room->max_players() - promised_seats()
             : 0;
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
      pauses_on_failure_(config.pauses_on_failure),
      on_kick_(config.on_kick),
      seeds_{config.seed} {
  // So that the pools' metrics exist before any room does.
  add_empty_totals(sim::World(*game_, 0), ended_pools_);
}

void Lobby::reload(const std::shared_ptr<const content::Game>& game, bool restarts_rooms) {
  const auto is_outdated = [&](const content::Game& other) {
    return other.files->main == game->files->main;
  };
  if (is_outdated(*game_)) game_ = game;
  std::erase_if(recent_failures_, [&](const auto& failure) { return failure->game == game->name; });
  for_each_entry([&](Entry& entry) {
    const bool has_begun = entry.room->player_count() > 0;
    if (!is_outdated(*entry.game) || entry.room->is_over() || (has_begun && !restarts_rooms))
      return;
    if (entry.room->restart(game)) {
      entry.game = game;
      entry.serial = ++last_serial_;
      entry.room->add_empty_totals_to(ended_pools_);
    } else {
      spdlog::warn("room {:?} keeps its old game, since the new one lacks a seat that is taken",
                   entry.room->name());
    }
  });
}

template <class Admit>
std::optional<JoinRefusal> Lobby::unless_out_of_memory(Admit admit) {
  try {
    return admit();
  } catch (const std::bad_alloc&) {
    note_memory_refusal();
    return JoinRefusal::out_of_memory;
  }
}

void Lobby::note_memory_refusal() noexcept {
  ++memory_refusals_;
  spdlog::error("refused a new room or player, for lack of memory");
}

void Lobby::abandon(Room& room) noexcept {
  ++memory_endings_;
  room.abandon();
  spdlog::error("room {:?} ends, because the system refused it memory", room.name());
  end_room(room);
}

std::optional<JoinRefusal> Lobby::open(const RoomRequest& request, link::Time now) {
  return unless_out_of_memory([&]() -> std::optional<JoinRefusal> {
    Room* existing = find(request.name);
    if (existing != nullptr && !existing->is_tentative()) return JoinRefusal::room_exists;
    if (const auto refusal = refusal_of(Newcomer::room)) return refusal;
    if (shared_limits_->rooms.left() == 0) return JoinRefusal::server_full;
    // A tentative room gives up its name to a backend's.
    if (existing != nullptr) end_room(*existing);
    Entry& entry = make_room(request);
    // Another worker may have taken the last place since the check.
    if (!shared_limits_->rooms.take()) return JoinRefusal::server_full;
    entry.reserved_until = entry.join_deadline = now + request.join_timeout;
    confirm(entry);
    return std::nullopt;
  });
}

std::optional<JoinRefusal> Lobby::expect_player(link::Ticket& ticket, link::Time now) {
  return unless_out_of_memory([&]() -> std::optional<JoinRefusal> {
    // Whether they want to hear how it ended or to play again, only their Hello will say.
    if (ended_matches_.find(ticket) != nullptr) return std::nullopt;
    const bool is_chosen = ticket.room.empty();
    if (is_chosen) ticket.room = choose_room(ticket.player);
    const auto place = find_or_make_room(ticket);
    if (const auto* refusal = std::get_if<JoinRefusal>(&place)) return *refusal;

    Entry& entry = *std::get<Entry*>(place);
    entry.is_public = entry.is_public || is_chosen;
    entry.stop_expecting(ticket.player);
    if (entry.room->seat_of(ticket)) return std::nullopt;
    while (entry.expected.size() >= entry.room->max_players()) {
      entry.expected.erase(entry.expected.begin());
    }
    entry.expected.push_back({.player = ticket.player, .until = now + token_wait});
    return std::nullopt;
  });
}

std::optional<JoinRefusal> Lobby::expect_spectator(const link::Ticket& ticket, bool is_invited) {
  const Room* room = find(ticket.room);
  if (room != nullptr && !room->is_tentative() && !is_invited &&
      !room->game().network.lets_anyone_watch)
    return JoinRefusal::spectators_not_allowed;
  const auto place = find_or_make_room(ticket);
  const auto* refusal = std::get_if<JoinRefusal>(&place);
  return refusal != nullptr ? std::optional(*refusal) : std::nullopt;
}

Room* Lobby::room_holding(const link::Ticket& ticket) {
  Room* room = find(ticket.room);
  return room != nullptr && room->seat_of(ticket) ? room : nullptr;
}

const EndedMatch* Lobby::missed_ending(const link::Ticket& ticket, bool is_retry) {
  const EndedMatch* ended = ended_matches_.find(ticket);
  if (ended == nullptr || is_retry) return ended;
  const Room* room = find(ticket.room);
  return ended->result && (room == nullptr || room->is_over()) ? ended : nullptr;
}

std::optional<JoinRefusal> Lobby::seat(Peer& peer, const link::Ticket& ticket) {
  return unless_out_of_memory([&]() -> std::optional<JoinRefusal> {
    const auto place = find_or_make_room(ticket);
    if (const auto* refusal = std::get_if<JoinRefusal>(&place)) return *refusal;

    // Another worker may have taken the last place since the check.
    Entry& entry = *std::get<Entry*>(place);
    if (!shared_limits_->sessions.take()) return JoinRefusal::server_full;
    ++counted_sessions_;
    if (entry.room->is_tentative()) {
      if (!shared_limits_->rooms.take()) return JoinRefusal::server_full;
      confirm(entry);
    }
    const std::string_view profile = ticket.is_spectator ? "" : profiles_.find(ticket);
    entry.room->seat(peer, ticket, ++shared_limits_->last_session, std::string(profile));
    if (ticket.is_spectator) return std::nullopt;
    entry.reserved_until.reset();
    entry.stop_expecting(ticket.player);
    ended_matches_.forget(ticket);
    return std::nullopt;
  });
}

std::optional<JoinRefusal> Lobby::refusal_of(Newcomer newcomer) {
  if (shared_limits_->is_draining()) return JoinRefusal::draining;
  if (shared_limits_->sessions.left() == 0) return JoinRefusal::server_full;
  if (is_overloaded_) return JoinRefusal::overloaded;
  const std::optional<JoinRefusal> shortage = shared_limits_->shortage(newcomer);
  if (shortage == JoinRefusal::out_of_memory) note_memory_refusal();
  return shortage;
}

std::variant<Lobby::Entry*, JoinRefusal> Lobby::find_or_make_room(const link::Ticket& ticket) {
  const auto found = rooms_.find(ticket.room);
  if (ticket.is_spectator && (found == rooms_.end() || found->second.room->is_tentative()))
    return JoinRefusal::no_such_room;
  if (found != rooms_.end()) {
    const Room& room = *found->second.room;
    if (room.seat_of(ticket)) return &found->second;
    if (room.is_over()) return JoinRefusal::room_closed;
    if (room.is_full_for(ticket)) return JoinRefusal::room_full;
  }
  recount_sessions();
  if (const auto refusal = refusal_of(found != rooms_.end() ? Newcomer::player : Newcomer::room))
    return *refusal;
  if (found != rooms_.end()) return &found->second;
  if (!evict_tentative_rooms()) return JoinRefusal::server_full;
  return &make_room({.name = ticket.room, .game = game_});
}

std::optional<std::string> Lobby::public_room_of(const std::string& player) const {
  for (const auto& [name, entry] : rooms_) {
    if (!entry.is_public || entry.room->is_over()) continue;
    if (entry.room->seat_of({.player = player}) ||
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
  const auto is_tentative = [](const auto& named) { return named.second.room->is_tentative(); };
  const auto eviction_order = [](const auto& named) {
    return std::pair(!named.second.room->is_tentative(), named.second.serial);
  };
  while (std::cmp_greater_equal(std::ranges::count_if(rooms_, is_tentative), most)) {
    end_room(*std::ranges::min_element(rooms_, {}, eviction_order)->second.room);
  }
  return true;
}

Lobby::Entry& Lobby::make_room(const RoomRequest& request) {
  spdlog::debug("room {:?} made", request.name);
  shared_limits_->note_room_name(request.name);
  RoomSetup setup{
      .game = request.game,
      .seed = request.seed ? *request.seed : seeds_.next(),
      .settings = request.settings,
      .max_players = request.max_players,
      .max_spectators = request.max_spectators,
      .storage = storage_,
      .new_session_id = [limits = shared_limits_.get()] { return ++limits->last_session; },
      .on_kick = on_kick_,
      .pauses_on_failure = pauses_on_failure_};
  auto room = std::make_unique<Room>(request.name, std::move(setup));
  room->add_empty_totals_to(ended_pools_);
  return rooms_[request.name] = {
             .room = std::move(room), .game = request.game, .serial = ++last_serial_};
}

void Lobby::confirm(Entry& entry) {
  entry.room->confirm();
  ++shared_limits_->rooms_opened;
}

void Lobby::maintain(link::Time now) {
  now_ = now;
  const std::optional<link::Time> drain_deadline = shared_limits_->drain_deadline();
  if (drain_deadline) follow_drain(*drain_deadline, now);
  for_each_entry([&](Entry& entry) { maintain(entry, now, drain_deadline.has_value()); });
  ended_matches_.expire(now);
  profiles_.expire(now);
  recount_sessions();
}

void Lobby::maintain(Entry& entry, link::Time now, bool is_draining) {
  Room& room = *entry.room;
  room.time_share().update(now, room.name());
  note_failure(room);
  if (room.has_turned_all_away() && room.player_count() == 0 && entry.join_deadline > now)
    entry.reserved_until = entry.join_deadline;
  if (room.is_over()) entry.reserved_until.reset();  // It must tick, to dismiss its spectators.
  if (auto ending = room.take_ending()) ended_matches_.add(std::move(*ending));
  std::erase_if(entry.expected, [now](const ExpectedPlayer& one) { return one.until <= now; });
  const bool awaits_someone =
      !is_draining && !room.is_over() && (!entry.expected.empty() || entry.reserved_until > now);
  if (room.player_count() > 0 || awaits_someone) return;
  room.close(is_draining ? fb::Farewell::ShuttingDown : fb::Farewell::None);
  if (room.session_count() == 0) end_room(room);
}

void Lobby::follow_drain(link::Time deadline, link::Time now) {
  const bool is_new = std::exchange(announced_deadline_, deadline) != deadline;
  for_each_entry([&](Entry& entry) {
    if (now >= deadline) {
      entry.room->close(fb::Farewell::ShuttingDown);
    } else if (is_new && !entry.room->is_over()) {
      const auto left = std::chrono::round<std::chrono::seconds>(deadline - now);
      entry.room->warn_of_drain(static_cast<std::uint32_t>(left.count()));
    }
  });
}

void Lobby::close_all(const std::function<void()>& after_each) {
  for_each_entry([&](Entry& entry) {
    entry.room->close(fb::Farewell::ShuttingDown);
    after_each();
  });
}

// Sessions end inside their rooms, which know nothing of the shared limits.
void Lobby::recount_sessions() {
  std::size_t count = 0;
  for (const auto& [name, entry] : rooms_) count += entry.room->session_count();
  if (count == counted_sessions_) return;
  shared_limits_->sessions.release(std::exchange(counted_sessions_, count) - count);
}

void Lobby::note_failure(Room& room) {
  if (!room.take_failure()) return;
  ++script_failures_;
  if (recent_failures_.size() == max_recent_failures)
    recent_failures_.erase(recent_failures_.begin());
  recent_failures_.push_back(std::make_shared<const ScriptFailure>(ScriptFailure{
      room.name(), room.game().name, room.match().output().failure.value_or(""), now_}));
}

void Lobby::end_room(Room& room) noexcept {
  spdlog::debug("room {:?} ended", room.name());
  try {
    room.add_ended_to(ended_bullets_, ended_pools_);
    note_failure(room);
  } catch (const std::exception& error) {
    // Only a lack of memory comes to this.
    spdlog::warn("the counts of room {:?} are lost: {}", room.name(), error.what());
  }
  if (!room.is_tentative()) shared_limits_->rooms.release();
  rooms_.erase(rooms_.find(room.name()));
}

void Lobby::add_to(Report& report) const {
  report.rooms.clear();
  report.room_pools.clear();
  report.sessions.clear();
  report.spectators.clear();
  report.waiting_profiles = profiles_.size();
  report.ended_rooms.clear();
  for (const EndedMatch& match : ended_matches_.all()) report.ended_rooms.emplace_back(match.room);
  report.pools = ended_pools_;
  report.players = report.bots = report.absent_players = report.load = report.public_seats = 0;
  report.bullets = ended_bullets_;
  report.script_failures = script_failures_;
  report.recent_failures = recent_failures_;
  report.memory_refusals = memory_refusals_;
  report.memory_endings = memory_endings_;
  report.is_overloaded = is_overloaded_;
  for (const auto& [name, entry] : rooms_) {
    entry.room->add_to(report);
    RoomReport& room = report.rooms.back();
    room.serial = entry.serial;
    room.game = entry.game;
    room.max_players = entry.room->max_players();
    room.is_over = entry.room->is_over();
    room.is_paused_by_failure = entry.room->is_paused_by_failure();
    room.time = entry.room->time_share().report();
    report.load += entry.promised_seats();
    report.public_seats += entry.public_seats();
  }
}

Room* Lobby::find(const std::string& name) {
  const auto found = rooms_.find(name);
  return found != rooms_.end() ? found->second.room.get() : nullptr;
}

}  // namespace volley::host
