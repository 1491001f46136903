// A value for one key of a game's TOML, as advice gives it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace volley::content {

/// The way to a key. A number counts among a list's tables, from 0.
using KeyPath = std::vector<std::variant<std::string, std::size_t>>;
using SettingValue = std::variant<std::uint32_t, bool>;
using Settings = std::map<KeyPath, SettingValue>;

/// As errors name it: `pools.session.hard_cap`, `enemies."big one".max`, `waves[1].until_cleared`.
[[nodiscard]] std::string to_string(const KeyPath& path);
[[nodiscard]] std::string to_string(SettingValue value);

/// Adds each of `more`, and keeps the larger value where both have a key.
void merge(Settings& settings, const Settings& more);

}  // namespace volley::content
