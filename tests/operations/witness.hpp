// An honest player, who counts the snapshots that arrive against the ticks that the room has run.
#pragma once

#include "tests/operations/backend.hpp"

namespace volley::test {

class Witness {
 public:
  /// Throws if the token, which is base64, does not get it in.
  explicit Witness(std::string_view token);

  /// Plays for at least that many ticks, doing `meanwhile` about 100 times a second. Gives the
  /// share of their snapshots that it got, in percent.
  [[nodiscard]] double percent_kept_over(int ticks, const std::function<void()>& meanwhile);

 private:
  UdpPlayer player_;
};

}  // namespace volley::test
