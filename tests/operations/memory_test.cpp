// The kind of growth that `./dev soak` takes minutes to show.
#include <gtest/gtest.h>

#include "tests/operations/backend.hpp"

namespace volley::test {
namespace {

TEST(Memory, WhatRoomsReservedGoesBackToTheSystemThoughALaterRoomLivesOn) {
  const Backend backend({"--game", "horde"});
  const auto reserved = [&] { return backend.server.metric("process_virtual_memory_bytes"); };
  const auto open_room = [&](int number) {
    const std::string request_body = R"({"name": ")" + std::to_string(number) + "\"}";
    EXPECT_EQ(backend.call("POST /v1/rooms", request_body).status, 201);
  };
  const auto close_room = [&](int number) {
    EXPECT_EQ(backend.call("DELETE /v1/rooms/" + std::to_string(number)).status, 200);
  };
  // The first large block that is freed is what would raise glibc's mmap threshold.
  open_room(0);
  close_room(0);
  ASSERT_TRUE(backend.server.reaches("volley_rooms", 0));
  const double before = reserved();
  if (before > 1e12) GTEST_SKIP() << "a sanitizer has replaced the allocator";

  constexpr int rooms = 40;
  for (int room = 1; room <= rooms + 1; ++room) open_room(room);
  const double rise = reserved() - before;
  for (int room = 1; room <= rooms; ++room) close_room(room);
  ASSERT_TRUE(backend.server.reaches("volley_rooms", 1));
  EXPECT_LT(reserved() - before, rise / 2);
}

}  // namespace
}  // namespace volley::test
