#include "server/content/tiled/markings.hpp"

#include <fmt/format.h>

#include "protocol/motion/walls.hpp"

namespace volley::content::tiled {
namespace {

using SelectorType = Selector::Type;

constexpr std::size_t max_collision_layers = 32;

std::vector<Selector> collision_layers(const std::vector<std::string>& names) {
  std::vector<Selector> found;
  for (const std::string& name : names) {
    std::string letters = lower_case(name);
    std::erase_if(letters,
                  [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    const auto has = [&](std::string_view part) { return letters.find(part) != std::string::npos; };
    if (has("collision") && !has("nocollision") && !has("noncollision") &&
        found.size() < max_collision_layers)
      found.push_back({SelectorType::layer, name});
  }
  return found;
}

std::string line_for(const std::set<std::string>& selectors) {
  std::vector<std::string> quoted;
  quoted.reserve(selectors.size());
  for (const std::string& text : selectors) quoted.push_back(fmt::format("{:?}", text));
  return fmt::format("arena.walls = [{}]", listed(quoted));
}

// Whether no part of `inner` is outside `outer`. It gives up, with false, on a very intricate pair.
bool covers(const std::vector<Box>& outer, std::vector<Box> inner) {
  constexpr std::int64_t most_tests = 1 << 27;
  for (std::int64_t tests = 0; !inner.empty(); tests += std::ssize(outer)) {
    const Box box = inner.back();
    inner.pop_back();
    const auto over =
        std::ranges::find_if(outer, [&](const Box& one) { return one.overlaps(box); });
    if (over == outer.end() || tests > most_tests) return false;
    const Fixed top = std::max(box.low.y, over->low.y);
    const Fixed bottom = std::min(box.high.y, over->high.y);
    for (const Box& rest : {Box{box.low, {box.high.x, top}}, Box{{box.low.x, bottom}, box.high},
                            Box{{box.low.x, top}, {over->low.x, bottom}},
                            Box{{over->high.x, top}, {box.high.x, bottom}}}) {
      if (!rest.empty()) inner.push_back(rest);
    }
  }
  return true;
}

bool is_same_area(const std::vector<Box>& a, const std::vector<Box>& b) {
  return a == b || (covers(a, b) && covers(b, a));
}

}  // namespace

Markings::Markings(const std::vector<std::string>& layer_names, const Selectors& walls,
                   const Selectors& low)
    : are_walls_given_(walls.has_value()) {
  all_.push_back({low.value_or(std::vector<Selector>())});
  all_.push_back({walls.value_or(std::vector<Selector>{{SelectorType::layer, "walls"},
                                                       {SelectorType::class_name, "wall"},
                                                       {SelectorType::shapes}})});
  if (walls) return;
  all_.push_back({collision_layers(layer_names)});
  all_.push_back({{{SelectorType::layer, "wall"}}});
  all_.push_back({{{SelectorType::class_name, "collision"}}});
  all_.push_back({{{SelectorType::name, "wall"}}});
  all_.push_back({{{SelectorType::property, "collides"}}});
}

Markings::Set Markings::of(const Piece& piece) {
  Set found = 0;
  for (std::size_t at = 0; at < all_.size() && (found >> low_walls & 1U) == 0; ++at) {
    for (const Selector& selector : all_[at].selectors) {
      const Selector::Match match = selector.match(piece);
      const bool has_other_use = match == Selector::Match::by_layer && has_own(1U << at) &&
                                 piece.object != nullptr && !piece.class_name().empty();
      if (match == Selector::Match::none || has_other_use) continue;
      found |= 1U << at;
      all_[at].used.insert(selector.text());
    }
  }
  return found;
}

void Markings::add(Set markings, const Box& wall) {
  for (std::size_t at = 0; at < all_.size(); ++at) {
    if ((markings >> at & 1U) != 0) all_[at].list.add(wall);
  }
}

Markings::Walls Markings::choose(std::vector<std::string>& warnings) && {
  Walls walls{.chosen = 1U << low_walls | 1U << high_walls};
  const auto take = [&](std::size_t at, bool& is_too_many) {
    const bool has_overflowed = all_[at].list.has_overflowed();
    std::vector<Box> boxes = std::move(all_[at].list).joined();
    is_too_many = is_too_many || has_overflowed || boxes.size() > volley::Walls::max_boxes;
    return boxes;
  };
  walls.low = take(low_walls, walls.is_too_many);
  walls.high = take(high_walls, walls.is_too_many);
  if (walls.is_too_many) return walls;

  std::set<std::string> in_use = all_[high_walls].used;
  for (std::size_t at = high_walls + 1; at < all_.size(); ++at) {
    bool is_too_many = false;
    const std::vector<Box> boxes = take(at, is_too_many);
    const std::set<std::string>& used = all_[at].used;
    if (boxes.empty() || (!is_too_many && is_same_area(walls.high, boxes))) continue;
    if (!walls.high.empty() && !walls.is_guess) {
      warnings.push_back(fmt::format(
          "two markings of its walls disagree. The server goes by {}; for the other, write {}",
          line_for(in_use), line_for(used)));
    } else if (is_too_many || walls.high.size() + boxes.size() > volley::Walls::max_boxes) {
      warnings.push_back(
          fmt::format("{} would make more than {} rectangles, so it is not used; simplify them",
                      line_for(used), volley::Walls::max_boxes));
    } else {
      if (walls.is_guess)
        warnings.push_back(
            fmt::format("two markings of its walls disagree, and the server goes by both; for one "
                        "alone, write {} or {}",
                        line_for(in_use), line_for(used)));
      walls.high.insert(walls.high.end(), boxes.begin(), boxes.end());
      walls.chosen |= 1U << at;
      walls.is_guess = true;
      in_use = used;
    }
  }
  return walls;
}

}  // namespace volley::content::tiled
