#include "server/content/section.hpp"

#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include <boost/json.hpp>
#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/content/toml_files.hpp"

namespace volley::content {
namespace {

constexpr std::size_t max_properties = 64;

std::string describe(const Range& range) {
  return fmt::format("a {}number from {:.7g} to {:.7g}{}{}", range.whole ? "whole " : "",
                     range.least, range.most, range.reason.empty() ? "" : ", ", range.reason);
}

std::string describe(const toml::node& node) {
  if (const auto* table = node.as_table()) return table->empty() ? "empty" : "a table";
  if (const auto* list = node.as_array()) return list->empty() ? "empty" : "a list";
  if (const auto* text = node.as_string()) return fmt::format("\"{:.80}\"", text->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  std::ostringstream out;
  node.visit([&out](const auto& value) { out << value; });
  return out.str();
}

std::string name_rule() {
  return fmt::format("1 to {} bytes of text without control characters", link::max_label_bytes);
}

bool is_name(std::string_view text) { return !text.empty() && link::is_label(text); }

std::optional<sim::Property::Value> scalar_of(const toml::node& node) {
  if (const auto* value = node.as_integer()) return value->get();
  if (const auto* value = node.as_floating_point()) return value->get();
  if (const auto* value = node.as_boolean()) return value->get();
  if (const auto* value = node.as_string()) return value->get();
  return std::nullopt;
}

// Returns `nullopt` for what JSON has no form of.
// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth_left`.
std::optional<boost::json::value> json_of(const toml::node& node, int depth_left) {
  if (const auto scalar = scalar_of(node)) {
    if (!std::isfinite(node.value_exact<double>().value_or(0))) return std::nullopt;
    return std::visit([](const auto& value) { return boost::json::value_from(value); }, *scalar);
  }
  if (depth_left == 0) return std::nullopt;
  if (const toml::array* items = node.as_array()) {
    boost::json::array list;
    for (const toml::node& item : *items) {
      auto value = json_of(item, depth_left - 1);
      if (!value) return std::nullopt;
      list.push_back(std::move(*value));
    }
    return boost::json::value(std::move(list));
  }
  const toml::table* members = node.as_table();
  if (members == nullptr) return std::nullopt;
  boost::json::object object;
  for (const auto& [key, member] : *members) {
    auto value = json_of(member, depth_left - 1);
    if (!value) return std::nullopt;
    object[key.str()] = std::move(*value);
  }
  return boost::json::value(std::move(object));
}

}  // namespace

std::string remedy_for(std::string_view wrong, const Names& names) {
  if (names.home.empty()) return suggest(wrong, names.all);
  if (names.all.empty()) return fmt::format("there is nothing in {}; define it there", names.home);
  return fmt::format("it is not in {}; {}", names.home, suggest(wrong, names.all));
}

Section::Section(const toml::table& table, std::string path, Problems& problems)
    : table_(table), path_(std::move(path)), problems_(problems) {}

void Section::visit(const toml::table& table, Problems& problems, const Read& read) {
  Section root(table, "", problems);
  read(root);
  root.finish();
}

bool Section::is_false(std::string_view key) {
  const toml::node* node = ask(key);
  return node != nullptr && node->value_exact<bool>() == false;
}

bool Section::is_text(std::string_view key) {
  const toml::node* node = ask(key);
  return node != nullptr && node->is_string();
}

bool Section::is_table(std::string_view key) {
  const toml::node* node = ask(key);
  return node != nullptr && node->is_table();
}

bool Section::is_list(std::string_view key) {
  const toml::node* node = ask(key);
  return node != nullptr && node->is_array();
}

std::vector<std::string> Section::keys() const {
  std::set<std::string> all;
  for (const toml::table* table : {&table_, base_}) {
    if (table == nullptr) continue;
    for (const auto& [key, node] : *table) all.emplace(key.str());
  }
  return {all.begin(), all.end()};
}

void Section::inherit(const Section& parent, std::string_view key) {
  base_ = parent.table_[key].as_table();
}

bool Section::is_inherited(std::string_view key) const {
  return base_ != nullptr && !table_.contains(key) && base_->contains(key);
}

std::optional<double> Section::number(std::string_view key, const Range& range) {
  if (const toml::node* node = ask(key)) return check_number(key, *node, range);
  if (!range.fallback) report_missing(key, "set it to " + describe(range));
  return range.fallback;
}

std::optional<double> Section::check_number(std::string_view key, const toml::node& node,
                                            const Range& range) {
  const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
  if (value && *value >= range.least && *value <= range.most &&
      (!range.whole || *value == std::floor(*value))) {
    return value;
  }
  refuse(key, node, "use " + describe(range) + (node.is_string() ? ", without quotes" : ""));
  return std::nullopt;
}

bool Section::flag(std::string_view key, bool fallback) {
  const toml::node* node = ask(key);
  if (node == nullptr) return fallback;
  if (!node->is_boolean()) refuse(key, *node, "use true or false, without quotes");
  return node->value_exact<bool>().value_or(fallback);
}

std::optional<std::array<double, 2>> Section::pair(std::string_view key, const Range& range) {
  const toml::node* node = ask(key);
  if (node == nullptr) return std::nullopt;
  const toml::array* list = node->as_array();
  if (list == nullptr || list->size() != 2) {
    refuse(key, *node, "use [width, height], each " + describe(range));
    return std::nullopt;
  }
  const auto first = check_number(key, (*list)[0], range);
  const auto second = check_number(key, (*list)[1], range);
  if (!first || !second) return std::nullopt;
  return std::array{*first, *second};
}

std::optional<std::string> Section::text(std::string_view key) {
  const toml::node* node = ask(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) refuse(key, *node, "use text, in quotes");
  return node->value_exact<std::string>();
}

std::optional<sim::Property::Value> Section::scalar(std::string_view key) {
  const toml::node* node = ask(key);
  if (node == nullptr) return std::nullopt;
  auto value = scalar_of(*node);
  if (!value) refuse(key, *node, "use a number, true or false, or text in quotes");
  return value;
}

std::optional<std::string> Section::json(std::string_view key) {
  constexpr int max_depth = 8;
  const toml::node* node = ask(key);
  if (node == nullptr) return std::nullopt;
  auto value = node->is_table() ? json_of(*node, max_depth) : std::nullopt;
  if (!value) {
    refuse(
        key, *node,
        fmt::format("use a table of finite numbers, flags, texts, lists and tables, up to {} deep",
                    max_depth));
    return std::nullopt;
  }
  const toml::table* inherited = base_ != nullptr ? (*base_)[key].as_table() : nullptr;
  if (const auto rest = inherited != nullptr ? json_of(*inherited, max_depth) : std::nullopt) {
    for (const auto& member : rest->get_object()) value->get_object().insert(member);
  }
  return boost::json::serialize(*value);
}

std::optional<std::vector<std::string>> Section::texts(std::string_view key, std::size_t most) {
  const toml::node* node = ask(key);
  if (node == nullptr) return std::nullopt;
  if (const auto one = node->value_exact<std::string>()) return std::vector{*one};
  const toml::array* list = node->as_array();
  if (list == nullptr || list->size() > most ||
      (!list->empty() && !list->is_homogeneous<std::string>())) {
    refuse(key, *node, fmt::format("use a list of up to {} texts, each in quotes", most));
    return std::nullopt;
  }
  std::vector<std::string> found;
  for (const toml::node& item : *list) found.push_back(item.value_or(std::string()));
  return found;
}

std::optional<std::string> Section::label(std::string_view key, std::string fallback) {
  const toml::node* node = ask(key);
  if (node == nullptr) return fallback;
  auto given = node->value_exact<std::string>();
  if (given && is_name(*given)) return given;
  refuse(key, *node, "use " + name_rule() + ", in quotes");
  return std::nullopt;
}

std::vector<std::string> Section::labels(std::string_view key, std::size_t most) {
  std::vector<std::string> found;
  const toml::node* node = ask(key);
  if (node == nullptr) return found;
  if (!node->is_array() || node->as_array()->size() > most) {
    refuse(key, *node,
           fmt::format(R"(use a list of up to {} names, such as ["red", "blue"])", most));
    return found;
  }
  for (const toml::node& item : *node->as_array()) {
    const std::string name = item.value_exact<std::string>().value_or("");
    if (!is_name(name) || std::ranges::count(found, name) > 0) {
      refuse(key, item, "give each its own name, of " + name_rule());
    } else {
      found.push_back(name);
    }
  }
  return found;
}

std::optional<std::size_t> Section::choice(std::string_view key, const Names& names) {
  if (const toml::node* node = ask(key)) return check_choice(key, *node, names);
  report_missing(key, "set it to a name from " + names.home);
  return std::nullopt;
}

std::optional<std::size_t> Section::check_choice(std::string_view key, const toml::node& node,
                                                 const Names& names) {
  const auto name = node.value_exact<std::string>();
  const auto found = std::ranges::find(names.all, name);
  if (found != names.all.end()) return found - names.all.begin();
  if (!names.all.empty() || !names.required)
    refuse(key, node, remedy_for(name.value_or(""), names));
  return std::nullopt;
}

std::vector<std::size_t> Section::choices(std::string_view key, const Names& names,
                                          std::size_t most) {
  std::vector<std::size_t> found;
  const auto add = [&](const toml::node& item) {
    const auto index = check_choice(key, item, names);
    if (!index) return;
    if (found.size() == most || std::ranges::count(found, *index) > 0) {
      refuse(key, item, fmt::format("list each once, and at most {}", most));
    } else {
      found.push_back(*index);
    }
  };
  if (const toml::node* node = ask(key); node != nullptr && node->is_array()) {
    if (node->as_array()->empty() && names.home.empty())
      refuse(key, *node, "list some of: " + listed(names.all));
    for (const toml::node& item : *node->as_array()) add(item);
  } else if (node != nullptr) {
    add(*node);
  }
  return found;
}

std::vector<std::pair<std::size_t, double>> Section::amounts(std::string_view key,
                                                             const Names& names,
                                                             const Range& range) {
  std::vector<std::pair<std::size_t, double>> found;
  const toml::node* node = ask(key);
  if (node == nullptr) return found;
  if (!node->is_table() || node->as_table()->empty()) {
    refuse(key, *node, fmt::format("use {{ NAME = number }}, with names from {}", names.home));
    return found;
  }
  std::map<std::pair<toml::source_position, std::size_t>, double> in_order;
  for (const auto& [name, amount] : *node->as_table()) {
    const std::string path = fmt::format("{}.{}", key, name.str());
    const auto known = std::ranges::find(names.all, name.str());
    const auto value = check_number(path, amount, range);
    if (known == names.all.end()) {
      problems_.add(where_is(name.source()), path_to(path), remedy_for(name.str(), names));
    } else if (value) {
      in_order[{name.source().begin, known - names.all.begin()}] = *value;
    }
  }
  found.reserve(in_order.size());
  for (const auto& [place, value] : in_order) found.emplace_back(place.second, value);
  return found;
}

std::vector<sim::Property> Section::properties(std::string_view key) {
  std::vector<sim::Property> found;
  if (const toml::table* given = table_[key].as_table();
      given != nullptr && given->size() > max_properties) {
    refuse(key, *ask(key),
           fmt::format("set up to {}, and keep the rest in the script", max_properties));
    return found;
  }
  table(key, [&found](Section& section) {
    for (const std::string& name : section.keys()) {
      if (auto value = section.scalar(name))
        found.push_back({name, std::move(*value), section.place_of(name)});
    }
  });
  return found;
}

void Section::table(std::string_view key, const Read& read) {
  if (const toml::node* node = ask(key)) {
    descend(key, *node, read);
    return;
  }
  const std::vector<std::string> needed = keys_needed_by(key, read);
  if (!needed.empty())
    report_missing(key, fmt::format("add [{}] with {}", path_to(key), listed(needed)));
}

std::vector<std::string> Section::keys_needed_by(std::string_view key, const Read& read) {
  const toml::table nothing;
  Section absent(nothing, path_to(key), problems_);
  read(absent);
  std::vector<std::string> keys;
  keys.reserve(absent.missing_.size());
  for (const Missing& missing : absent.missing_) keys.push_back(missing.key);
  return keys;
}

void Section::tables(std::string_view key, std::size_t most, const Read& read) {
  const toml::node* node = ask(key);
  if (node == nullptr) return;
  const toml::array* list = node->as_array();
  if (list == nullptr || list->size() > most) {
    refuse(key, *node, fmt::format("write up to {} tables, each under [[{}]]", most, path_to(key)));
    return;
  }
  for (std::size_t at = 0; at < list->size(); ++at) {
    descend(fmt::format("{}[{}]", key, at + 1), (*list)[at], read);
  }
}

Names Section::names(std::string_view key, std::size_t most, bool required) {
  Names found{.home = fmt::format("[{}]", path_to(key)), .required = required};
  const toml::node* node = ask(key);
  const toml::table* all = node != nullptr ? node->as_table() : nullptr;
  if (node == nullptr || (all != nullptr && all->empty())) {
    if (required) report_missing(key, fmt::format("add a table [{}.NAME]", path_to(key)));
  } else if (all == nullptr || all->size() > most) {
    refuse(key, *node, fmt::format("write up to {} tables [{}.NAME]", most, path_to(key)));
    found.required = true;
  } else {
    for (const auto& [name, entry] : *all) found.all.emplace_back(name.str());
  }
  return found;
}

void Section::entries(std::string_view key, const Names& names,
                      const std::function<void(const std::string&, Section&)>& read) {
  if (names.all.empty()) return;
  const toml::table& all = *table_.get(key)->as_table();
  Section parent(all, path_to(key), problems_);
  for (const std::string& name : names.all) {
    const toml::node& entry = *all.get(name);
    if (!is_name(name)) parent.refuse(name, entry, "name it with " + name_rule());
    parent.descend(name, entry, [&](Section& section) { read(name, section); });
  }
}

const toml::node* Section::ask(std::string_view key) {
  if (std::ranges::count(asked_, key) == 0) asked_.emplace_back(key);
  return is_inherited(key) ? base_->get(key) : table_.get(key);
}

void Section::descend(std::string_view key, const toml::node& node, const Read& read) {
  if (!node.is_table()) {
    // Reading an empty table finds the required keys. It also still creates the entry's definition,
    // which other definitions refer to by index.
    const std::vector<std::string> needed = keys_needed_by(key, read);
    refuse(key, node,
           fmt::format("write it as a table{}, under [{}] or in {{ }}",
                       needed.empty() ? "" : " with " + listed(needed), path_to(key)));
    return;
  }
  const toml::table nothing;
  Section child(is_inherited(key) ? nothing : *node.as_table(), path_to(key), problems_);
  if (base_ != nullptr) child.base_ = (*base_)[key].as_table();
  read(child);
  child.finish();
}

Where Section::where(std::string_view key) const {
  const toml::node* node = is_inherited(key) ? base_->get(key) : table_.get(key);
  return where_is(node != nullptr ? node->source() : table_.source());
}

std::string Section::place_of(std::string_view key) const {
  const Where at = where(key);
  return fmt::format("{}:{}: {}", at.file, at.line, path_to(key));
}

void Section::complain(std::string_view key, std::string_view message) {
  if (!is_inherited(key)) problems_.add(where(key), path_to(key), message);
}

void Section::report_missing(std::string_view key, std::string remedy) {
  missing_.push_back({std::string(key), std::move(remedy)});
}

void Section::refuse(std::string_view key, const toml::node& node, std::string_view remedy) {
  if (is_inherited(key)) return;
  problems_.add(where_is(node.source()), path_to(key),
                fmt::format("cannot be {}; {}", describe(node), remedy));
}

void Section::finish() {
  for (const auto& [key, node] : table_) {
    if (std::ranges::count(asked_, key.str()) > 0) continue;
    problems_.add(where_is(key.source()), path_to(key.str()),
                  "unknown key; " + suggest(key.str(), asked_));
    // A misspelt key is one mistake, though it also leaves the right one missing.
    std::erase_if(missing_, [meant = nearest_name(key.str(), asked_)](const Missing& missing) {
      return missing.key == meant;
    });
  }
  for (const auto& [key, remedy] : missing_) complain(key, "missing; " + remedy);
}

std::string Section::path_to(std::string_view key) const {
  return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
}

}  // namespace volley::content
