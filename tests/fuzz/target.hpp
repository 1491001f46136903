// What libFuzzer and the ordinary tests both run: one target for each kind of untrusted input.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace volley::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;
  /// Good inputs, made by production code wherever a format is binary.
  Inputs (*seeds)();
  /// True if the input got past every check. A fault crashes or throws.
  bool (*run)(std::string_view input);
};

[[nodiscard]] Target handshake_target();
[[nodiscard]] Target messages_target();
[[nodiscard]] Target snapshots_target();
[[nodiscard]] Target game_target();
[[nodiscard]] Target map_target();
[[nodiscard]] Target replay_target();
[[nodiscard]] Target texts_target();
[[nodiscard]] Target websocket_target();

[[nodiscard]] inline std::vector<Target> all_targets() {
  return {handshake_target(), messages_target(), snapshots_target(), game_target(),
          map_target(),       replay_target(),   texts_target(),     websocket_target()};
}

/// For what must hold whatever the input.
inline void require(bool condition, const char* rule) {
  if (!condition) throw std::logic_error(rule);
}

}  // namespace volley::fuzz
