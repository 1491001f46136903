#include "server/content/problems.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/format.h>

namespace volley::content {
namespace {

constexpr std::size_t max_problems_shown = 100;
constexpr std::size_t max_times_found = 2000;
constexpr std::size_t max_line_bytes = 1000;

// A quoted TOML key can hold a line break or an escape sequence.
std::string one_line(std::string_view text) {
  std::string line;
  for (const char byte : text.substr(0, max_line_bytes)) {
    const auto code = static_cast<unsigned char>(byte);
    line += std::iscntrl(code) != 0 ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
  }
  return line;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t at = 1; at < costs.size(); ++at) {
      const std::size_t replace = diagonal + (lower(letter) == lower(b[at - 1]) ? 0 : 1);
      diagonal = costs[at];
      costs[at] = std::min({replace, costs[at] + 1, costs[at - 1] + 1});
    }
  }
  return costs.back();
}

}  // namespace

void Problems::add(const Where& where, std::string_view key, std::string_view message) {
  if (++times_found_ > max_times_found) throw TooMany();
  constexpr std::size_t max_key_bytes = 300;
  mistakes_.emplace(where, fmt::format("{}: {}", key.substr(0, max_key_bytes),
                                       message.substr(0, max_line_bytes)));
}

void Problems::note(const Where& where, std::string_view message) {
  if (notes_.size() < max_times_found) notes_.emplace(where, fmt::format("note: {}", message));
}

void Problems::warn(const Where& where, std::string_view message) {
  if (warnings_.size() < max_times_found)
    warnings_.emplace(where, fmt::format("warning: {}", message));
}

std::vector<std::string> Problems::notes() const {
  std::vector<std::string> lines = warnings();
  std::ranges::move(lines_of(notes_), std::back_inserter(lines));
  return lines;
}

std::vector<std::string> Problems::lines_of(const Found& found) {
  std::vector<std::string> lines;
  for (const auto& [where, text] : found) {
    if (lines.size() == max_problems_shown) {
      lines.push_back(
          one_line(fmt::format("{}: and {} more", where.file, found.size() - lines.size())));
      break;
    }
    lines.push_back(one_line(fmt::format("{}:{}: {}", where.file, where.line, text)));
  }
  return lines;
}

void Problems::raise() const {
  std::vector<std::string> lines = lines_of(mistakes_);
  if (times_found_ > max_times_found) {
    lines.push_back(one_line(mistakes_.rbegin()->first.file) +
                    ": too many mistakes to look for more; mend these first");
  }
  throw BadGame(listed(lines, "\n"));
}

// Not fmt::join, in which g++ 12 sees an overflow that is not there.
std::string listed(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : separator) += item;
  return text;
}

std::string nearest_name(std::string_view wrong, const std::vector<std::string>& names) {
  constexpr std::size_t longest_compared = 100;
  wrong = wrong.substr(0, longest_compared);
  std::string nearest;
  std::size_t least = std::max<std::size_t>(2, wrong.size() / 3) + 1;
  for (const std::string& name : names) {
    const std::size_t distance =
        edit_distance(wrong, std::string_view(name).substr(0, longest_compared));
    if (distance >= least) continue;
    least = distance;
    nearest = name;
  }
  return nearest;
}

std::string suggest(std::string_view wrong, const std::vector<std::string>& names) {
  const std::string nearest = nearest_name(wrong, names);
  if (!nearest.empty()) return fmt::format("did you mean \"{}\"?", nearest);
  return "use one of: " + listed(names);
}

}  // namespace volley::content
