// The default bot: picks a random heading every second, turns its aim 90° a second, and fires.
#pragma once

#include <random>

#include "protocol/link/time.hpp"
#include "protocol/motion/intent.hpp"

namespace volley::client {

class Bot {
 public:
  Bot(std::uint32_t seed, link::Time now);

  [[nodiscard]] Intent intent(link::Time now);

 private:
  [[nodiscard]] Angle random_angle();

  std::minstd_rand random_;
  link::Time started_;
  link::Time next_turn_;
  Angle first_aim_;
  Angle heading_;
};

}  // namespace volley::client
