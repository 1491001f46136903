// Chooses what one client is sent when its budget has no room for all that it lacks.
//
// Most of the room goes to what threatens the player soonest. The rest is a round robin over
// everything else, so that nothing waits for ever.
#pragma once

#include "server/replication/delivery/send_list.hpp"

namespace volley::replication {

class Prioritizer {
 public:
  using Index = std::uint32_t;  // Of an item in the send list.

  /// The player whom a snapshot is for.
  struct Viewer {
    Seat seat = 0;
    Kinematics kinematics;
    Fixed walking_speed;
    int tick_rate = 0;
    double loss = 0;  // The share of datagrams that their link loses.
  };

  void reserve(std::size_t items) {
    candidates_.reserve(items);
    chosen_.reserve(items);
  }

  /// Whether these items are sure to fit, besides the overhead of their datagrams and vectors.
  [[nodiscard]] static bool fits(const SendList& send_list, std::span<const Index> items,
                                 std::size_t room);

  /// Cuts `items`, which are in order, down to those that are sent. It advances `turn`, the
  /// place in the round robin.
  void choose(const SendList& send_list, const Viewer& viewer, std::size_t bytes,
              std::uint32_t& turn, std::vector<Index>& items);

 private:
  /// One record's worth: an item, or several pellets of one shot.
  struct Candidate {
    Index first = 0;  // An index into `items`.
    std::uint16_t count = 1;
    std::uint16_t bytes = 0;
    float seconds = 0;       // Until it matters to the player.
    std::uint32_t wait = 0;  // How far it is from its turn in the round robin.
  };

  /// Moves the best of `among` that fit to its front. Returns their number, and subtracts
  /// their size from `bytes`.
  template <class Key>
  static std::size_t take_best(std::span<Candidate> among, Key key, std::size_t& bytes);

  std::vector<Candidate> candidates_;
  std::vector<Index> chosen_;
};

}  // namespace volley::replication
