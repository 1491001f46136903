// Lets a player who touches the entity take it, for health, a weapon, an effect or modifiers.
#pragma once

#include <boost/container/static_vector.hpp>

#include "server/sim/entities/lifecycle.hpp"
#include "server/sim/entities/part.hpp"
#include "server/sim/entities/parts/weapons.hpp"

namespace volley::sim::parts {

class Pickup : public Part {
 public:
  struct State {
    /// An index into `Game::pickup_spots`. One that lies on a spot does not expire.
    std::optional<std::uint32_t> spot;
    Tick expiry;
  };

  explicit Pickup(PartParameters& read)
      : heal_(read.health("heal", 0, 0)),
        lifetime_ticks_(read.long_time("lifetime", instant, 30)),
        respawn_ticks_(read.long_time("respawn_delay", instant, 15)) {
    if (read.has("weapon")) weapon_ = read.weapon("weapon");
    if (read.has("effect")) effect_ = read.effect("effect");
    read.table("modifiers", [this](Parameters& table) { modifiers_ = table.modifiers(); });
  }

  [[nodiscard]] std::optional<WeaponIndex> weapon() const { return weapon_; }
  /// How long its spot stays empty.
  [[nodiscard]] std::int32_t respawn_ticks() const { return respawn_ticks_; }

  void shape(EntityKind& kind) const override { kind.is_picked_up = true; }
  void add_columns(EntityPool& pool) const override { pool.add_column<State>(); }

  void on_spawn(World& world, Entity entity) const override {
    entity.get<State>().expiry = world.tick + lifetime_ticks_;
  }

  void on_release(World& world, Entity entity) const override {
    if (const auto spot = entity.get<State>().spot) world.spot_waits[*spot] = respawn_ticks_;
  }

  // From the last row, which is the order in which replays have them taken. Once one is touched,
  // all the rest are listed, since its handler may move them into reach.
  void sense(World& world, EntityPool& pool) const override {
    bool lists_the_rest = false;
    for (pool::Row row = pool.size(); row-- > 0;) {
      const bool may_be_taken = lists_the_rest || !players_touching(world, pool[row]).empty();
      if (may_be_taken || has_expired(world, pool[row])) defer(world, pool[row].ref());
      lists_the_rest = may_be_taken && world.game.has_scripts;
    }
  }

  void resolve(World& world, Rules& rules, const EntityAction& action) const override {
    const Entity pickup = world.find(action.entity);
    if (!pickup) return;
    const bool is_expired = has_expired(world, pickup);
    const auto takes = [&](const Target* player) {
      return offer(world, rules, action.entity, player->entity);
    };
    if (std::ranges::any_of(players_touching(world, pickup), takes) || is_expired)
      release_entity(world, action.entity);
  }

 private:
  using Players = boost::container::static_vector<const Target*, max_seats>;

  static bool has_expired(const World& world, Entity pickup) {
    const auto& [spot, expiry] = pickup.get<State>();
    return !spot && world.tick >= expiry;
  }

  static Players players_touching(World& world, Entity pickup) {
    Players players;
    const Vec position = pickup.position();
    world.targets.for_each_player_touching(
        position, pickup.kind().touching_shape(), [&](const Target& player) {
          if (world.obstacles.can_see(position, player.position, player.allegiance.side))
            players.push_back(&player);
        });
    return players;
  }

  // Returns false, with nothing changed, if the player has no use for it or the rules refuse.
  bool offer(World& world, Rules& rules, const EntityRef& pickup, const EntityRef& taker) const {
    const Seat seat = taker.seat.value_or(0);
    Entity player = world.find_in_play(taker);
    if (!player || !world.find(pickup) ||
        !is_of_use(world, world.game.entities[pickup.kind], player) ||
        !rules.on_pickup(world, seat, pickup))
      return false;
    // The rules may have killed the player, and even revived them as another entity.
    player = world.entity_of(*world.player(seat));
    if (!player.alive()) return true;
    player.health() += healing_for(world, player);
    if (weapon_) Weapons::give(world, player, *weapon_);
    if (effect_) Stats::apply_effect(world, player, *effect_);
    Stats::add_modifiers(world, player, modifiers_);
    return true;
  }

  [[nodiscard]] sim::Health healing_for(const World& world, Entity player) const {
    const sim::Health full = world.build_of(player).full_health;
    return std::min<sim::Health>(heal_, full - std::min(player.health(), full));
  }

  [[nodiscard]] bool is_of_use(const World& world, const EntityKind& kind, Entity player) const {
    const bool only_heals_or_arms =
        (heal_ > 0 || weapon_) && !effect_ && modifiers_ == Modifiers{} && kind.script.file.empty();
    return !only_heals_or_arms || healing_for(world, player) > 0 ||
           (weapon_ && Weapons::can_give(world.game, player, *weapon_));
  }

  sim::Health heal_;
  std::int32_t lifetime_ticks_;
  std::int32_t respawn_ticks_;
  std::optional<WeaponIndex> weapon_;
  std::optional<EffectIndex> effect_;
  Modifiers modifiers_;
};

}  // namespace volley::sim::parts
