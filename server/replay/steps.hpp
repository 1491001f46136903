// One step of a match, to and from its record.
#pragma once

#include "server/replay/replay_generated.h"
#include "server/script/match.hpp"

namespace volley::replay {

namespace stored = fb::replay;

/// A short hash of the world, and of the messages that the rules have just sent.
[[nodiscard]] std::uint32_t digest_of(const script::Match& match);

/// Returns the deferrals that prevented a hit in the world's last tick. A replay needs no others.
[[nodiscard]] std::vector<sim::Deferral> deferrals_that_applied(const sim::World& world);

/// Call after the step. `new_deferrals` is null if they are those of the step before, and
/// `has_ticked` is false for a step of a pause.
[[nodiscard]] flatbuffers::Offset<stored::Step> write_step(
    flatbuffers::FlatBufferBuilder& builder, const sim::TickInput& input,
    const std::vector<sim::Deferral>* new_deferrals, const script::Match& match, bool has_ticked);

/// Whether the step that the world has just taken dealt the stored hits, in their order.
[[nodiscard]] bool has_same_damage(const stored::Step& step, const sim::World& world,
                                   bool has_ticked);

/// `input` must hold that of the step before, whose deferrals may carry on. Returns false if no
/// server could have given the world this input.
[[nodiscard]] bool read_step(const stored::Step& step, const sim::World& world,
                             sim::TickInput& input);

}  // namespace volley::replay
