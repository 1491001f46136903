#include "server/content/setting.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace volley::content {

std::string to_string(const KeyPath& path) {
  const auto is_bare = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  std::string text;
  for (const auto& step : path) {
    if (const auto* name = std::get_if<std::string>(&step)) {
      text += text.empty() ? "" : ".";
      text += std::ranges::all_of(*name, is_bare) ? *name : fmt::format("{:?}", *name);
    } else {
      text += fmt::format("[{}]", std::get<std::size_t>(step) + 1);
    }
  }
  return text;
}

std::string to_string(SettingValue value) {
  return std::visit([](auto held) { return fmt::format("{}", held); }, value);
}

void merge(Settings& settings, const Settings& more) {
  for (const auto& [path, value] : more) {
    SettingValue& kept = settings.try_emplace(path, value).first->second;
    kept = std::max(kept, value);
  }
}

}  // namespace volley::content
