// The replicated fields that a client has been sent. Their records may arrive late, twice or in any
// order.
#pragma once

#include <deque>
#include <map>

#include "protocol/wire/records.hpp"

namespace volley::client {

class FieldTable {
 public:
  /// Further ones are ignored.
  static constexpr std::size_t max_values_held = 1 << 20;

  /// Ticks before `settled` are fully known. Removed entities' fields are kept until `long_gone`,
  /// since they are shown in the past.
  void apply(const wire::Snapshot& snapshot, Tick settled, Tick long_gone);

  /// Returns null while the field has its default.
  [[nodiscard]] const FieldValue* find(const wire::FieldKey& key) const {
    const auto found = values_.find(key);
    return found != values_.end() ? &found->second.value : nullptr;
  }
  /// For a built-in field. Returns 0 if it has its default, or is over `most`.
  [[nodiscard]] std::uint32_t number(const wire::FieldKey& key, std::uint32_t most) const {
    const FieldValue* value = find(key);
    const double number = value != nullptr ? value->number() : 0;
    return number >= 0 && number <= most ? static_cast<std::uint32_t>(number) : 0;
  }

 private:
  struct Stamped {
    Tick tick;
    FieldValue value;
  };

  std::map<wire::FieldKey, Stamped> values_;
  std::deque<std::pair<Tick, EntityId>> removed_;  // Oldest first.
};

}  // namespace volley::client
