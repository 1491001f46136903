// Finds the living things of some kinds that touch a circle.
#pragma once

#include "server/script/script_context.hpp"

namespace volley::script {

struct Query {
  /// `by_id` puts those that scripts have not met last, where they get their ids, nearest first.
  enum class Order : std::uint8_t { nearest_first, by_id };

  Vec centre;
  Fixed radius;
  bool wants_players = false;
  // The other kinds that it wants, from the first up to but not including the last.
  KindId first = 0;
  KindId last = 0;
  Order order = Order::nearest_first;
};

/// Of two things that are as near, the older comes first.
[[nodiscard]] std::vector<sim::ThingRef> find_things(ScriptContext& context, const Query& query);

[[nodiscard]] std::optional<sim::ThingRef> find_nearest(ScriptContext& context, const Query& query);

}  // namespace volley::script
