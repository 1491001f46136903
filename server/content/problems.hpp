// Mistakes found in a game's files, each as one line that says where it is and what to do.
#pragma once

#include <cstdint>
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

class Problems {
 public:
  explicit Problems(std::string file) : file_(std::move(file)) {}

  void add(std::uint32_t line, std::string_view key, std::string_view message);
  [[nodiscard]] bool empty() const { return found_.empty(); }

  /// Throws BadGame, with the mistakes in the order of the file.
  [[noreturn]] void raise();

 private:
  std::string file_;
  std::vector<std::pair<std::uint32_t, std::string>> found_;
};

[[nodiscard]] std::string listed(const std::vector<std::string>& items,
                                 std::string_view separator = ", ");

/// The name that `wrong` is most likely a typo of, or empty if none is close.
[[nodiscard]] std::string nearest_name(std::string_view wrong,
                                       const std::vector<std::string>& names);

/// A remedy for a name that does not exist: the nearest one, or else all of them.
[[nodiscard]] std::string suggest(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace volley::content
