// What the game's rules and the server have announced: values, messages, pauses and the result.
#pragma once

#include <map>
#include <vector>

#include "client_stub/library/event.hpp"
#include "protocol/link/channel.hpp"

namespace volley::fb {
struct ServerMessage;
}

namespace volley::client {

class RoomState {
 public:
  /// The replicated values as JSON, by name.
  using Values = std::map<std::string, std::string, std::less<>>;

  /// Applies a message, and appends any resulting `Message` to `messages`. Ignores the types that
  /// this class does not track. Returns false if the message is invalid.
  [[nodiscard]] bool take(const fb::ServerMessage& message, link::Time now,
                          std::vector<Message>& messages);

  /// Returns `now` minus all the time spent paused.
  [[nodiscard]] link::Time playing_time(link::Time now) const {
    return paused_at_.value_or(now) - time_paused_;
  }

  [[nodiscard]] bool is_paused() const { return paused_at_.has_value(); }
  [[nodiscard]] const Values& values() const { return values_; }
  [[nodiscard]] const std::optional<std::string>& result() const { return result_; }
  [[nodiscard]] std::optional<std::uint32_t> drain_seconds() const { return drain_seconds_; }
  [[nodiscard]] std::optional<PoolReading> pool() const { return pool_; }

 private:
  [[nodiscard]] bool note(Message message, std::vector<Message>& messages);

  Values values_;
  std::optional<std::string> result_;
  std::optional<std::uint32_t> drain_seconds_;
  std::optional<PoolReading> pool_;
  std::optional<link::Time> paused_at_;
  link::Duration time_paused_{};
};

}  // namespace volley::client
