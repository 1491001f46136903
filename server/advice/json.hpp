// Advice as `simulate --json` and /v1/stats give it: each key of game.toml, with its value.
#pragma once

#include <boost/json/value.hpp>

#include "server/content/setting.hpp"

namespace volley::advice {

[[nodiscard]] inline boost::json::object to_json(const content::Settings& settings) {
  boost::json::object values;
  for (const auto& [path, value] : settings) {
    boost::json::value& place = values[content::to_string(path)];
    std::visit([&place](auto held) { place = held; }, value);
  }
  return values;
}

}  // namespace volley::advice
