#include "server/content/scripts.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/content/text_file.hpp"

namespace volley::content {
namespace {

constexpr std::size_t max_script_mebibytes = 1;
constexpr std::size_t max_scripts = 256;

}  // namespace

void ScriptReader::read_settings(Section& section) {
  scripts_.rules = read_file_name(section, "rules");
  scripts_.instructions_per_tick = static_cast<std::int32_t>(
      section
          .number("instructions_per_tick",
                  {.least = 1e4, .most = 2e7, .whole = true, .fallback = 1e6})
          .value_or(1));
  scripts_.memory_bytes =
      static_cast<std::size_t>(
          section.number("memory_mib", {.least = 1, .most = 1024, .whole = true, .fallback = 32})
              .value_or(1))
      << 20;
}

sim::Scripting ScriptReader::read_kind(Section& section) {
  sim::Scripting kind{.file = read_file_name(section, "script"),
                      .properties = section.properties("properties"),
                      .is_released_outside = section.flag("release_outside", true)};
  if (!kind.properties.empty() && !section.has("script"))
    section.complain("properties", "these are for a script; set script to its file");
  return kind;
}

std::string ScriptReader::read_file_name(Section& section, std::string_view key) {
  const auto given = section.text(key);
  if (!given) return {};
  if (!std::exchange(has_read_sources_, true)) read_sources();
  std::string name = path_from({}, *given).lexically_normal();
  if (scripts_.sources.contains(name)) return name;

  Names files{.home = "the .lua files in the game's folder"};
  for (const auto& source : scripts_.sources) files.all.push_back(source.first);
  section.complain(key, fmt::format(R"(cannot be "{}"; {})", *given, remedy_for(name, files)));
  return {};
}

// Reads every script now, so that a running script never touches the disk.
void ScriptReader::read_sources() {
  namespace fs = std::filesystem;
  std::error_code failure;
  const fs::path root = fs::weakly_canonical(folder_ / ".", failure);
  for (auto entry = fs::recursive_directory_iterator(
           folder_ / ".", fs::directory_options::skip_permission_denied, failure);
       entry != fs::end(entry); entry.increment(failure)) {
    const fs::path file = entry->path().lexically_normal();
    if (file.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
      continue;
    }
    if (file.extension() != ".lua" || entry->is_directory(failure)) continue;
    try {
      if (fs::weakly_canonical(fs::absolute(file), failure)
              .lexically_relative(root)
              .string()
              .starts_with("../"))
        throw BadGame("it is a link that leads out of the game's folder; copy the file in");
      if (scripts_.sources.size() == max_scripts) {
        problems_.add({file}, "script",
                      fmt::format("a game may have {} Lua files; join some", max_scripts));
        return;
      }
      const std::string& text = problems_.files().read(file, max_script_mebibytes);
      scripts_.sources[entry->path().lexically_relative(folder_ / ".")] = text;
    } catch (const BadGame& unreadable) {
      problems_.add({file}, "script", unreadable.what());
    }
  }
}

std::shared_ptr<const Scripts> ScriptReader::finish() {
  if (is_for_tests_ && !std::exchange(has_read_sources_, true)) read_sources();
  return has_read_sources_ ? std::make_shared<Scripts>(std::move(scripts_)) : nullptr;
}

}  // namespace volley::content
