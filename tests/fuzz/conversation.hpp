// What one end of a connection says, as pieces: taken from a real match, and said again.
#pragma once

#include <functional>

#include "protocol/wire/packets.hpp"
#include "tests/fuzz/pieces.hpp"
#include "tests/support/match.hpp"

namespace volley::fuzz {

enum class Saying : std::uint8_t {
  message,  // Goes through the reliable stream.
  packet,   // Gets the acks that are due, so that it is not dropped as a repeat.
  payload,  // Goes as it is.
  pause,    // Of as many ticks as it has bytes, and one.
  count,
};

/// A bundled game, or `echo`: a small one whose rules send every kind of message.
[[nodiscard]] const content::Game& game_called(const std::string& name);

struct Conversation {
  std::string from_client;
  std::string from_server;
};

/// A player joins a match that is `age_ticks` old, fights, and says a few things.
[[nodiscard]] Conversation overhear(const content::Game& game, int age_ticks, int ticks,
                                    std::uint16_t version = wire::version);

class Speaker {
 public:
  enum class Side : std::uint8_t { client, server };

  /// `send` seals a payload and delivers it.
  Speaker(Side side, std::function<void(link::Bytes)> send) : side_(side), send_(std::move(send)) {}

  void say(Saying kind, link::Bytes body, link::Time now);
  /// A packet with the acks and the next chunk, and nothing else.
  void send_plain(link::Time now);

  link::Channel channel{1 << 20, 1 << 20};

 private:
  Side side_;
  std::function<void(link::Bytes)> send_;
};

}  // namespace volley::fuzz
