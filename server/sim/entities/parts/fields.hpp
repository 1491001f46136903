// Gives each life its own values of its kind's replicated fields.
#pragma once

#include "server/sim/entities/part.hpp"

namespace volley::sim::parts {

class Fields : public Part {
 public:
  explicit Fields(PartParameters& read) : is_used_(read.has("fields")) {}

  /// In the order of its kind's `fields`.
  [[nodiscard]] static std::span<FieldValue> of(Entity entity) {
    Column<FieldValue>* column = entity.pool().find_column<FieldValue>();
    return column != nullptr ? column->cells_of(entity.row()) : std::span<FieldValue>();
  }

  /// Copies the values of the fields that both kinds declare alike.
  static void copy_shared(Entity from, Entity to) {
    const std::vector<FieldDefinition>& known = from.kind().fields;
    for (std::size_t at = 0; at < to.kind().fields.size(); ++at) {
      const FieldDefinition& field = to.kind().fields[at];
      const auto same = std::ranges::find(known, field.name, &FieldDefinition::name);
      if (same == known.end() || same->type != field.type || same->choices != field.choices)
        continue;
      // A value that was never set gives way to the other kind's default.
      if (const FieldValue& value = of(from)[same - known.begin()]; value != same->initial)
        of(to)[at] = value;
    }
  }

  [[nodiscard]] bool is_used() const override { return is_used_; }

  void add_columns(EntityPool& pool) const override {
    if (!pool.kind().fields.empty()) pool.add_column<FieldValue>(pool.kind().fields.size());
  }

  void on_spawn(World& /*world*/, Entity entity) const override {
    std::ranges::transform(entity.kind().fields, of(entity).begin(), &FieldDefinition::initial);
  }

 private:
  bool is_used_;
};

}  // namespace volley::sim::parts
