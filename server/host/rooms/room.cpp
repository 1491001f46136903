#include "server/host/rooms/room.hpp"

#include <spdlog/spdlog.h>

namespace volley::host {
namespace {

// For the last messages of a match: with no progress, and in all.
constexpr link::Duration delivery_patience = std::chrono::seconds(3);
constexpr link::Duration max_delivery_time = std::chrono::seconds(60);
// A client notices a lost connection within this, and then tries for the game's grace period.
constexpr link::Duration time_to_notice_loss = std::chrono::seconds(10);

// Returns what the `closing` event is given.
std::string_view closing_reason(fb::Farewell reason) {
  if (reason == fb::Farewell::None) return "empty";
  return reason == fb::Farewell::ShuttingDown ? "shutdown" : "closed";
}

}  // namespace

Room::Room(std::string name, RoomSetup setup)
    : name_(std::move(name)),
      runner_(name_, std::move(setup)),
      seats_(name_, runner_.seat_layout(game())),
      relay_(name_, seats_, runner_),
      bots_(seats_, runner_, relay_) {
  enter_world();
}

void Room::tick(link::Time now) {
  now_ = now;
  ++age_ticks_;
  if (is_over()) {
    dismiss_finished_sessions();
    return;
  }

  prefetch();
  const bool was_paused = world().is_paused;
  gather_input();
  if (is_paused_by_failure_) {
    runner_.step_without_rules();
    return;
  }
  runner_.step();
  script_time_ += match().output().script_time;
  if (!was_paused) snapshots_->note_events();
  const bool has_result = match().output().result.has_value();
  if (has_failed() && !has_result) {
    handle_failure(was_paused);
    return;
  }
  relay_.send_step_output(was_paused, age_ticks_);
  follow_kicks();
  if (has_result) {
    run_closing_step("finished");
    begin_dismissing(fb::Farewell::MatchOver);
    return;
  }
  if (match().is_changing_level()) change_level();
  bots_.play(!is_tentative());
}

void Room::follow_kicks() {
  const auto& kicks = match().output().requests.kicks;
  for (const auto& [seat, reason] : kicks) kick(seat, reason);
  if (first_player_ == FirstPlayer::admitted) return;
  if (!kicks.empty()) first_player_ = FirstPlayer::turned_away;
  seats_.for_each([this](Seat /*seat*/, const Session& session) {
    if (session.joined && !session.is_bot) first_player_ = FirstPlayer::admitted;
  });
}

void Room::handle_failure(bool was_paused) {
  relay_.forget_waiting();
  is_paused_by_failure_ = runner_.pauses_on_failure();
  if (is_paused_by_failure_) {
    relay_.send_failure(was_paused);
  } else {
    begin_dismissing(fb::Farewell::RulesFailed);
  }
}

void Room::prefetch() const {
  seats_.prefetch_sessions();
  pool::prefetch(*snapshots_);
  pool::prefetch(world());
  seats_.prefetch_peers();
}

// Queues an intent for each player, or a leave for one whose grace period has run out.
void Room::gather_input() {
  seats_.for_each([&](Seat seat, const Session& session) {
    if (!session.joined || session.is_local) return;
    if (session.peer == nullptr && age_ticks_ >= session.kept_until) {
      end_session(seat, "did not come back in time");
    } else if (!world().is_paused) {
      const bool is_playing = session.peer != nullptr && session.peer->play;
      runner_.add_intent(seat, is_playing ? session.peer->play->intents.advance() : Intent{});
    }
  });
}

void Room::change_level() {
  leave_world();
  runner_.change_level();
  enter_world();
}

bool Room::restart(std::shared_ptr<const content::Game> game) {
  const SeatLayout layout = runner_.seat_layout(*game);
  if (is_over() || !seats_.can_resize(layout)) return false;

  leave_world();
  bots_.remove_all();
  is_paused_by_failure_ = has_given_failure_ = false;
  seats_.resize(layout);
  runner_.restart(std::move(game));
  relay_.forget_waiting();
  seats_.for_each([&](Seat seat, Session& session) {
    session.outbox = {};
    if (session.joined) session.joined = runner_.add_join(session.join_at(seat));
  });
  enter_world();
  return true;
}

void Room::leave_world() {
  figures_.carry_over(world(), seats_);
  snapshots_.reset();
}

// Each client loads the new definitions as it did the first, and gets no snapshot until it has.
void Room::enter_world() {
  snapshots_ = std::make_unique<SnapshotSender>(world(), game().network);
  seats_.for_each([&](Seat /*seat*/, const Session& session) {
    if (session.peer == nullptr || !session.caller) return;
    session.peer->play.reset();
    session.peer->enter(Peer::Phase::loading, now_);
    if (can_play(*session.peer)) relay_.send_welcome(*session.peer);
  });
}

bool Room::can_play(Peer& peer) const {
  const bool is_too_old =
      peer.version < (peer.ticket.is_spectator ? 2 : game().network.least_version);
  if (is_too_old) peer.close(fb::Farewell::WrongVersion);
  return !is_too_old;
}

void Room::seat(Peer& peer, const link::Ticket& ticket, sim::SessionId id, std::string profile) {
  if (!ticket.is_spectator) bots_.make_way();
  seats_.start_session(peer, ticket, id, std::move(profile));
  peer.room = this;
}

void Room::on_hello(Peer& peer, Seat seat, Peer::Caller caller) {
  Session& session = seats_[seat];
  if (!can_play(peer)) return;
  if (session.is_stale(caller)) {
    peer.close(session.caller ? fb::Farewell::Replaced : fb::Farewell::SeatLost);
    return;
  }
  if (session.peer != &peer) {
    seats_.reconnect(seat, peer);
    peer.room = this;
    if (session.joined) runner_.add_reconnection(seat);
  }
  session.caller = caller;
  relay_.send_welcome(peer);
}

bool Room::is_about_to_join(const Peer& peer) const {
  return !peer.ticket.is_spectator && !seats_[peer.seat].joined;
}

void Room::start_playing(Peer& peer, std::string_view newer_profile) {
  Session& session = seats_[peer.seat];
  if (is_over() && is_about_to_join(peer)) {
    dismiss(peer.seat, farewell_);
    return;
  }
  snapshots_->subscribe(peer.seat, !session.joined);
  if (is_about_to_join(peer)) {
    if (!newer_profile.empty()) session.profile = newer_profile;
    const Tick joined = runner_.add_join(session.join_at(peer.seat));
    session.joined = joined;
    relay_.send_joined(peer.seat, joined);
  }
  peer.play.emplace(Peer::Play{.subscriber = replication::Subscriber(game().network, peer.seat),
                               .intents = IntentQueue(world().tick, game().tick_rate)});
  relay_.send_room_state(peer, age_ticks_);
}

void Room::on_message(Peer& peer, const fb::ClientMessage& message) {
  const fb::GameMessage* for_rules = relay_.accept(peer, message, age_ticks_);
  if (for_rules != nullptr && game().scripts && seats_[peer.seat].joined && !is_over())
    runner_.add_message({peer.seat, for_rules->name()->str(), for_rules->value()->str()});
}

void Room::keep_seat(Peer& peer, std::string_view why) {
  const std::int32_t grace_ticks = game().network.grace_ticks;
  if (seats_[peer.seat].joined && grace_ticks != 0 && !is_over()) {
    seats_.disconnect(peer.seat, age_ticks_ + grace_ticks, why);
  } else {
    end_session(peer.seat, why);
  }
}

bool Room::kick(sim::SessionId id) {
  const std::optional<Seat> seat = seats_.of_session(id);
  if (seat) kick(*seat, {});
  return seat.has_value();
}

void Room::kick(Seat seat, const std::string& reason) {
  const Session& session = seats_[seat];
  if (session.peer != nullptr) session.peer->farewell_reason = reason;
  if (!session.is_local) runner_.note_kick(session.player);
  dismiss(seat, fb::Farewell::Kicked);
}

void Room::close(fb::Farewell reason) {
  if (is_over()) return;
  run_closing_step(closing_reason(reason));
  begin_dismissing(reason == fb::Farewell::None ? fb::Farewell::RoomClosed : reason);
}

void Room::run_closing_step(std::string_view reason) {
  if (is_tentative() || match().has_ended()) return;
  runner_.close(reason);
  relay_.queue_messages();
  has_last_words_ = !match().output().messages.empty();
}

void Room::begin_dismissing(fb::Farewell reason) {
  farewell_ = reason;
  ended_at_ = now_;
  const link::Duration grace =
      link::Duration(std::chrono::seconds(1)) / game().tick_rate * game().network.grace_ticks;
  EndedMatch& ending =
      ending_.emplace(EndedMatch{.room = name_,
                                 .farewell = reason,
                                 .result = match().output().result,
                                 .kept_until = now_ + time_to_notice_loss + grace});
  seats_.for_each([&](Seat /*seat*/, const Session& session) {
    if (session.joined && !session.is_local) ending.players.push_back(session.player);
    if (session.peer != nullptr) session.peer->waiting_since = now_;
  });
  dismiss_finished_sessions();
}

// A farewell carries no messages, so each client first gets time to receive the rules' last.
void Room::dismiss_finished_sessions() {
  const bool has_sent_all = relay_.send_last_messages();
  has_last_words_ = has_last_words_ || !has_sent_all || match().output().result;
  seats_.for_each([&](Seat seat, const Session& session) {
    Peer* peer = session.peer;
    if (session.id == 0) return;
    const bool is_behind =
        has_last_words_ && peer != nullptr &&
        (!has_sent_all || !peer->play || !peer->channel.outgoing.all_delivered());
    const link::Time latest =
        ended_at_ + (session.is_spectator ? delivery_patience : max_delivery_time);
    if (is_behind && now_ < latest && !peer->has_stalled(now_, delivery_patience)) return;
    // That farewell has the client come back, and it is then told the result.
    const bool lacks_result =
        is_behind && match().output().result && farewell_ != fb::Farewell::ShuttingDown;
    dismiss(seat, lacks_result ? fb::Farewell::TooSlow : farewell_);
  });
}

void Room::abandon() noexcept {
  snapshots_.reset();
  seats_.for_each([&](Seat seat, const Session& session) {
    if (session.peer != nullptr) session.peer->close(fb::Farewell::ServerFull);
    if (session.id != 0) seats_.end_session(seat, "out of memory");
  });
  try {
    runner_.keep_output();
  } catch (const std::bad_alloc&) {
    spdlog::critical("room {:?} has lost its last reports or its result, for lack of memory",
                     name_);
  }
}

// Ends a session from the server's side, and tells its client why.
void Room::dismiss(Seat seat, fb::Farewell reason) {
  if (Peer* peer = seats_[seat].peer) peer->close(reason);
  end_session(seat, fb::EnumNameFarewell(reason));
}

void Room::end_session(Seat seat, std::string_view why) {
  const bool had_joined = seats_[seat].joined.has_value();
  seats_.end_session(seat, why);
  // Once the room is over, each such word would keep the others waiting for another round trip.
  if (had_joined && !is_over()) relay_.send_left(seat, runner_.add_leave(seat));
}

}  // namespace volley::host
