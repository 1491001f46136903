#include "client_stub/library/hunter.hpp"

namespace volley::client {

void Hunter::play(Session& session) {
  for (const Message& message : session.messages()) {
    if (message.kind != Message::Kind::game) continue;
    if (const auto answer = strategy_.answer(message.name, message.value))
      std::ignore = session.send("choose", *answer);
  }
  const Client* client = session.client();
  if (client == nullptr) return;
  const Replica& replica = *client->replica();
  const Definitions& game = replica.game();
  const Prediction& prediction = client->local_player()->prediction();
  const Tick now = prediction.tick();
  if (last_decision_ &&
      std::abs(now - *last_decision_) < game.tick_rate / hunting::decisions_per_second)
    return;
  last_decision_ = now;

  const Screen screen = client->local_player()->screen();
  strategy_.begin({.position = game.arena.snap(screen.own().position),
                   .radius = prediction.radius(),
                   .speed = prediction.own().speed.of_speed(prediction.player_class().gait.speed),
                   .side = replica.allegiance_of(game.own_seat).side},
                  game.tick_rate);
  look_around(replica, screen);
  session.set_intent(
      strategy_.decide(replica.obstacles_at(now), now, game.weapons, prediction.own().arms));
}

void Hunter::look_around(const Replica& replica, const Screen& screen) {
  const Definitions& game = replica.game();
  const Allegiance own = replica.allegiance_of(game.own_seat);
  const Obstacles& obstacles = replica.obstacles_at(screen.own_time().tick + 1);
  screen.for_each_bullet([&](const Bullet& bullet) {
    if (replica.allegiance_of(bullet.seat).team != own.team)
      strategy_.note_threat(bullet.position, polar(bullet.motion->speed, bullet.angle),
                            bullet.motion->radius);
  });
  screen.for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (kind.is_picked_up) {
      strategy_.note_objective(obstacles, entity.position);
    } else if (own.is_foe_of(replica.allegiance_of(entity.id, entity.kind))) {
      if (entity.health > 0) strategy_.note_foe(obstacles, entity.position);
      strategy_.note_chaser(entity.position, kind.radius, game.classes[0].gait.speed);
    }
  });
  screen.for_each_player([&](const Player& player, Stance stance) {
    const bool is_foe = own.is_foe_of(replica.allegiance_of(player.pose.seat));
    if (is_foe && player.vitals.health > 0) {
      const std::int32_t lag = screen.own_time().tick - screen.player_time().tick;
      strategy_.note_foe(
          obstacles, game.arena.snap(stance.position + player.pose.step * std::min(2 * lag, 60)));
    } else if (!is_foe && player.vitals.health == 0) {
      strategy_.note_objective(obstacles, stance.position);
    }
  });
}

}  // namespace volley::client
