// The reliable messages between a room and its clients.

#include <spdlog/spdlog.h>

#include "server/host/rooms/room.hpp"
#include "server/script/json.hpp"

namespace volley::host {
namespace {

constexpr int messages_per_second = 10;
constexpr int message_burst = 50;
constexpr int pool_readings_per_second = 5;
constexpr int seconds_for_the_result = 3;
// With the values, it fits into what a peer can queue.
constexpr std::size_t max_mail_bytes = 256 << 10;

}  // namespace

void Room::hear(Peer& peer, const fb::ClientMessage& message) {
  const int cost_ticks = game().tick_rate / messages_per_second;
  peer.talk_paid_at = std::max(peer.talk_paid_at, age_ticks_) + cost_ticks;
  const fb::GameMessage* said = message.body_as_GameMessage();
  if (peer.talk_paid_at - age_ticks_ > std::int64_t{message_burst} * cost_ticks) {
    peer.close(fb::Farewell::TooTalkative);
  } else if (said != nullptr &&
             (!link::is_label(said->name()->str()) || !script::is_json(said->value()->str()))) {
    peer.close(fb::Farewell::ProtocolError);
  } else if (said != nullptr && game().scripts && sessions_[peer.seat].joined && !is_over()) {
    input_.messages.push_back({peer.seat, said->name()->str(), said->value()->str()});
  }
}

void Room::warn_of_drain(std::uint32_t seconds) {
  drained_at_ = age_ticks_ + std::int64_t{seconds} * game().tick_rate;
  broadcast(messages_.draining(seconds));
}

void Room::broadcast(link::Bytes message) {
  for_each_playing(
      [&](Session& /*session*/, Peer& peer, Peer::Play& /*play*/) { peer.send_message(message); });
}

void Room::post(Session& session, link::Bytes message) {
  if (session.peer != nullptr && session.peer->play) {
    session.peer->send_message(message);
  } else if (session.joined && session.mail_bytes + message.size() <= max_mail_bytes) {
    session.mail.emplace_back(message.begin(), message.end());
    session.mail_bytes += message.size();
  } else if (session.joined && session.peer != nullptr) {
    // Only a lost connection may lose messages.
    session.peer->close(fb::Farewell::TooSlow);
    session.mail.clear();
    session.mail_bytes = 0;
  }
}

void Room::catch_up(Peer& peer) {
  for (std::size_t seat = 0; seat < sessions_.size(); ++seat) {
    const Session& other = sessions_[seat];
    if (other.joined)
      peer.send_message(messages_.joined(*other.joined, static_cast<Seat>(seat), other.name));
  }
  const script::RulesOutput& output = match_->output();
  for (const auto& [name, value] : output.values)
    peer.send_message(messages_.value_set(name, value));
  Session& session = sessions_[peer.seat];
  for (const auto& message : std::exchange(session.mail, {})) peer.send_message(message);
  session.mail_bytes = 0;

  if (world().is_paused) peer.send_message(messages_.paused(world().tick));
  if (output.result) peer.send_message(messages_.match_ended(*output.result));
  if (drained_at_) {
    const std::int64_t ticks = std::max<std::int64_t>(*drained_at_ - age_ticks_, 0);
    peer.send_message(messages_.draining(static_cast<std::uint32_t>(ticks / game().tick_rate)));
  }
}

void Room::relay_news(bool was_paused) {
  const script::RulesOutput& output = match_->output();
  for (const std::string& line : output.printed)
    spdlog::info("room {:?} printed {:?}", name_, line);
  if (output.failure) {
    spdlog::error("room {:?} ends, because its script failed: {}", name_, *output.failure);
    close(fb::Farewell::RulesFailed);
    return;
  }

  if (!was_paused) {
    for (const sim::PlayerKilled& kill : world().events.kills)
      broadcast(messages_.killed(world().tick, kill));
  }
  for (const auto& [is_value, to, name, value] : output.messages) {
    if (is_value) {
      broadcast(messages_.value_set(name, value));
    } else if (const link::Bytes message = messages_.said(name, value); to) {
      post(sessions_[*to], message);
    } else {
      for (Session& session : sessions_) post(session, message);
    }
  }
  if (world().is_paused != was_paused)
    broadcast(was_paused ? messages_.resumed() : messages_.paused(world().tick));
  if (age_ticks_ % (game().tick_rate / pool_readings_per_second) == 0) send_pool_readings();

  if (!output.result) return;
  spdlog::info("room {:?} finished with {:?}", name_, *output.result);
  broadcast(messages_.match_ended(*output.result));
  farewell_ = fb::Farewell::MatchOver;
  closes_at_ = age_ticks_ + std::int64_t{seconds_for_the_result} * game().tick_rate;
}

void Room::send_pool_readings() {
  for_each_playing([&](Session& /*session*/, Peer& peer, Peer::Play& /*play*/) {
    if (peer.watches_pool)
      peer.send_message(
          messages_.pool_reading(world().pools[world().player(peer.seat)->pool]->bullets));
  });
}

}  // namespace volley::host
