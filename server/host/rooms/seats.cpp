#include "server/host/rooms/seats.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {

bool Session::is_stale(Peer::Caller hello) const {
  const bool is_next_attempt = caller && hello.id == caller->id && hello.attempt > caller->attempt;
  return hello.attempt > 0 && !is_next_attempt;
}

std::optional<Seat> Seats::of_player(const std::string& player) const {
  const auto session = std::ranges::find(sessions_, player, &Session::player);
  if (session == sessions_.end()) return std::nullopt;
  return static_cast<Seat>(session - sessions_.begin());
}

std::optional<Seat> Seats::of_session(sim::SessionId id) const {
  const auto session = std::ranges::find(sessions_, id, &Session::id);
  if (id == 0 || session == sessions_.end()) return std::nullopt;
  return static_cast<Seat>(session - sessions_.begin());
}

bool Seats::can_resize(std::size_t count) const {
  const auto removed = std::span(sessions_).subspan(std::min(count, sessions_.size()));
  return std::ranges::all_of(
      removed, [](const Session& session) { return session.id == 0 || session.is_bot; });
}

void Seats::start_session(Peer& peer, const link::Ticket& ticket, sim::SessionId id) {
  const auto session = std::ranges::find(sessions_, 0, &Session::id);
  *session = {.id = id,
              .name = ticket.name.empty() ? "player-" + std::to_string(id) : ticket.name,
              .player = ticket.player,
              .peer = &peer,
              .link = {.transport = peer.transport}};
  ++taken_;
  peer.seat = static_cast<Seat>(session - sessions_.begin());
  spdlog::info("session {} joined room {:?} as {:?}", id, room_name_, session->name);
}

Seat Seats::start_local_session(std::string name, sim::SessionId id, bool is_bot) {
  const auto session = std::ranges::find(sessions_, 0, &Session::id);
  const auto seat = static_cast<Seat>(session - sessions_.begin());
  if (name.empty()) name = fmt::format("{}-{}", is_bot ? "bot" : "player", seat + 1);
  *session = {.id = id, .is_local = true, .is_bot = is_bot, .name = std::move(name)};
  ++(is_bot ? bots_ : taken_);
  spdlog::debug("session {} joined room {:?} as {:?}, with no connection", id, room_name_,
                session->name);
  return seat;
}

void Seats::reconnect(Seat seat, Peer& peer) {
  Session& session = sessions_[seat];
  if (Peer* old = std::exchange(session.peer, &peer)) {
    old->close(fb::Farewell::Replaced);
    old->room = nullptr;
  }
  peer.seat = seat;
  session.link.transport = peer.transport;
  ++session.link.reconnections;
  spdlog::info("session {} has a new connection", session.id);
}

void Seats::disconnect(Seat seat, std::int64_t kept_until, std::string_view why) {
  Session& session = sessions_[seat];
  std::exchange(session.peer, nullptr)->room = nullptr;
  session.kept_until = kept_until;
  spdlog::info("session {} lost its connection, and its seat is kept: {}", session.id, why);
}

void Seats::end_session(Seat seat, std::string_view why) {
  const Session session = std::exchange(sessions_[seat], {});
  if (session.peer != nullptr) session.peer->room = nullptr;
  --(session.is_bot ? bots_ : taken_);
  spdlog::log(session.is_local ? spdlog::level::debug : spdlog::level::info,
              "session {} left room {:?}: {}", session.id, room_name_, why);
}

}  // namespace volley::host
