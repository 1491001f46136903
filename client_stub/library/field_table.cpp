#include "client_stub/library/field_table.hpp"

namespace volley::client {

void FieldTable::apply(const wire::Snapshot& snapshot, Tick settled, Tick long_gone) {
  if (snapshot.tick < settled) return;
  for (const auto& [key, bytes] : snapshot.fields) {
    if (values_.size() == max_values_held) break;
    Stamped& known = values_.try_emplace(key, Stamped{snapshot.tick}).first->second;
    if (known.tick <= snapshot.tick) known = {snapshot.tick, FieldValue(bytes)};
  }
  if (values_.empty()) return;
  for (const wire::Removal& removal : snapshot.removals)
    removed_.emplace_back(snapshot.tick, removal.id);
  for (; !removed_.empty() &&
         (removed_.front().first < long_gone || removed_.size() > max_values_held);
       removed_.pop_front()) {
    const EntityId id = removed_.front().second;
    values_.erase(values_.lower_bound(wire::FieldKey::of(id, 0)),
                  values_.upper_bound(wire::FieldKey::of(id, UINT8_MAX)));
  }
}

}  // namespace volley::client
