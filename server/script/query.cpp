#include "server/script/query.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include "server/sim/bullets/lifecycle.hpp"

namespace volley::script {
namespace {

constexpr Fixed first_search_radius = Fixed::units(64);

struct FoundThing {
  std::int64_t distance = 0;  // Squared. Negative for one that is sorted by its id instead.
  std::uint64_t order = 0;    // Bullets before entities, and each by id.
  sim::ThingRef thing;

  friend bool operator<(const FoundThing& a, const FoundThing& b) {
    return std::tie(a.distance, a.order) < std::tie(b.distance, b.order);
  }
};

class Gatherer {
 public:
  Gatherer(ScriptContext& context, const Query& query)
      : context_(context), world_(*context.world), query_(query) {}

  /// Gathers at least all that touch both the query's circle and one of this radius.
  std::vector<FoundThing>& gather(Fixed radius) {
    const std::size_t bullet_kinds = context_.game.bullets.size();
    const auto consider_thing = [this](const sim::ThingRef& thing) {
      std::visit([this](const auto& ref) { this->consider(ref); }, thing);
    };
    found_.clear();
    if (query_.wants_players) {
      for (const auto& pool : world_.classes())
        pool->for_each([this](sim::Entity player) { consider(player); });
    }
    if (query_.first < std::min(query_.last, bullet_kinds))
      context_.index.for_each_bullet_near(world_, query_.centre, radius, consider_thing);
    if (std::max(query_.first, bullet_kinds) < query_.last)
      context_.index.for_each_entity_near(world_, query_.centre, radius, consider_thing);
    return found_;
  }

 private:
  [[nodiscard]] bool wants(KindId kind) const { return kind >= query_.first && kind < query_.last; }

  void consider(const sim::BulletRef& bullet) {
    const auto row = sim::find_row(world_, bullet);
    if (!row) return;
    const sim::BulletLife& life = row->at<sim::column::Life>();
    if (!wants(life.launch.kind)) return;
    consider(bullet, life.launch.id.value, sim::position_of(*row),
             {context_.game.bullets[life.launch.kind].ballistics.phases[life.phase()].radius});
  }

  void consider(const sim::EntityRef& entity) {
    if (wants(context_.game.bullets.size() + entity.kind)) consider(world_.find(entity));
  }

  void consider(sim::Entity entity) {
    if (entity && entity.alive())
      consider(entity.ref(), entity.id().value, entity.position(), world_.shape_of(entity));
  }

  void consider(const sim::ThingRef& thing, std::uint32_t id, Vec position, const Shape& shape) {
    const Vec offset = position - query_.centre;
    if (shape.touches({query_.radius}, offset))
      found_.push_back({dot(offset, offset), std::uint64_t{thing.index()} << 32 | id, thing});
  }

  ScriptContext& context_;
  sim::World& world_;
  const Query& query_;
  std::vector<FoundThing> found_;
};

// The circle doubles until nothing outside it could be nearer.
std::optional<sim::ThingRef> nearest_of(Gatherer& gatherer, const Query& query) {
  const Fixed most = query.radius;
  // Players are in no grid, so a search for them alone gains nothing from a small circle.
  for (Fixed radius = query.first < query.last ? first_search_radius : most;; radius = radius * 2) {
    const std::vector<FoundThing>& found = gatherer.gather(std::min(radius, most));
    const auto nearest = std::ranges::min_element(found, std::less());
    if (nearest != found.end() && (radius >= most || nearest->distance <= squared(radius)))
      return nearest->thing;
    if (radius >= most) return std::nullopt;
  }
}

}  // namespace

std::optional<sim::ThingRef> find_nearest(ScriptContext& context, const Query& query) {
  Gatherer gatherer(context, query);
  return nearest_of(gatherer, query);
}

std::vector<sim::ThingRef> find_things(ScriptContext& context, const Query& query) {
  Gatherer gatherer(context, query);
  std::vector<FoundThing>& found = gatherer.gather(query.radius);
  if (query.order == Query::Order::by_id) {
    for (FoundThing& one : found) {
      if (const auto id = context.known.id_of(KnownThings::key_of(one.thing)))
        one.distance = INT64_MIN + *id;
    }
  }
  boost::sort::pdqsort(found.begin(), found.end());
  found.erase(std::ranges::unique(found, {}, &FoundThing::order).begin(), found.end());
  std::vector<sim::ThingRef> things;
  things.reserve(found.size());
  for (const FoundThing& one : found) things.push_back(one.thing);
  return things;
}

}  // namespace volley::script
