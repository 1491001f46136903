#include "server/content/toml_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/content/text_file.hpp"

namespace volley::content {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_mebibytes = 1;
constexpr std::size_t max_total_mebibytes = 4;
constexpr std::size_t max_files = 256;
// The parser limits the nesting of brackets, but would follow a dotted key until the stack ran out.
constexpr std::ptrdiff_t max_dots_in_line = 64;
constexpr std::string_view include_key = "include";

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    lines.push_back(text.substr(0, end));
    if (lines.back().ends_with('\r')) lines.back().remove_suffix(1);
  }
  return lines;
}

bool nests_too_deeply(std::string_view line) {
  const std::size_t start = line.find_first_not_of(" \t");
  // A line that starts with # may be inside a string of several lines, end it, and go on with keys.
  const bool may_end_string =
      line.find(R"(""")") != std::string_view::npos || line.find("'''") != std::string_view::npos;
  const bool is_comment = start != std::string_view::npos && line[start] == '#' && !may_end_string;
  return !is_comment && std::ranges::count(line, '.') > max_dots_in_line;
}

std::optional<toml::table> parse(const fs::path& file, Problems& problems) {
  const std::string& text = problems.files().read(file, max_file_mebibytes);
  // The TOML files are read before any others, so the total so far is all TOML.
  if (problems.files().bytes_read() > max_total_mebibytes << 20) {
    throw BadGame(fmt::format("{}: a game may have {} MiB of TOML in all; shorten it",
                              file.string(), max_total_mebibytes));
  }
  const std::vector<std::string_view> lines = lines_of(text);
  // A syntax error has no key to report, so the message quotes the line.
  const auto complain = [&](std::size_t index, std::string_view message) {
    problems.add({file.string(), static_cast<std::uint32_t>(index + 1)},
                 fmt::format("`{:.60}`", lines[std::min(index, lines.size() - 1)]), message);
  };
  if (const auto deep = std::ranges::find_if(lines, nests_too_deeply); deep != lines.end()) {
    complain(deep - lines.begin(),
             fmt::format("more than {} dots; split the line", max_dots_in_line));
    return std::nullopt;
  }
  try {
    return toml::parse(text, file.string());
  } catch (const toml::parse_error& error) {
    complain(
        std::max<std::size_t>(error.source().begin.line, 1) - 1,
        fmt::format("not valid TOML ({}); write each line as key = value, with text in quotes, and "
                    "each key and [table] once, and each {{ }} on one line",
                    error.description()));
    return std::nullopt;
  }
}

// Merges `part` into `all`. Tables with the same name are joined, and so are lists of tables.
void merge(toml::table& all, toml::table& part, Problems& problems) {
  struct Pair {
    toml::table* into;
    toml::table* from;
    std::string path;
  };
  for (std::vector<Pair> pending{{&all, &part, ""}}; !pending.empty();) {
    const Pair pair = pending.back();
    pending.pop_back();
    for (auto&& [key, node] : *pair.from) {
      const std::string path = pair.path + std::string(key.str());
      toml::node* known = pair.into->get(key);
      if (known == nullptr) {
        pair.into->insert(key, std::move(node));
      } else if (known->is_table() && node.is_table()) {
        pending.push_back({known->as_table(), node.as_table(), path + "."});
      } else if (known->is_array_of_tables() && node.is_array_of_tables()) {
        for (toml::node& item : *node.as_array()) known->as_array()->push_back(std::move(item));
      } else {
        const Where first = where_is(known->source());
        problems.add(
            where_is(key.source()), path,
            fmt::format("set already at {}:{}; keep one of the two", first.file, first.line));
      }
    }
  }
}

// A folder stands for the .toml files in it, in the order of their names.
std::vector<fs::path> files_at(const fs::path& path) {
  std::error_code no_folder;
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(path, no_folder)) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (entry.path().extension() == ".toml" && !is_hidden) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return no_folder ? std::vector{path} : files;
}

// Returns a path that is the same however the file is named.
fs::path identity_of(const fs::path& file) {
  std::error_code absent;
  const fs::path real = fs::canonical(file, absent);
  return absent ? file : real;
}

// Returns each included file once, leaving out `first`. Returns `nullopt` if the list is invalid.
std::optional<std::vector<fs::path>> included_files(const toml::node& list, const fs::path& first) {
  if (!list.is_array() || list.as_array()->size() > max_files) return std::nullopt;
  std::vector<fs::path> files;
  std::set<fs::path> known{identity_of(first)};
  for (const toml::node& name : *list.as_array()) {
    if (!name.is_string()) return std::nullopt;
    for (const fs::path& file : files_at(path_from(first, name.as_string()->get()))) {
      if (known.insert(identity_of(file)).second) files.push_back(file);
      if (known.size() > max_files) return std::nullopt;
    }
  }
  return files;
}

// Adds a note for each TOML file that is not included, in the game's folder or one level below.
void note_files_left_out(const fs::path& first, const std::vector<fs::path>& included,
                         Problems& problems) {
  if (first.filename() != "game.toml") return;
  std::set<fs::path> known{identity_of(first)};
  for (const fs::path& file : included) known.insert(identity_of(file));
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(first.parent_path() / ".", ignored)) {
    for (const fs::path& file : files_at(entry.path())) {
      if (file.extension() != ".toml" || known.contains(identity_of(file))) continue;
      problems.note({file.lexically_normal().string()},
                    "this file is not read; add it to include in game.toml");
    }
  }
}

}  // namespace

Where where_is(const toml::source_region& source) {
  return {source.path ? *source.path : std::string(),
          std::max<std::uint32_t>(source.begin.line, 1)};
}

toml::table* find_table(toml::table& root, const KeyPath& path, bool makes_missing) {
  toml::node_view<toml::node> node(&root);
  for (const auto& step : path) {
    const auto* name = std::get_if<std::string>(&step);
    if (name != nullptr && makes_missing && node.is_table())
      node.as_table()->insert(*name, toml::table());
    node = name != nullptr ? node[*name] : node[std::get<std::size_t>(step)];
  }
  return node.as_table();
}

void override_keys(toml::table& root, const Settings& settings) {
  for (const auto& [path, value] : settings) {
    toml::table* table = find_table(root, {path.begin(), path.end() - 1}, true);
    if (table == nullptr) continue;
    const auto& key = std::get<std::string>(path.back());
    std::visit([&](auto held) { table->insert_or_assign(key, held); }, value);
  }
}

std::optional<toml::table> read_toml_files(const fs::path& file, Problems& problems) {
  std::optional<toml::table> all = parse(file, problems);
  if (!all) return all;
  const toml::node* list = all->get(include_key);
  if (list == nullptr) {
    note_files_left_out(file, {}, problems);
    return all;
  }

  const Where where = where_is(list->source());
  const auto files = included_files(*list, file);
  if (!files) {
    problems.add(
        where, include_key,
        fmt::format(
            R"(use a list of files or folders, such as ["weapons.toml"], for up to {} files)",
            max_files));
    return std::nullopt;
  }
  note_files_left_out(file, *files, problems);
  bool is_whole = true;
  for (const fs::path& included : *files) {
    std::optional<toml::table> part;
    try {
      part = parse(included, problems);
    } catch (const BadGame& unreadable) {
      problems.add(where, include_key, unreadable.what());
    }
    is_whole = is_whole && part;
    if (!part) continue;
    if (const toml::node* nested = part->get(include_key)) {
      problems.add(where_is(nested->source()), include_key,
                   "only the first file can include others; list them there");
      part->erase(include_key);
    }
    merge(*all, *part, problems);
  }
  return is_whole ? std::move(all) : std::nullopt;
}

}  // namespace volley::content
