#include "client_stub/library/hunter.hpp"

#include <algorithm>
#include <cmath>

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

bool are_foes(const Replica& replica, Seat other) {
  const Seat own = replica.game().own_seat;
  return other == no_seat ||
         (other != own && (replica.game().teams.empty() || replica.players()[other].vitals.team !=
                                                               replica.players()[own].vitals.team));
}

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
  own_ = game.arena.snap(screen.own().position);
  threats_.clear();
  foe_ = objective_ = std::nullopt;
  const auto note_threat = [&](Vec position, Vec velocity, Fixed radius) {
    if (is_within(position - own_, alert_range + radius))
      threats_.push_back({position, velocity, radius + game.player.radius + safety_margin});
  };
  screen.for_each_bullet([&](const Bullet& bullet) {
    if (are_foes(replica, bullet.seat))
      note_threat(bullet.position, polar(bullet.motion->speed, bullet.angle),
                  bullet.motion->radius);
  });
  screen.for_each_entity([&](const Entity& entity) {
    const EntityKind& kind = game.entity_kinds[entity.kind];
    if (kind.is_pickup) {
      note_objective(game.arena, entity.position);
    } else {
      note_foe(game.arena, entity.position);
      // An enemy is shown in the past, and has probably been approaching since.
      note_threat(entity.position, limited(own_ - entity.position, game.player.speed / 2),
                  kind.radius + game.player.radius);
    }
  });
  screen.for_each_player([&](const Player& player, Stance stance) {
    const bool is_foe = are_foes(replica, player.pose.seat);
    if (is_foe && player.vitals.health > 0) {
      const std::int32_t lag = screen.own_time().tick - screen.player_time().tick;
      note_foe(game.arena,
               game.arena.snap(stance.position + player.pose.step * std::min(2 * lag, 60)));
    } else if (!is_foe && player.vitals.health == 0) {
      note_objective(game.arena, stance.position);
    }
  });
}

void Hunter::note_foe(const Arena& arena, Vec position) {
  if (is_within(position - own_, foe_ ? length_of(*foe_ - own_) : firing_range * 4) &&
      arena.can_see(own_, position)) {
    foe_ = position;
  }
}

void Hunter::note_objective(const Arena& arena, Vec position) {
  if (is_within(position - own_, objective_ ? length_of(*objective_ - own_) : objective_range) &&
      arena.can_see(own_, position)) {
    objective_ = position;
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
  return wander_to_;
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
  look_around(*client.replica(), client.local_player()->screen());
  const Vec goal = choose_goal(game, prediction.tick());
  const std::int32_t ticks = game.tick_rate / 3;
  const Fixed way = std::min(prediction.own().speed.of_speed(game.player.speed) * ticks, max_speed);

  double least_cost = HUGE_VAL;
  for (int choice = 0; choice <= headings; ++choice) {
    const Angle heading = direction_of(goal - own_) + Angle::degrees(choice * 360 / headings);
    const bool stands = choice == headings;
    const Vec end =
        game.arena.slide(own_, stands ? Vec{} : polar(way, heading), game.player.radius);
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
               .dash = danger > 1};
  }
  if (!foe_) return;
  intent_.aim = direction_of(*foe_ - own_);
  intent_.fire = intent_.alt_fire = is_within(*foe_ - own_, firing_range);
}

}  // namespace volley::client
