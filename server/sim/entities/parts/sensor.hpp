// Lists the targets that are in an entity's area, so that the rules hear who enters and leaves.
#pragma once

#include "server/sim/entities/part.hpp"
#include "server/sim/entities/sensors.hpp"

namespace volley::sim::parts {

class Sensor : public Part {
 public:
  explicit Sensor(Parameters& read)
      : sensed_(read.has("senses") ? read.word_set("senses", names) : 0) {}

  [[nodiscard]] bool is_used() const override { return sensed_ != 0; }
  void shape(EntityKind& kind) const override { kind.is_sensor = true; }

  void sense(World& world, EntityPool& pool) const override {
    std::vector<SensorVisit>& visits = world.scratch.visits;
    const Shape area = pool.kind().touching_shape();
    pool.for_each([&](Entity sensor) {
      const auto note = [&](const Target& target) {
        if (senses(world.game.entities[target.entity.kind].preset) && target.id != sensor.id() &&
            visits.size() < max_sensor_visits)
          visits.push_back({sensor.id(), target.id, sensor.ref(), target.entity});
      };
      if (senses(Preset::player))
        world.targets.for_each_player_touching(sensor.position(), area, note);
      if (senses(Preset::enemy) || senses(Preset::entity))
        world.targets.for_each_non_player_touching(sensor.position(), area, note);
    });
  }

 private:
  static constexpr auto names = std::to_array<std::string_view>({"players", "enemies", "entities"});
  static constexpr std::array presets{Preset::player, Preset::enemy, Preset::entity};

  [[nodiscard]] bool senses(Preset preset) const {
    return (sensed_ >> (std::ranges::find(presets, preset) - presets.begin()) & 1U) != 0;
  }

  unsigned sensed_;
};

}  // namespace volley::sim::parts
