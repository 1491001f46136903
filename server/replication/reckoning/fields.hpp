// The values that clients are told of replicated fields. A field that has had its default all its
// life has none, and so is never sent.
#pragma once

#include "server/replication/reckoning/entities.hpp"
#include "server/replication/records.hpp"
#include "server/replication/slot_map.hpp"
#include "server/replication/thing.hpp"

namespace volley::replication {

class FieldReckoning {
 public:
  /// One field of one kind.
  struct Channel {
    sim::KindIndex kind = 0;
    std::uint8_t slot = 0;  // As in `wire::FieldKey`.
    bool is_owners = false;
    std::size_t capacity = 0;
  };

  /// A field that has a value to tell.
  struct Told {
    Thing thing;
    sim::Entity entity;  // Null for an empty seat.
    bool has_changed = false;
  };

  explicit FieldReckoning(const sim::Game& game);

  /// By the `pool_index` of a field's `Thing`.
  [[nodiscard]] std::span<const Channel> channels() const { return channels_; }

  /// Call before each snapshot. The result lasts until the next call.
  [[nodiscard]] std::span<const Told> update(const sim::World& world,
                                             const EntityReckoning& entities);

  /// For a field that `update` has listed. The record lasts until the next update.
  [[nodiscard]] wire::Field record_of(const sim::World& world, const Thing& thing) const;

 private:
  struct Belief {
    std::uint32_t generation = 0;
    FieldValue value;
  };

  void follow(const sim::World& world, const Thing& thing, sim::Entity entity);
  void note(const Thing& thing, sim::Entity entity, const FieldValue& value);

  std::vector<Channel> channels_;
  SlotMap<Belief> beliefs_;
  std::vector<Told> told_;
};

}  // namespace volley::replication
