#include "server/content/section.hpp"

#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"

namespace volley::content {
namespace {

std::string describe(const Range& range) {
  return fmt::format("a {}number from {:.7g} to {:.7g}{}{}", range.whole ? "whole " : "",
                     range.least, range.most, range.reason.empty() ? "" : ", ", range.reason);
}

std::string describe(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (node.is_array()) return "a list";
  if (const auto* text = node.as_string()) return fmt::format("\"{:.80}\"", text->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  std::ostringstream out;
  node.visit([&out](const auto& value) { out << value; });
  return out.str();
}

const std::string name_rule =
    fmt::format("1 to {} bytes of text without control characters", link::max_label_bytes);

bool is_name(std::string_view text) { return !text.empty() && link::is_label(text); }

}  // namespace

Section::Section(const toml::table& table, std::string path, Problems& problems)
    : table_(table), path_(std::move(path)), problems_(problems) {}

void Section::visit(const toml::table& table, Problems& problems, const Read& read) {
  Section root(table, "", problems);
  read(root);
  root.finish();
}

std::optional<double> Section::number(std::string_view key, const Range& range) {
  if (const toml::node* node = ask(key)) return check_number(key, *node, range);
  if (!range.fallback) missing_.push_back({std::string(key), "set it to " + describe(range)});
  return range.fallback;
}

std::optional<double> Section::check_number(std::string_view key, const toml::node& node,
                                            const Range& range) {
  const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
  if (value && *value >= range.least && *value <= range.most &&
      (!range.whole || *value == std::floor(*value))) {
    return value;
  }
  complain(key, node, "use " + describe(range) + (node.is_string() ? ", without quotes" : ""));
  return std::nullopt;
}

std::optional<std::array<double, 2>> Section::pair(std::string_view key, const Range& range) {
  const toml::node* node = ask(key);
  if (node == nullptr) return std::nullopt;
  const toml::array* list = node->as_array();
  if (list == nullptr || list->size() != 2) {
    complain(key, *node, "use [width, height], each " + describe(range));
    return std::nullopt;
  }
  const auto first = check_number(key, (*list)[0], range);
  const auto second = check_number(key, (*list)[1], range);
  if (!first || !second) return std::nullopt;
  return std::array{*first, *second};
}

std::optional<std::string> Section::label(std::string_view key, std::string fallback) {
  const toml::node* node = ask(key);
  if (node == nullptr) return fallback;
  auto text = node->value_exact<std::string>();
  if (text && is_name(*text)) return text;
  complain(key, *node, "use " + name_rule + ", in quotes");
  return std::nullopt;
}

std::optional<std::size_t> Section::choice(std::string_view key,
                                           const std::vector<std::string>& names,
                                           std::string_view table) {
  const toml::node* node = ask(key);
  if (node == nullptr) {
    missing_.push_back({std::string(key), fmt::format("set it to a name from [{}]", table)});
    return std::nullopt;
  }
  if (names.empty()) return std::nullopt;  // That is reported where they should have been.

  const auto name = node->value_exact<std::string>();
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  complain(key, *node,
           fmt::format("it is not in [{}]; {}", table, suggest(name.value_or(""), names)));
  return std::nullopt;
}

void Section::table(std::string_view key, const Read& read) {
  if (const toml::node* node = ask(key)) {
    descend(key, *node, read);
    return;
  }
  const toml::table nothing;
  Section absent(nothing, path_to(key), problems_);
  read(absent);
  if (absent.missing_.empty()) return;
  std::vector<std::string> keys;
  keys.reserve(absent.missing_.size());
  for (const Missing& missing : absent.missing_) keys.push_back(missing.key);
  missing_.push_back(
      {std::string(key), fmt::format("add [{}] with {}", path_to(key), listed(keys))});
}

void Section::entries(std::string_view key, std::size_t most,
                      const std::function<void(const std::string&, Section&)>& read) {
  const toml::node* node = ask(key);
  const toml::table* all = node != nullptr ? node->as_table() : nullptr;
  if (node == nullptr || (all != nullptr && all->empty())) {
    missing_.push_back({std::string(key), fmt::format("add a table [{}.NAME]", path_to(key))});
    return;
  }
  if (all == nullptr || all->size() > most) {
    complain(key, *node, fmt::format("write up to {} tables [{}.NAME]", most, path_to(key)));
    return;
  }
  Section parent(*all, path_to(key), problems_);
  for (const auto& [entry_key, entry] : *all) {
    const std::string name(entry_key.str());
    if (!is_name(name)) parent.complain(name, entry, "name it with " + name_rule);
    parent.descend(name, entry, [&](Section& section) { read(name, section); });
  }
}

const toml::node* Section::ask(std::string_view key) {
  asked_.emplace_back(key);
  return table_.get(key);
}

void Section::descend(std::string_view key, const toml::node& node, const Read& read) {
  if (!node.is_table()) {
    complain(key, node, fmt::format("write it as a table, under [{}]", path_to(key)));
    return;
  }
  Section child(*node.as_table(), path_to(key), problems_);
  read(child);
  child.finish();
}

void Section::complain(std::string_view key, const toml::node& node, std::string_view message) {
  problems_.add(node.source().begin.line, path_to(key),
                fmt::format("cannot be {}; {}", describe(node), message));
}

void Section::finish() {
  for (const auto& [key, node] : table_) {
    if (std::ranges::count(asked_, key.str()) > 0) continue;
    problems_.add(key.source().begin.line, path_to(key.str()),
                  "unknown key; " + suggest(key.str(), asked_));
    // A misspelt key is one mistake, though it also leaves the right one missing.
    std::erase_if(missing_, [meant = nearest_name(key.str(), asked_)](const Missing& missing) {
      return missing.key == meant;
    });
  }
  for (const auto& [key, remedy] : missing_) {
    problems_.add(std::max<std::uint32_t>(table_.source().begin.line, 1), path_to(key),
                  "missing; " + remedy);
  }
}

std::string Section::path_to(std::string_view key) const {
  return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
}

}  // namespace volley::content
