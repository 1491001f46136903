// The entry point of every test program.
#include <cstdlib>

#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  spdlog::set_level(spdlog::level::off);
  // Property tests run the same cases every time, unless the environment asks for others.
  setenv("RC_PARAMS", "seed=1 max_success=300 max_size=400", 0);
  return RUN_ALL_TESTS();
}
