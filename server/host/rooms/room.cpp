#include "server/host/rooms/room.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {

Room::Room(std::string name, RoomSetup setup)
    : name_(std::move(name)),
      setup_(std::move(setup)),
      sessions_(std::min(game().max_players, setup_.max_players.value_or(max_seats))) {
  input_.intents.reserve(sessions_.size());
  start_match();
}

void Room::start_match() {
  coverage_.reset();
  match_ = std::make_unique<script::Match>(setup_.game, setup_.seed, setup_.settings);
  coverage_ = std::make_unique<Coverage>(world(), game().network);
  world().lists_damage = !setup_.storage.replays.empty();
  if (setup_.storage.disk_writer != nullptr)
    recorder_ = std::make_unique<replay::Recorder>(setup_.storage, name_, game(), setup_.seed,
                                                   setup_.settings);
}

bool Room::restart(std::shared_ptr<const content::Game> game) {
  const std::size_t seats = std::min(game->max_players, setup_.max_players.value_or(max_seats));
  const auto lost_seats = std::span(sessions_).subspan(std::min(seats, sessions_.size()));
  if (is_over() ||
      std::ranges::any_of(lost_seats, [](const Session& session) { return session.id != 0; }))
    return false;

  keep_counts_of_world();
  sessions_.resize(seats);
  setup_.game = std::move(game);
  start_match();
  input_ = {};
  for (std::size_t seat = 0; seat < seats; ++seat) {
    Session& session = sessions_[seat];
    if (!session.joined) continue;
    session.joined = world().tick + 1;
    session.mail.clear();
    session.mail_bytes = 0;
    input_.joins.push_back({static_cast<Seat>(seat), session.id, true, session.name});
  }
  welcome_again();
  return true;
}

// Each client loads the new definitions as it did the first, and gets no snapshot until it has.
void Room::welcome_again() {
  input_.deferrals.clear();
  for (const Session& session : sessions_) {
    if (session.peer == nullptr || !session.caller) continue;
    Peer& peer = *session.peer;
    peer.play.reset();
    peer.phase = Peer::Phase::loading;
    peer.phase_began = now_;
    peer.send_message(messages_.welcome(world().game, game().network, name_, peer.seat));
  }
}

std::optional<Seat> Room::seat_of(const std::string& player) const {
  const auto session = std::ranges::find(sessions_, player, &Session::player);
  if (session == sessions_.end()) return std::nullopt;
  return static_cast<Seat>(session - sessions_.begin());
}

void Room::seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id) {
  const auto session = std::ranges::find(sessions_, 0, &Session::id);
  *session = {.id = id,
              .name = ticket.name.empty() ? "player-" + std::to_string(id) : ticket.name,
              .player = ticket.player,
              .peer = &peer};
  ++session_count_;
  peer.room = this;
  peer.seat = static_cast<Seat>(session - sessions_.begin());
  spdlog::info("session {} joined room {:?} as {:?}", id, name_, session->name);
}

void Room::greet(Peer& peer, Seat seat, Peer::Caller caller) {
  Session& session = sessions_[seat];
  const std::optional<Peer::Caller> last = session.caller;
  const bool is_next_try = last && caller.id == last->id && caller.attempt > last->attempt;
  if (caller.attempt > 0 && !is_next_try) {
    peer.close(last ? fb::Farewell::Replaced : fb::Farewell::SeatLost);
    return;
  }

  if (session.peer != &peer) {
    if (Peer* old = std::exchange(session.peer, &peer)) {
      old->close(fb::Farewell::Replaced);
      old->room = nullptr;
    }
    peer.room = this;
    peer.seat = seat;
    ++session.link.reconnections;
    if (session.joined && std::ranges::count(input_.reconnections, seat) == 0)
      input_.reconnections.push_back(seat);
    spdlog::info("session {} has a new connection", session.id);
  }
  session.caller = caller;
  peer.send_message(messages_.welcome(world().game, game().network, name_, seat));
}

void Room::start(Peer& peer) {
  Session& session = sessions_[peer.seat];
  if (is_over() && !session.joined) {
    send_away(peer.seat, farewell_);
    return;
  }
  coverage_->replicator.subscribe(peer.seat, !session.joined);
  if (!session.joined) {
    session.joined = world().tick + 1;
    input_.joins.push_back(
        {.seat = peer.seat, .session = session.id, .is_protected = true, .name = session.name});
    broadcast(messages_.joined(world().tick + 1, peer.seat, session.name));
  }
  peer.play.emplace(Peer::Play{.subscriber = replication::Subscriber(game().network, peer.seat),
                               .intents = IntentQueue(world().tick, world().game.tick_rate)});
  catch_up(peer);
}

void Room::unseat(Peer& peer, std::string_view why) {
  peer.room = nullptr;
  end_session(peer.seat, why);
}

void Room::keep_seat(Peer& peer, std::string_view why) {
  Session& session = sessions_[peer.seat];
  if (!session.joined || game().network.grace_ticks == 0 || is_over()) {
    unseat(peer, why);
    return;
  }
  peer.room = nullptr;
  session.peer = nullptr;
  session.kept_until = age_ticks_ + game().network.grace_ticks;
  spdlog::info("session {} lost its connection, and its seat is kept: {}", session.id, why);
}

void Room::end_session(Seat seat, std::string_view why) {
  const Session session = std::exchange(sessions_[seat], {});
  --session_count_;
  spdlog::info("session {} left room {:?}: {}", session.id, name_, why);
  if (!session.joined) return;

  // Leaves are applied before joins, so a join that is still waiting has to be taken back.
  const auto is_theirs = [&](const auto& waiting) { return waiting.seat == seat; };
  std::erase_if(input_.messages, is_theirs);
  std::erase(input_.reconnections, seat);
  if (std::erase_if(input_.joins, is_theirs) == 0) input_.leaves.push_back(seat);
  broadcast(messages_.left(world().tick + 1, seat));
}

void Room::send_away(Seat seat, fb::Farewell reason) {
  if (Peer* peer = sessions_[seat].peer) {
    peer->close(reason);
    peer->room = nullptr;
  }
  end_session(seat, fb::EnumNameFarewell(reason));
}

bool Room::kick(sim::SessionId id) {
  const auto session = std::ranges::find(sessions_, id, &Session::id);
  if (id == 0 || session == sessions_.end()) return false;
  send_away(static_cast<Seat>(session - sessions_.begin()), fb::Farewell::Kicked);
  return true;
}

void Room::close(fb::Farewell reason) {
  farewell_ = reason;
  closes_at_ = age_ticks_;
  wind_down();
}

// A farewell carries no messages, so each client is first given time to get the last ones.
void Room::wind_down() {
  for (std::size_t seat = 0; seat < sessions_.size(); ++seat) {
    const Peer* peer = sessions_[seat].peer;
    const bool is_owed =
        peer != nullptr && (!peer->play || !peer->channel.outgoing.all_delivered());
    if (sessions_[seat].id != 0 && (!is_owed || age_ticks_ >= closes_at_))
      send_away(static_cast<Seat>(seat), farewell_);
  }
}

void Room::gather_intents() {
  for (std::size_t at = 0; at < sessions_.size(); ++at) {
    const auto seat = static_cast<Seat>(at);
    const Session& session = sessions_[seat];
    if (!session.joined) continue;
    if (session.peer == nullptr && age_ticks_ >= session.kept_until) {
      end_session(seat, "did not come back in time");
    } else if (!world().is_paused) {
      const bool plays = session.peer != nullptr && session.peer->play;
      input_.intents.push_back({seat, plays ? session.peer->play->intents.advance() : Intent{}});
    }
  }
}

void Room::prefetch() const {
  pool::prefetch(sessions_.data(), std::span(sessions_).size_bytes());
  pool::prefetch(*coverage_);
  pool::prefetch(world());
  for (const Session& session : sessions_) {
    if (session.peer != nullptr) session.peer->prefetch();
  }
}

void Room::tick(link::Time now) {
  now_ = now;
  ++age_ticks_;
  if (is_over()) {
    wind_down();
    return;
  }
  prefetch();
  const bool was_paused = world().is_paused;
  gather_intents();
  match_->step(input_);
  if (recorder_) recorder_->record(input_, *match_);
  input_.clear();
  if (!was_paused) coverage_->replicator.note_events();
  relay_news(was_paused);

  if (!match_->is_changing_level()) return;
  keep_counts_of_world();
  coverage_.reset();
  match_->change_level();
  coverage_ = std::make_unique<Coverage>(world(), game().network);
  welcome_again();
}

void Room::send_snapshots(replication::PacketWriter& writer, link::Server& link, link::Time now) {
  for_each_playing([&](Session& /*session*/, Peer& peer, Peer::Play& play) {
    coverage_->replicator.settle(play.subscriber, peer.channel);
  });
  coverage_->replicator.build_send_list(writer.send_list());
  writer.compose(world(), coverage_->codec);
  for_each_playing([&](Session& session, Peer& peer, Peer::Play& play) {
    for (const link::Bytes payload :
         writer.snapshot(play.subscriber, peer.channel, play.intents.take_report(), now)) {
      link.send(peer.client, payload);
      session.link.sent_bytes += payload.size();
    }
    session.link.deferred_records += std::exchange(play.subscriber.deferred_records, 0);
    if (coverage_->replicator.left_behind()[peer.seat]) peer.close(fb::Farewell::TooSlow);
  });

  coverage_->replicator.close(writer.send_list(), input_.deferrals);
}

}  // namespace volley::host
