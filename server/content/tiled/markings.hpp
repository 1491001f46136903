// The ways in which a map may mark its walls, and the choice among them.
#pragma once

#include "server/content/tiled/selector.hpp"
#include "server/content/tiled/wall_list.hpp"

namespace volley::content::tiled {

using Selectors = std::optional<std::vector<Selector>>;

class Markings {
 public:
  /// A bit for each marking.
  using Set = std::uint32_t;

  struct Walls {
    std::vector<Box> high;
    std::vector<Box> low;
    Set chosen = 0;
    bool is_guess = false;  // They are by a marking that is only usual.
    bool is_too_many = false;
  };

  /// Where `walls` is not given, it tries Volley's own marking and the usual ones.
  Markings(const std::vector<std::string>& layer_names, const Selectors& walls,
           const Selectors& low);

  /// Returns the markings that make a wall of the piece.
  [[nodiscard]] Set of(const Piece& piece);
  /// Whether any of them is Volley's own.
  [[nodiscard]] bool has_own(Set markings) const {
    return !are_walls_given_ && (markings >> high_walls & 1U) != 0;
  }
  void add(Set markings, const Box& wall);

  /// `warnings` gets a line for each marking that disagrees with the one that is chosen.
  [[nodiscard]] Walls choose(std::vector<std::string>& warnings) &&;

 private:
  // The first two markings. The usual ones follow.
  static constexpr std::size_t low_walls = 0;
  static constexpr std::size_t high_walls = 1;

  struct Marking {
    std::vector<Selector> selectors;
    std::set<std::string> used;  // The texts of those that have matched.
    WallList list;
  };

  bool are_walls_given_;
  std::vector<Marking> all_;
};

}  // namespace volley::content::tiled
