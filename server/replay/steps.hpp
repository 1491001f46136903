// One step of a match, to and from its record.
#pragma once

#include "server/replay/replay_generated.h"
#include "server/script/match.hpp"

namespace volley::replay {

namespace stored = fb::replay;

/// Of the world, and of what the rules have just said.
[[nodiscard]] std::uint32_t digest_of(const script::Match& match);

/// Call after the step. `has_ticked` is false for a step of a pause.
[[nodiscard]] flatbuffers::Offset<stored::Step> write_step(flatbuffers::FlatBufferBuilder& builder,
                                                           const sim::TickInput& input,
                                                           bool has_new_deferrals,
                                                           const script::Match& match,
                                                           bool has_ticked);

/// Over the input of the step before. False if no server could have given the world this input.
[[nodiscard]] bool read_step(const stored::Step& step, const sim::World& world,
                             sim::TickInput& input);

}  // namespace volley::replay
