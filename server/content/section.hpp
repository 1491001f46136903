// Reads typed values from one TOML table, and reports what is missing, wrong or unknown.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "server/content/problems.hpp"
#include "server/sim/definitions/scripting.hpp"

// Forward declarations: most readers need no more of toml++, which is slow to compile.
// NOLINTBEGIN(modernize-concat-nested-namespaces, readability-identifier-naming)
namespace toml {
inline namespace v3 {
class node;
class table;
}  // namespace v3
}  // namespace toml
// NOLINTEND(modernize-concat-nested-namespaces, readability-identifier-naming)

namespace volley::content {

/// The numbers that a key accepts.
struct Range {
  double least = 0;
  double most = 0;
  bool whole = false;
  /// The default, used when the key is left out. If there is none, the key is required.
  std::optional<double> fallback;
  /// Why the bounds are what they are, if they depend on other keys.
  std::string_view reason;
};

/// The names that a key can hold.
struct Names {
  std::vector<std::string> all;
  /// The table that defines the names, as in "[bullets]". Empty for built-in keywords.
  std::string home;
  /// If set, an empty `all` is reported once, at `home`, and not at each use.
  bool required = false;
};

/// One TOML table. A getter that finds a mistake reports it and returns `nullopt` or an empty list.
/// Checks that depend on that value are then skipped, so one mistake makes one line.
class Section {
 public:
  using Read = std::function<void(Section&)>;

  /// Runs `read` on the table, then reports the keys that it did not ask for.
  static void visit(const toml::table& table, Problems& problems, const Read& read);

  /// Whether the key is present. Asking also keeps the key from being reported as unknown.
  [[nodiscard]] bool has(std::string_view key) { return ask(key) != nullptr; }
  [[nodiscard]] bool is_false(std::string_view key);
  [[nodiscard]] bool is_text(std::string_view key);
  [[nodiscard]] bool is_table(std::string_view key);
  [[nodiscard]] bool is_list(std::string_view key);
  /// All of its keys, in order of name.
  [[nodiscard]] std::vector<std::string> keys() const;

  /// From now on, a key that is left out is taken from the parent's table of that name, whose own
  /// mistakes are not reported again.
  void inherit(const Section& parent, std::string_view key);
  [[nodiscard]] bool is_inherited(std::string_view key) const;

  std::optional<double> number(std::string_view key, const Range& range);
  bool flag(std::string_view key, bool fallback);
  std::optional<std::string> label(std::string_view key, std::string fallback);
  /// Returns the index in `names` of the key's value. The key is required.
  std::optional<std::size_t> choice(std::string_view key, const Names& names);

  // These return `nullopt` or an empty list for a key that is left out.
  std::optional<std::array<double, 2>> pair(std::string_view key, const Range& range);
  std::optional<std::string> text(std::string_view key);
  /// A number, a flag or a text.
  std::optional<sim::Property::Value> scalar(std::string_view key);
  /// A table of any values, as JSON.
  std::optional<std::string> json(std::string_view key);
  /// A list of up to `most` texts, or a single one.
  std::optional<std::vector<std::string>> texts(std::string_view key, std::size_t most);
  /// A list of up to `most` different labels.
  std::vector<std::string> labels(std::string_view key, std::size_t most);
  /// A list of up to `most` different names, or a single one.
  std::vector<std::size_t> choices(std::string_view key, const Names& names, std::size_t most);
  /// A table from names to numbers, in the order in which they are written.
  std::vector<std::pair<std::size_t, double>> amounts(std::string_view key, const Names& names,
                                                      const Range& range);

  /// A table from names to numbers, flags and texts.
  std::vector<sim::Property> properties(std::string_view key);

  /// A table that is left out reads as an empty one.
  void table(std::string_view key, const Read& read);
  /// For `[[key]]`: reads each of up to `most` tables.
  void tables(std::string_view key, std::size_t most, const Read& read);

  /// For `[key.NAME]`: the names, of which there may be up to `most`. Call it before `entries`.
  Names names(std::string_view key, std::size_t most, bool required);
  void entries(std::string_view key, const Names& names,
               const std::function<void(const std::string& name, Section&)>& read);

  /// Reports a mistake that no getter can detect, at the key's line or else at the table's.
  void complain(std::string_view key, std::string_view message);
  void report_missing(std::string_view key, std::string remedy);
  [[nodiscard]] Where where(std::string_view key) const;
  /// The file, the line and the key, for a message that comes later.
  [[nodiscard]] std::string place_of(std::string_view key) const;

 private:
  struct Missing {
    std::string key;
    std::string remedy;
  };

  Section(const toml::table& table, std::string path, Problems& problems);

  const toml::node* ask(std::string_view key);
  /// Returns the keys that `read` requires, by running it on an empty table.
  std::vector<std::string> keys_needed_by(std::string_view key, const Read& read);
  void descend(std::string_view key, const toml::node& node, const Read& read);
  std::optional<double> check_number(std::string_view key, const toml::node& node,
                                     const Range& range);
  std::optional<std::size_t> check_choice(std::string_view key, const toml::node& node,
                                          const Names& names);
  void refuse(std::string_view key, const toml::node& node, std::string_view remedy);
  void finish();
  [[nodiscard]] std::string path_to(std::string_view key) const;

  const toml::table& table_;
  const toml::table* base_ = nullptr;  // The table that it inherits from.
  std::string path_;
  Problems& problems_;
  std::vector<std::string> asked_;
  std::vector<Missing> missing_;
};

/// Returns advice for a name that is not in `names`.
[[nodiscard]] std::string remedy_for(std::string_view wrong, const Names& names);

}  // namespace volley::content
