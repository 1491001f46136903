// What reading a game has found: its files, and each mistake as a line that says where and what to
// do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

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
  void add(const Where& where, std::string_view key, std::string_view message);
  /// For what is no mistake, but has no effect on the server.
  void note(const Where& where, std::string_view message);

  [[nodiscard]] std::size_t count() const { return mistakes_.size(); }
  [[nodiscard]] std::vector<std::string> notes() const { return lines_of(notes_); }

  /// Keeps the text of a file that the game is made of.
  void keep(const std::filesystem::path& file, const std::string& text) {
    texts_[std::filesystem::absolute(file).lexically_normal()] = text;
  }
  [[nodiscard]] const std::map<std::string, std::string>& texts() const { return texts_; }
  /// Throws BadGame.
  [[noreturn]] void raise() const;

 private:
  using Found = std::set<std::pair<Where, std::string>>;

  [[nodiscard]] static std::vector<std::string> lines_of(const Found& found);

  Found mistakes_;
  Found notes_;
  std::map<std::string, std::string> texts_;
};

[[nodiscard]] std::string listed(const std::vector<std::string>& items,
                                 std::string_view separator = ", ");

/// The name that `wrong` is most likely a typo of, or empty if none is close.
[[nodiscard]] std::string nearest_name(std::string_view wrong,
                                       const std::vector<std::string>& names);

/// A remedy for a name that does not exist: the nearest one, or else all of them.
[[nodiscard]] std::string suggest(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace volley::content
