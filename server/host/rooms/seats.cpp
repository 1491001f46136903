#include "server/host/rooms/seats.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {

bool Session::is_stale(Peer::Caller hello) const {
  if (is_spectator && !caller) return false;  // No seat is kept for one, so a retry starts anew.
  const bool is_next_attempt = caller && hello.id == caller->id && hello.attempt > caller->attempt;
  return hello.attempt > 0 && !is_next_attempt;
}

template <class Predicate>
std::optional<Seat> Seats::find(Predicate matches) const {
  if (const auto found = std::ranges::find_if(sessions_, matches); found != sessions_.end())
    return static_cast<Seat>(found - sessions_.begin());
  const auto found = std::ranges::find_if(spectators_, matches);
  if (found == spectators_.end()) return std::nullopt;
  return static_cast<Seat>(layout_.first_spectator + (found - spectators_.begin()));
}

std::optional<Seat> Seats::of_ticket(const link::Ticket& ticket) const {
  return find([&](const Session& session) {
    return session.player == ticket.player && session.is_spectator == ticket.is_spectator;
  });
}

std::optional<Seat> Seats::of_session(sim::SessionId id) const {
  return find([id](const Session& session) { return id != 0 && session.id == id; });
}

bool Seats::can_resize(SeatLayout layout) const {
  const auto can_lose = [](std::span<const Session> sessions, std::size_t kept) {
    return std::ranges::all_of(sessions.subspan(std::min(kept, sessions.size())),
                               [](const Session& one) { return one.id == 0 || one.is_bot; });
  };
  return can_lose(sessions_, layout.players) && can_lose(spectators_, layout.spectators);
}

void Seats::resize(SeatLayout layout) {
  layout_ = layout;
  sessions_.resize(layout.players);
  spectators_.resize(std::min(spectators_.size(), layout.spectators));
  for_each([](Seat seat, const Session& session) {
    if (session.peer != nullptr) session.peer->seat = seat;
  });
}

void Seats::start_session(Peer& peer, const link::Ticket& ticket, sim::SessionId id,
                          std::string profile) {
  const bool watches = ticket.is_spectator;
  if (watches && spectator_count_ == spectators_.size()) spectators_.emplace_back();
  std::vector<Session>& sessions = watches ? spectators_ : sessions_;
  const auto session = std::ranges::find(sessions, 0, &Session::id);
  *session = {.id = id,
              .is_spectator = watches,
              .name = ticket.name.empty()
                          ? fmt::format("{}-{}", watches ? "spectator" : "player", id)
                          : ticket.name,
              .profile = std::move(profile),
              .player = ticket.player,
              .peer = &peer,
              .link = {.transport = peer.transport}};
  ++(watches ? spectator_count_ : taken_);
  peer.seat =
      static_cast<Seat>((watches ? layout_.first_spectator : 0) + (session - sessions.begin()));
  spdlog::info("session {} {} room {:?} as {:?}", id, watches ? "watches" : "joined", room_name_,
               session->name);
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
  Session& session = (*this)[seat];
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
  Session& session = (*this)[seat];
  std::exchange(session.peer, nullptr)->room = nullptr;
  session.kept_until = kept_until;
  spdlog::info("session {} lost its connection, and its seat is kept: {}", session.id, why);
}

void Seats::end_session(Seat seat, std::string_view why) {
  const Session session = std::exchange((*this)[seat], {});
  if (session.peer != nullptr) session.peer->room = nullptr;
  if (session.is_spectator) {
    --spectator_count_;
  } else {
    --(session.is_bot ? bots_ : taken_);
  }
  spdlog::log(session.is_local ? spdlog::level::debug : spdlog::level::info,
              "session {} left room {:?}: {}", session.id, room_name_, why);
}

}  // namespace volley::host
