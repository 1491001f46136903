#include "client_stub/library/entity_table.hpp"

namespace volley::client {

void EntityTable::apply(const wire::Snapshot& snapshot, Tick settled) {
  if (snapshot.tick <= settled) return;
  known_.sweep([settled](const Known& known) { return known.is_removed && known.told <= settled; });
  for (const EntityState& state : snapshot.entities) {
    put(state.id, {.state = state, .velocity = state.velocity(), .told = snapshot.tick});
  }
  known_.merge();
  for (const wire::Removal& removal : snapshot.removals) {
    put(removal.id, {.told = snapshot.tick, .is_removed = true});
  }
  known_.merge();
}

void EntityTable::put(EntityId id, const Known& news) {
  Known* known = known_.find(id);
  if (known == nullptr) {
    known_.add(id, news);
  } else if (known->told <= news.told) {
    *known = news;
  }
}

std::optional<Entity> EntityTable::find(EntityId id, Tick tick, const Arena& arena) const {
  const Known* known = known_.find(id);
  if (known == nullptr || known->is_removed) return std::nullopt;
  return known->at(tick, arena);
}

Entity EntityTable::Known::at(Tick tick, const Arena& arena) const {
  return {.id = state.id,
          .kind = state.kind,
          .position = drifted(state.origin, velocity, tick - state.tick, arena),
          .facing = state.facing,
          .health = state.health};
}

}  // namespace volley::client
