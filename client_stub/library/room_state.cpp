#include "client_stub/library/room_state.hpp"

#include "protocol/link/ticket.hpp"
#include "protocol/motion/limits.hpp"
#include "protocol/schema/messages_generated.h"

namespace volley::client {

bool RoomState::take(const fb::ServerMessage& message, link::Time now,
                     std::vector<Message>& messages) {
  if (const fb::GameMessage* said = message.body_as_GameMessage())
    return note({Message::Kind::game, said->name()->str(), said->value()->str()}, messages);
  if (const fb::ValueSet* set = message.body_as_ValueSet())
    return note({Message::Kind::value, set->name()->str(), set->value()->str()}, messages);
  if (const fb::MatchEnded* ended = message.body_as_MatchEnded())
    return note({Message::Kind::result, {}, ended->result()->str()}, messages);

  // Paused and Resumed have about the same latency, so the time between them is the pause's length.
  if (message.body_as_Paused() != nullptr) {
    paused_at_ = paused_at_.value_or(now);
  } else if (message.body_as_Resumed() != nullptr) {
    time_paused_ += now - std::exchange(paused_at_, std::nullopt).value_or(now);
  } else if (const fb::Draining* draining = message.body_as_Draining()) {
    drain_seconds_ = draining->seconds();
  } else if (const fb::PoolReading* pool = message.body_as_PoolReading()) {
    pool_ = {pool->active(),   pool->parked(),  pool->hard_cap(),
             pool->soft_cap(), pool->created(), pool->refused()};
  }
  return true;
}

bool RoomState::note(Message message, std::vector<Message>& messages) {
  if (!link::is_label(message.name)) return false;
  if (message.kind == Message::Kind::result) result_ = message.value;
  if (message.kind == Message::Kind::value) {
    values_[message.name] = message.value;
    if (message.value == "null") values_.erase(message.name);
  }
  messages.push_back(std::move(message));
  return values_.size() <= max_values;
}

}  // namespace volley::client
