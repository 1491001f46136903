// Reads typed values from one TOML table, and reports what is missing, wrong or unknown.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include <toml++/toml.h>

#include "server/content/problems.hpp"

namespace volley::content {

/// The values that a key takes.
struct Range {
  double least = 0;
  double most = 0;
  bool whole = false;
  /// Used when the key is left out. Without one the key is required.
  std::optional<double> fallback;
  /// Why the bounds are what they are, if they depend on other keys.
  std::string_view reason;
};

/// A getter that finds a mistake reports it and gives nothing. Checks that depend on that value are
/// then skipped, so one mistake makes one line.
class Section {
 public:
  using Read = std::function<void(Section&)>;

  /// Runs `read` on the table, then reports the keys that it did not ask for.
  static void visit(const toml::table& table, Problems& problems, const Read& read);

  std::optional<double> number(std::string_view key, const Range& range);
  /// Optional: nothing if it is left out.
  std::optional<std::array<double, 2>> pair(std::string_view key, const Range& range);
  std::optional<std::string> label(std::string_view key, std::string fallback);
  /// The index of the name that the key holds, among the entries of `table`.
  std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string>& names,
                                    std::string_view table);

  /// A table that is left out reads as an empty one.
  void table(std::string_view key, const Read& read);
  /// For `[key.NAME]`: reads each of the entries, of which there must be 1 to `most`.
  void entries(std::string_view key, std::size_t most,
               const std::function<void(const std::string& name, Section&)>& read);

  [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }

 private:
  struct Missing {
    std::string key;
    std::string remedy;
  };

  Section(const toml::table& table, std::string path, Problems& problems);

  const toml::node* ask(std::string_view key);
  void descend(std::string_view key, const toml::node& node, const Read& read);
  std::optional<double> check_number(std::string_view key, const toml::node& node,
                                     const Range& range);
  void complain(std::string_view key, const toml::node& node, std::string_view message);
  void finish();
  [[nodiscard]] std::string path_to(std::string_view key) const;

  const toml::table& table_;
  std::string path_;
  Problems& problems_;
  std::vector<std::string> asked_;
  std::vector<Missing> missing_;
};

}  // namespace volley::content
