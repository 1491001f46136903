#include "server/host/rooms/message_relay.hpp"

#include <boost/json/serialize.hpp>

#include "server/script/json.hpp"

namespace volley::host {
namespace {

constexpr int messages_per_second = 10;
constexpr std::string_view failure_value = "volley:error";
constexpr int message_burst = 50;
constexpr int pool_readings_per_second = 5;
// A full outbox and the published values together fit into `Peer::max_queued_bytes`.
constexpr std::size_t max_outbox_bytes = 512 << 10;

void send_or_hold(Session& session, link::Bytes message) {
  Session::Outbox& outbox = session.outbox;
  const bool is_present = session.joined || session.is_spectator;
  if (session.is_playing()) {
    session.peer->send_message(message);
  } else if (is_present && !session.is_local && outbox.bytes + message.size() <= max_outbox_bytes) {
    outbox.messages.emplace_back(message.begin(), message.end());
    outbox.bytes += message.size();
  } else if (is_present && session.peer != nullptr) {
    // A client may miss messages only by losing its connection, so that it knows.
    session.peer->close(fb::Farewell::TooSlow);
    outbox = {};
  }
}

}  // namespace

const fb::GameMessage* MessageRelay::accept(Peer& peer, const fb::ClientMessage& message,
                                            std::int64_t age_ticks) const {
  const int cost_ticks = tick_rate() / messages_per_second;
  peer.message_bucket_empty_at = std::max(peer.message_bucket_empty_at, age_ticks) + cost_ticks;
  if (peer.message_bucket_empty_at - age_ticks > std::int64_t{message_burst} * cost_ticks) {
    peer.close(fb::Farewell::TooTalkative);
    return nullptr;
  }
  const fb::GameMessage* for_rules = message.body_as_GameMessage();
  if (for_rules != nullptr &&
      (!link::is_label(for_rules->name()->str()) || !script::is_json(for_rules->value()->str()))) {
    peer.close(fb::Farewell::ProtocolError);
    return nullptr;
  }
  return for_rules;
}

void MessageRelay::send_welcome(Peer& peer) {
  peer.send_message(writer_.welcome(world().game, runner_.game().network, room_name_, peer.seat));
}

void MessageRelay::send_room_state(Peer& peer, std::int64_t age_ticks) {
  seats_.for_each([&](Seat seat, const Session& other) {
    if (other.joined)
      peer.send_message(writer_.joined(*other.joined, seat, other.name, other.is_bot));
  });
  const script::RulesOutput& output = runner_.match().output();
  for (const auto& [name, value] : output.values) peer.send_message(writer_.value_set(name, value));
  if (!failure_.empty()) peer.send_message(writer_.value_set(failure_value, failure_));
  const Session::Outbox outbox = std::exchange(seats_[peer.seat].outbox, {});
  for (const auto& message : outbox.messages) peer.send_message(message);

  if (world().is_paused) peer.send_message(writer_.paused(world().tick));
  if (output.result && has_sent_result_) peer.send_message(writer_.match_ended(*output.result));
  if (drain_ends_at_) {
    const std::int64_t ticks = std::max<std::int64_t>(*drain_ends_at_ - age_ticks, 0);
    peer.send_message(writer_.draining(static_cast<std::uint32_t>(ticks / tick_rate())));
  }
}

void MessageRelay::send_joined(Seat seat, Tick tick) {
  broadcast(writer_.joined(tick, seat, seats_[seat].name, seats_[seat].is_bot));
}

void MessageRelay::send_left(Seat seat, Tick tick) { broadcast(writer_.left(tick, seat)); }

void MessageRelay::send_failure(bool was_paused) {
  const script::RulesOutput& output = runner_.match().output();
  if (!was_paused) broadcast(writer_.paused(world().tick));
  // A client takes no more values than a game may have.
  if (!output.failure || output.values.size() == max_values) return;
  failure_ = boost::json::serialize(
      boost::json::string(output.failure->substr(0, output.failure->find('\n'))));
  broadcast(writer_.value_set(failure_value, failure_));
}

void MessageRelay::send_drain_warning(std::uint32_t seconds, std::int64_t age_ticks) {
  drain_ends_at_ = age_ticks + std::int64_t{seconds} * tick_rate();
  broadcast(writer_.draining(seconds));
}

void MessageRelay::send_step_output(bool was_paused, std::int64_t age_ticks) {
  if (!was_paused) {
    for (const sim::PlayerKilled& kill : world().events.kills)
      broadcast(writer_.killed(world().tick, kill));
  }
  queue_messages();
  send_waiting();
  if (world().is_paused != was_paused)
    broadcast(was_paused ? writer_.resumed() : writer_.paused(world().tick));
  if (age_ticks % (tick_rate() / pool_readings_per_second) == 0) send_pool_readings();
}

void MessageRelay::queue_messages() {
  for (const script::RulesOutput::Message& message : runner_.match().output().messages)
    waiting_.push({message, message.to ? seats_[*message.to].id : 0});
}

bool MessageRelay::send_last_messages() {
  send_waiting();
  const std::optional<std::string>& result = runner_.match().output().result;
  if (!waiting_.empty()) return false;
  if (result && !has_sent_result_) broadcast(writer_.match_ended(*result));
  has_sent_result_ = true;
  return true;
}

// The player who is least behind sets the pace, so that none can hold up the others' messages.
void MessageRelay::send_waiting() {
  if (waiting_.empty()) return;
  std::optional<std::size_t> least_backlog;
  seats_.for_each_playing([&](Session& session, Peer& peer, Peer::Play& /*play*/) {
    if (session.is_spectator) return;
    least_backlog =
        std::min(least_backlog.value_or(SIZE_MAX), peer.channel.outgoing.queued_bytes());
  });
  waiting_.release(least_backlog.value_or(0), [this](const MessageQueue::Entry& entry) {
    const auto& [is_value, to, name, value] = entry.message;
    if (is_value) {
      broadcast(writer_.value_set(name, value));
    } else if (const link::Bytes message = writer_.said(name, value); !to) {
      seats_.for_each([&](Seat /*seat*/, Session& session) { send_or_hold(session, message); });
    } else if (seats_[*to].id == entry.session) {
      send_or_hold(seats_[*to], message);
    }
  });
}

void MessageRelay::broadcast(link::Bytes message) {
  seats_.for_each_playing(
      [&](Session& /*session*/, Peer& peer, Peer::Play& /*play*/) { peer.send_message(message); });
}

void MessageRelay::send_pool_readings() {
  seats_.for_each_playing([&](Session& session, Peer& peer, Peer::Play& /*play*/) {
    if (peer.watches_pool && !session.is_spectator)
      peer.send_message(
          writer_.pool_reading(world().pools[world().player(peer.seat)->pool]->bullets));
  });
}

}  // namespace volley::host
