// Collects the mistakes found while loading a game, each as a line that says where it is and how to
// fix it.
#pragma once

#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/text_file.hpp"

namespace volley::content {

/// `what()` has one line for each mistake.
class BadGame : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Where {
  std::string file;
  std::uint32_t line = 1;

  friend auto operator<=>(const Where&, const Where&) = default;
};

/// Keeps each mistake once, however often it is found, and lists them by file and line. It also
/// owns the `FileReader` for the game.
class Problems {
 public:
  /// Thrown by `add` after so many mistakes that continuing would only cost time and memory.
  struct TooMany : std::exception {};

  explicit Problems(FileReader files) : files_(std::move(files)) {}

  void add(const Where& where, std::string_view key, std::string_view message);
  /// Adds a note: something that is not a mistake, but has no effect on the server.
  void note(const Where& where, std::string_view message);

  /// Adds a warning: the game loads, but likely not as it was meant.
  void warn(const Where& where, std::string_view message);
  [[nodiscard]] std::size_t count() const { return mistakes_.size(); }
  [[nodiscard]] std::vector<std::string> warnings() const { return lines_of(warnings_); }
  /// The warnings, and then the notes.
  [[nodiscard]] std::vector<std::string> notes() const;

  [[nodiscard]] FileReader& files() { return files_; }
  /// Throws BadGame.
  [[noreturn]] void raise() const;

 private:
  using Found = std::set<std::pair<Where, std::string>>;

  [[nodiscard]] static std::vector<std::string> lines_of(const Found& found);

  Found mistakes_;
  Found warnings_;
  Found notes_;
  std::size_t times_found_ = 0;
  FileReader files_;
};

[[nodiscard]] std::string listed(const std::vector<std::string>& items,
                                 std::string_view separator = ", ");

/// The name that `wrong` is most likely a typo of, or empty if none is close.
[[nodiscard]] std::string nearest_name(std::string_view wrong,
                                       const std::vector<std::string>& names);

/// Returns advice for an unknown name: the nearest valid name, or else a list of them all.
[[nodiscard]] std::string suggest(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace volley::content
