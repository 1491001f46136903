// The natives behind `world`: queries, and patterns.

#include <cmath>

#include "server/script/script_context.hpp"
#include "server/sim/bullets/patterns.hpp"
#include "server/sim/entities/places.hpp"

namespace volley::script {
namespace {

constexpr std::int64_t instructions_per_pellet = 20;

// Gathers the living things of some kinds that touch a circle.
class Query {
 public:
  /// The arguments are the circle, whether players count, and a half-open range of `KindId`s.
  Query(ScriptContext& context, Arguments& in)
      : context_(context),
        world_(*context.world),
        centre_(in.point()),
        radius_(in.length("radius")),
        wants_players_(in.flag()),
        first_(in.integer()),
        last_(in.integer()) {}

  /// Returns the nearest first, and of those as near, the oldest.
  std::vector<sim::ThingRef> run() {
    if (first_ < std::min(last_, context_.game.bullets.size())) search_bullets();
    if (wants_players_) search_players();
    search_other_entities();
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

  void consider(const sim::ThingRef& thing, std::uint32_t id, Vec position, Fixed radius) {
    const Vec offset = position - centre_;
    ++examined_;
    if (is_within(offset, radius_ + radius)) found_.push_back({dot(offset, offset), id, thing});
  }

  void consider(sim::Entity entity) {
    if (entity && entity.alive())
      consider(entity.ref(), entity.id().value, entity.position(), entity.kind().radius);
  }

  [[nodiscard]] bool wants(const sim::EntityPool& pool) const {
    return wants(context_.game.bullets.size() + pool.kind_index());
  }

  void search_players() {
    world_.entities.back()->for_each([this](sim::Entity player) { consider(player); });
  }

  // Those that can be hit are in a grid, and the rest are few enough to go through.
  void search_other_entities() {
    bool wants_targets = false;
    for (const auto& pool : world_.non_players()) {
      if (!wants(*pool)) continue;
      wants_targets = wants_targets || pool->kind().is_target();
      if (!pool->kind().is_target()) pool->for_each([this](sim::Entity one) { consider(one); });
    }
    if (!wants_targets) return;
    const auto consider_if_wanted = [this](const sim::EntityRef& ref) {
      if (wants(*world_.entities[ref.kind])) consider(world_.find(ref));
    };
    world_.targets.for_each_non_player_touching(
        centre_, radius_, [&](const sim::Target& target) { consider_if_wanted(target.entity); });
    std::ranges::for_each(world_.targets.unindexed(), consider_if_wanted);
  }

  void search_bullets() {
    for (sim::PoolIndex index = 0; index < world_.pools.size(); ++index) {
      if (!world_.pools[index]) continue;
      const sim::BulletPool& bullets = world_.pools[index]->bullets;
      examined_ += bullets.size();
      for (pool::Row row = 0; row < bullets.size(); ++row) {
        const sim::BulletLife& life = bullets.at<sim::column::Life>(row);
        if (!wants(life.launch.kind)) continue;
        consider(sim::BulletRef{index, bullets.handle_at(row), row}, life.launch.id.value,
                 sim::position_of(bullets, row),
                 context_.game.bullets[life.launch.kind].ballistics.phases[life.phase()].radius);
      }
    }
  }

  ScriptContext& context_;
  sim::World& world_;
  Vec centre_;
  Fixed radius_;
  bool wants_players_;
  KindId first_;
  KindId last_;
  std::vector<Found> found_;
  std::int64_t examined_ = 0;
};

int find_near(ScriptContext& context, Arguments& in) {
  Query query(context, in);
  std::vector<sim::ThingRef> things = query.run();
  Sandbox::of(in.lua).charge(query.examined());
  if (in.flag() && !things.empty()) things.resize(1);
  lua_createtable(in.lua, static_cast<int>(things.size()), 0);
  lua_Integer index = 0;
  for (const sim::ThingRef& thing : things) {
    push(in.lua, context.known.introduce(thing));
    lua_rawseti(in.lua, -2, ++index);
  }
  return 1;
}

int arena_size(ScriptContext& context, Arguments& in) {
  const Vec size = context.world->game.arena.size();
  return in.results(size.x, size.y);
}

int is_open(ScriptContext& context, Arguments& in) {
  const Vec point = in.point();
  return in.results(
      context.world->game.arena.is_open(Box::around(point, point, in.length("radius"))));
}

int can_see(ScriptContext& context, Arguments& in) {
  const Vec from = context.inside(in.point());
  return in.results(context.world->game.arena.can_see(from, context.inside(in.point())));
}

int random_point(ScriptContext& context, Arguments& in) {
  const Vec size = context.world->game.arena.size();
  const Fixed radius = std::min({in.length("radius"), size.x / 2, size.y / 2});
  const Vec point = sim::choose_point(*context.world, {}, radius);
  return in.results(point.x, point.y);
}

int fire(ScriptContext& context, Arguments& in) {
  const auto shooter = in.has_next() ? std::optional(context.thing(in)) : std::nullopt;
  const auto [pool, source] = context.source_of(shooter);
  const bool is_sub_bullet = shooter && std::holds_alternative<sim::BulletRef>(*shooter);
  sim::Muzzle muzzle{
      .pool = pool, .cap = is_sub_bullet ? pool::Cap::soft : pool::Cap::hard, .source = source};
  muzzle.origin = context.inside(in.point());
  muzzle.aim = in.angle();

  constexpr double per_degree = Angle::full_turn / 360.0;
  Pattern pattern{.bullet = in.choice("bullet", context.game.bullets, &sim::BulletKind::name),
                  .pellets = in.count("pellets", 1, max_pellets)};
  if (in.has_next())
    pattern.spread =
        static_cast<std::int32_t>(std::lround(in.number("spread", 0, 360) * per_degree));
  pattern.jitter = static_cast<std::uint8_t>(
      std::min(std::ceil(in.number("jitter", 0, 90) * per_degree / Fan::jitter_step), 255.0));
  Sandbox::of(in.lua).charge(pattern.pellets * instructions_per_pellet);
  return in.results(sim::fire_pattern(*context.world, pattern, muzzle));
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
