// A player in a simulated match who sends the rules messages, and keeps all that they are told.
#pragma once

#include <gtest/gtest.h>

#include "tests/support/match.hpp"

namespace volley::test {

using Said = client::Message;

struct Listener {
  Listener(Match& owner, const std::string& player, const std::string& room = "room")
      : match(owner),
        session_client(
            match.join_session_client({.room = room, .name = player, .player = player})) {}

  [[nodiscard]] const client::Client& client() const { return *session_client.session.client(); }
  void say(const std::string& name, const std::string& json = "null") const {
    ASSERT_TRUE(session_client.session.send(name, json));
  }
  std::vector<Said> listen(int ticks) {
    std::vector<Said> heard;
    for (int tick = 0; tick < ticks; ++tick) {
      match.run();
      std::ranges::copy(session_client.session.messages(), std::back_inserter(heard));
      levels += std::ranges::count(session_client.session.events(), client::Event::Kind::level,
                                   &client::Event::kind);
    }
    return heard;
  }

  Match& match;
  SessionClient& session_client;
  std::ptrdiff_t levels = 0;
};

}  // namespace volley::test
