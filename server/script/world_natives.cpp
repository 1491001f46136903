// The natives behind `world`: queries, and patterns.

#include <cmath>

#include "server/script/stage.hpp"
#include "server/sim/patterns.hpp"
#include "server/sim/places.hpp"

namespace volley::script {
namespace {

constexpr std::int64_t instructions_per_pellet = 20;

// Gathers the living things of some kinds that touch a circle.
class Query {
 public:
  /// The kinds run from the first up to, but without, the last.
  Query(Stage& stage, Arguments& in)
      : stage_(stage),
        world_(*stage.world),
        centre_(in.point()),
        radius_(in.length("radius")),
        wants_players_(in.flag()),
        first_(in.integer()),
        last_(in.integer()) {}

  /// Nearest first, and then oldest.
  std::vector<sim::ThingRef> run() {
    const KindId bullets = stage_.game.bullets.size();
    if (first_ < std::min(last_, bullets)) search_bullets();
    if (wants_players_ || (last_ > bullets && first_ < bullets + world_.enemies.size()))
      search_actors();
    for (std::size_t kind = 0; kind < world_.pickups.size(); ++kind) {
      const auto shelf = static_cast<std::uint16_t>(world_.enemies.size() + kind);
      const sim::PickupPool& pool = *world_.pickups[kind];
      for (pool::Row row = 0; wants(bullets + shelf) && row < pool.size(); ++row)
        consider(sim::EntityRef{pool.handle_at(row), shelf}, pool[row].state.id.value);
    }

    const auto order = [](const Found& one) {
      return std::tuple(one.distance, one.thing.index(), one.id);
    };
    std::ranges::sort(found_, {}, order);
    found_.erase(std::ranges::unique(found_, {}, order).begin(), found_.end());
    std::vector<sim::ThingRef> things;
    things.reserve(found_.size());
    for (const Found& one : found_) things.push_back(one.thing);
    return things;
  }

  [[nodiscard]] std::int64_t examined() const { return examined_; }

 private:
  struct Found {
    std::int64_t distance = 0;
    std::uint32_t id = 0;
    sim::ThingRef thing;
  };

  [[nodiscard]] bool wants(KindId kind) const { return kind >= first_ && kind < last_; }

  void consider(const sim::ThingRef& thing, std::uint32_t id) {
    const Vec offset = stage_.position_of(thing) - centre_;
    ++examined_;
    if (is_within(offset, radius_ + stage_.radius_of(thing)))
      found_.push_back({dot(offset, offset), id, thing});
  }

  void consider_actor(const sim::EntityRef& ref) {
    const sim::Actor* actor = world_.actor(ref);
    const std::optional<KindId> kind = stage_.kind_of(ref);
    if (actor != nullptr && actor->alive() && (kind ? wants(*kind) : wants_players_))
      consider(ref, actor->id.value);
  }

  void search_actors() {
    for (const auto& player : world_.seats) {
      if (player) consider_actor(player->ref());
    }
    if (first_ == last_) return;
    world_.targets.for_each_enemy_touching(
        centre_, radius_, [this](const sim::Target& target) { consider_actor(target.actor); });
    for (const sim::EntityRef& stray : world_.targets.strays()) consider_actor(stray);
  }

  void search_bullets() {
    for (sim::PoolIndex index = 0; index < world_.pools.size(); ++index) {
      if (!world_.pools[index]) continue;
      const sim::BulletPool& bullets = world_.pools[index]->bullets;
      examined_ += bullets.size();
      for (pool::Row row = 0; row < bullets.size(); ++row) {
        const Launch& launch = bullets.at<sim::column::Life>(row).launch;
        if (wants(launch.kind))
          consider(sim::BulletRef{index, bullets.handle_at(row), row}, launch.id.value);
      }
    }
  }

  Stage& stage_;
  sim::World& world_;
  Vec centre_;
  Fixed radius_;
  bool wants_players_;
  KindId first_;
  KindId last_;
  std::vector<Found> found_;
  std::int64_t examined_ = 0;
};

int find_near(Stage& stage, Arguments& in) {
  Query query(stage, in);
  std::vector<sim::ThingRef> things = query.run();
  Sandbox::of(in.lua).charge(query.examined());
  if (in.flag() && !things.empty()) things.resize(1);
  lua_createtable(in.lua, static_cast<int>(things.size()), 0);
  lua_Integer index = 0;
  for (const sim::ThingRef& thing : things) {
    push(in.lua, stage.introduce(thing));
    lua_rawseti(in.lua, -2, ++index);
  }
  return 1;
}

int arena_size(Stage& stage, Arguments& in) {
  const Vec size = stage.world->game.arena.size();
  return in.results(size.x, size.y);
}

int is_open(Stage& stage, Arguments& in) {
  const Vec point = in.point();
  return in.results(
      stage.world->game.arena.is_open(Box::around(point, point, in.length("radius"))));
}

int can_see(Stage& stage, Arguments& in) {
  const Vec from = stage.inside(in.point(), {});
  return in.results(stage.world->game.arena.can_see(from, stage.inside(in.point(), {})));
}

int random_point(Stage& stage, Arguments& in) {
  const Vec size = stage.world->game.arena.size();
  const Fixed radius = std::min({in.length("radius"), size.x / 2, size.y / 2});
  const Vec point = sim::choose_point(*stage.world, {}, radius);
  return in.results(point.x, point.y);
}

int fire(Stage& stage, Arguments& in) {
  const auto shooter = in.has_next() ? std::optional(stage.thing(in)) : std::nullopt;
  const auto [pool, source] = stage.source_of(shooter);
  const bool is_sub_bullet = shooter && std::holds_alternative<sim::BulletRef>(*shooter);
  sim::Muzzle muzzle{
      .pool = pool, .cap = is_sub_bullet ? pool::Cap::soft : pool::Cap::hard, .source = source};
  muzzle.origin = stage.inside(in.point(), {});
  muzzle.aim = in.angle();

  constexpr double per_degree = Angle::full_turn / 360.0;
  Pattern pattern{.bullet = in.choice("bullet", stage.game.bullets, &sim::BulletKind::name),
                  .pellets = in.count("pellets", 1, max_pellets)};
  if (in.has_next())
    pattern.spread =
        static_cast<std::int32_t>(std::lround(in.number("spread", 0, 360) * per_degree));
  pattern.jitter = static_cast<std::uint8_t>(
      std::min(std::ceil(in.number("jitter", 0, 90) * per_degree / Fan::jitter_step), 255.0));
  Sandbox::of(in.lua).charge(pattern.pellets * instructions_per_pellet);
  return in.results(sim::fire_pattern(*stage.world, pattern, muzzle));
}

constexpr auto all_world_natives = std::to_array<NamedNative>({
    {"near", find_near},
    {"size", arena_size},
    {"is_open", is_open},
    {"can_see", can_see},
    {"random_point", random_point},
    {"fire", fire},
});

}  // namespace

std::span<const NamedNative> world_natives() { return all_world_natives; }

}  // namespace volley::script
