// What reading a game has found: its intake, and each mistake as a line that says where and what to
// do.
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

/// Each is kept once, however often it is found, and they are given in the order of the files.
class Problems {
 public:
  /// Thrown by `add` after so many mistakes that looking on would only cost time and memory.
  struct TooMany : std::exception {};

  explicit Problems(FileReader files) : files_(std::move(files)) {}

  void add(const Where& where, std::string_view key, std::string_view message);
  /// For what is no mistake, but has no effect on the server.
  void note(const Where& where, std::string_view message);

  [[nodiscard]] std::size_t count() const { return mistakes_.size(); }
  [[nodiscard]] std::vector<std::string> notes() const { return lines_of(notes_); }

  [[nodiscard]] FileReader& files() { return files_; }
  /// Throws BadGame.
  [[noreturn]] void raise() const;

 private:
  using Found = std::set<std::pair<Where, std::string>>;

  [[nodiscard]] static std::vector<std::string> lines_of(const Found& found);

  Found mistakes_;
  Found notes_;
  std::size_t times_found_ = 0;
  FileReader files_;
};

[[nodiscard]] std::string listed(const std::vector<std::string>& items,
                                 std::string_view separator = ", ");

/// The name that `wrong` is most likely a typo of, or empty if none is close.
[[nodiscard]] std::string nearest_name(std::string_view wrong,
                                       const std::vector<std::string>& names);

/// A remedy for a name that does not exist: the nearest one, or else all of them.
[[nodiscard]] std::string suggest(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace volley::content
