#include "client_stub/library/hunter.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/motion/path.hpp"

namespace volley::client {
namespace {

constexpr int decisions_per_second = 15;
constexpr int headings = 12;
constexpr Fixed alert_range = Fixed::units(320);
constexpr Fixed fighting_range = Fixed::units(240);
constexpr Fixed firing_range = Fixed::units(700);
constexpr Fixed objective_range = Fixed::units(600);
constexpr Fixed safety_margin = Fixed::units(10);
// In units of distance from the goal.
constexpr double cost_of_a_hit = 400;

// Counts the items of a JSON array of strings.
std::ptrdiff_t count_strings(std::string_view json) {
  std::ptrdiff_t quotes = 0;
  for (std::size_t at = 0; at < json.size(); at += json[at] == '\\' ? 2 : 1) {
    if (json[at] == '"') ++quotes;
  }
  return quotes / 2;
}

}  // namespace

void Hunter::play(Session& session) {
  answer(session);
  const Client* client = session.client();
  if (client == nullptr) return;
  const Tick now = client->local_player()->prediction().tick();
  const int interval = client->replica()->game().tick_rate / decisions_per_second;
  if (last_decision_ && std::abs(now - *last_decision_) < interval) return;
  last_decision_ = now;
  decide(*client);
  session.set_intent(intent_);
}

void Hunter::answer(Session& session) {
  for (const Message& message : session.messages()) {
    const std::ptrdiff_t options = message.name == "choose" ? count_strings(message.value) : 0;
    if (message.kind == Message::Kind::game && options > 0)
      std::ignore = session.send("choose", std::to_string(random_() % options + 1));
  }
}

void Hunter::look_around(const Replica& replica, const Screen& screen) {
  const Definitions& game = replica.game();
  const Allegiance own = replica.allegiance_of(game.own_seat);
  const Obstacles& obstacles = replica.obstacles_at(screen.own_time().tick + 1);
  own_ = game.arena.snap(screen.own().position);
  threats_.clear();
  foe_ = objective_ = hidden_ = std::nullopt;

  const auto note_threat = [&](Vec position, Vec velocity, Fixed radius) {
    if (is_within(position - own_, alert_range + radius))
      threats_.push_back({position, velocity, radius + radius_ + safety_margin});
  };
  screen.for_each_bullet([&](const Bullet& bullet) {
    if (replica.allegiance_of(bullet.seat).team != own.team)
      note_threat(bullet.position, polar(bullet.motion->speed, bullet.angle),
                  bullet.motion->radius);
  });
  screen.for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (kind.is_picked_up) {
      note_objective(obstacles, entity.position);
    } else if (own.is_foe_of(replica.allegiance_of(entity.id, entity.kind))) {
      if (entity.health > 0) note_foe(obstacles, own.side, entity.position);
      // An enemy is shown in the past, and has probably been approaching since.
      note_threat(entity.position, limited(own_ - entity.position, game.classes[0].gait.speed / 2),
                  kind.radius + radius_);
    }
  });
  screen.for_each_player([&](const Player& player, Stance stance) {
    const bool is_foe = own.is_foe_of(replica.allegiance_of(player.pose.seat));
    if (is_foe && player.vitals.health > 0) {
      const std::int32_t lag = screen.own_time().tick - screen.player_time().tick;
      note_foe(obstacles, own.side,
               game.arena.snap(stance.position + player.pose.step * std::min(2 * lag, 60)));
    } else if (!is_foe && player.vitals.health == 0) {
      note_objective(obstacles, stance.position);
    }
  });
}

void Hunter::note_foe(const Obstacles& obstacles, Side side, Vec position) {
  if (!is_within(position - own_, foe_ ? length_of(*foe_ - own_) : firing_range * 4)) return;
  if (obstacles.can_see(own_, position, side)) {
    foe_ = position;
  } else if (!hidden_ || is_within(position - own_, length_of(*hidden_ - own_))) {
    hidden_ = position;
  }
}

void Hunter::note_objective(const Obstacles& obstacles, Vec position) {
  if (is_within(position - own_, objective_ ? length_of(*objective_ - own_) : objective_range) &&
      obstacles.is_walkable(own_, position, {})) {
    objective_ = position;
  } else if (!hidden_ || is_within(position - own_, length_of(*hidden_ - own_))) {
    hidden_ = position;
  }
}

Vec Hunter::choose_goal(const Definitions& game, Tick now) {
  const std::int32_t patience = 3 * game.tick_rate;
  if (!wandering_since_ || std::abs(now - *wandering_since_) > patience) {
    const auto anywhere = [&](Fixed side) {
      return Fixed{static_cast<std::int32_t>(random_() % side.raw)};
    };
    wander_to_ = {anywhere(game.arena.size().x), anywhere(game.arena.size().y)};
    wandering_since_ = now;
    // The bot sometimes ignores its objective, which may be a pickup that it cannot take.
    is_collecting_ = random_() % 3 != 0;
  }
  if (objective_ && is_collecting_) return *objective_;
  if (foe_) return *foe_ + polar(fighting_range, direction_of(own_ - *foe_) + Angle::degrees(25));
  return is_collecting_ ? hidden_.value_or(wander_to_) : wander_to_;
}

Vec Hunter::next_corner(const Obstacles& obstacles, Vec goal, Tick now, int tick_rate) {
  if (foe_ || obstacles.is_walkable(own_, goal, radius_)) return goal;
  if (!planned_at_ || std::abs(now - *planned_at_) > tick_rate) {
    planned_at_ = now;
    const Vec size = obstacles.arena().size();
    path_ = find_path(obstacles,
                      NodeGrid::covering(size, NodeGrid::cell_for(size, Fixed::units(32)), radius_),
                      own_, goal)
                .value_or(std::vector<Vec>());
    std::ranges::reverse(path_);
  }
  while (path_.size() > 1 && (is_within(path_.back() - own_, radius_) ||
                              obstacles.is_walkable(own_, path_[path_.size() - 2], radius_)))
    path_.pop_back();
  return path_.empty() ? goal : path_.back();
}

// A weapon that is charged fires as its button is let go.
Buttons Hunter::triggers(const Definitions& game, const Arms& arms) const {
  Buttons buttons = 0;
  for (const Arm& arm : arms) {
    const Weapon& weapon = game.weapons[arm.weapon];
    const bool is_charged = weapon.handling.charge_ticks > 0 &&
                            arm.handling.charged_ticks >= weapon.handling.charge_ticks;
    if (!is_charged) buttons |= weapon.button;
    const bool is_spent = arm.handling.spent >= weapon.handling.magazine &&
                          weapon.handling.reserve == arm.handling.drawn;
    if (is_spent && !arm.handling.is_stowed && !arm.handling.holds_switch)
      buttons |= weapon.handling.switch_button;
  }
  return foe_ && is_within(*foe_ - own_, firing_range) ? buttons : Buttons{};
}

// Scores a move by how deep it goes into each threat's reach. Earlier contact counts for more.
double Hunter::danger_of(Vec stride, std::int32_t ticks) const {
  double danger = 0;
  for (const auto& [position, velocity, reach] : threats_) {
    const Vec offset = position - own_;
    const Vec closing = velocity - stride;
    const auto nearest = static_cast<std::int32_t>(std::clamp<std::int64_t>(
        -dot(offset, closing) / std::max<std::int64_t>(dot(closing, closing), 1), 2, ticks));
    const double depth = 1 - length_of(offset + closing * nearest).to_double() / reach.to_double();
    if (depth > 0) danger += (0.5 + depth) * (2.0 * ticks - nearest) / ticks;
  }
  return danger;
}

void Hunter::decide(const Client& client) {
  const Definitions& game = client.replica()->game();
  const Prediction& prediction = client.local_player()->prediction();
  radius_ = prediction.radius();
  look_around(*client.replica(), client.local_player()->screen());
  const Obstacles& obstacles = client.replica()->obstacles_at(prediction.tick());
  const Vec goal = next_corner(obstacles, choose_goal(game, prediction.tick()), prediction.tick(),
                               game.tick_rate);
  const std::int32_t ticks = game.tick_rate / 3;
  const Fixed way = std::min(
      prediction.own().speed.of_speed(prediction.player_class().gait.speed) * ticks, max_speed);

  double least_cost = HUGE_VAL;
  for (int choice = 0; choice <= headings; ++choice) {
    const Angle heading = direction_of(goal - own_) + Angle::degrees(choice * 360 / headings);
    const bool stands = choice == headings;
    const Vec end = obstacles.slide(own_, stands ? Vec{} : polar(way, heading), radius_);
    const double danger = danger_of((end - own_) / ticks, ticks);
    // The distance is measured a quarter of the way along, so that the bot does not stop short of a
    // nearby goal.
    const double cost =
        cost_of_a_hit * danger + 4 * length_of(goal - own_ - (end - own_) / 4).to_double();
    if (cost >= least_cost) continue;
    least_cost = cost;
    intent_ = {.heading = heading,
               .aim = intent_.aim,
               .throttle = stands ? std::uint8_t{0} : Intent::full_throttle,
               .buttons = danger > 1 ? dash_button : Buttons{}};
  }
  if (!foe_) return;
  intent_.aim = direction_of(*foe_ - own_);
  intent_.buttons |= triggers(game, prediction.own().arms);
}

}  // namespace volley::client
