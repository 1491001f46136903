// Finds the living things of some kinds that touch a circle.
#pragma once

#include "server/script/script_context.hpp"

namespace volley::script {

struct Query {
  Vec centre;
  Fixed radius;
  bool wants_players = false;
  // The other kinds that it wants, from the first up to but not including the last.
  KindId first = 0;
  KindId last = 0;
  bool wants_only_nearest = false;
};

/// Returns the nearest first, and of those as near, the oldest.
[[nodiscard]] std::vector<sim::ThingRef> find_things(ScriptContext& context, const Query& query);

}  // namespace volley::script
