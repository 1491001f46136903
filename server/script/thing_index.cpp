#include "server/script/thing_index.hpp"

namespace volley::script {
namespace {

constexpr Fixed index_cell = Fixed::units(128);
constexpr std::size_t max_listed_things = 1 << 18;

}  // namespace

void ThingIndex::Layer::start(const Arena& arena, Fixed radius) {
  if (!grid) grid = std::make_unique<sim::Grid>(CellLayout::covering(arena.size(), index_cell), 0);
  grid->clear();
  things.clear();
  positions.clear();
  largest_radius = radius + Fixed::units(1);  // Setting a course rounds a pickup's place.
  is_filled = true;
}

void ThingIndex::Layer::add(const sim::ThingRef& thing, Vec position) {
  grid->insert(static_cast<sim::Grid::Index>(things.size()), grid->layout().cells_at(position),
               no_side);
  things.push_back(thing);
  positions.push_back(position);
}

void ThingIndex::note_placed(const sim::ThingRef& thing, Vec position) {
  const auto* entity = std::get_if<sim::EntityRef>(&thing);
  Layer& layer = entity != nullptr ? entities_ : bullets_;
  if (!layer.is_filled || (entity != nullptr && entity->seat)) return;
  layer.add(thing, position);
  // In a pause no pass empties it, however often things are placed.
  if (layer.things.size() > max_listed_things) layer.is_filled = false;
}

void ThingIndex::fill_bullets(const sim::World& world) {
  Fixed radius;
  for (const sim::BulletKind& kind : world.game.bullets) {
    for (const Motion& motion : kind.ballistics.phases) radius = std::max(radius, motion.radius);
  }
  bullets_.start(world.game.arena, radius);
  for (sim::PoolIndex index = 0; index < world.pools.size(); ++index) {
    if (!world.pools[index]) continue;
    const sim::BulletPool& pool = world.pools[index]->bullets;
    for (pool::Row row = 0; row < pool.size(); ++row)
      bullets_.add(sim::BulletRef{index, pool.handle_at(row), row}, sim::position_of(pool, row));
  }
}

void ThingIndex::fill_entities(const sim::World& world) {
  Fixed radius;
  for (const sim::EntityKind& kind : world.game.non_player_kinds())
    radius = std::max(radius, kind.radius);
  entities_.start(world.game.arena, radius);
  for (const auto& pool : world.non_players())
    pool->for_each([this](sim::Entity entity) { entities_.add(entity.ref(), entity.position()); });
}

}  // namespace volley::script
