// Encodes the reliable messages that the server sends.
#pragma once

#include <string_view>

#include <flatbuffers/flatbuffers.h>

#include "protocol/link/bytes.hpp"
#include "server/content/network_settings.hpp"
#include "server/sim/events.hpp"

namespace volley::replication {

/// Each result lasts until the next call.
class MessageWriter {
 public:
  [[nodiscard]] link::Bytes welcome(const sim::Game& game, const content::NetworkSettings& network,
                                    std::string_view room, Seat seat);
  [[nodiscard]] link::Bytes joined(Tick tick, Seat seat, std::string_view name,
                                   bool is_bot = false);
  [[nodiscard]] link::Bytes said(std::string_view name, std::string_view json);
  [[nodiscard]] link::Bytes value_set(std::string_view name, std::string_view json);
  [[nodiscard]] link::Bytes paused(Tick tick);
  [[nodiscard]] link::Bytes resumed();
  [[nodiscard]] link::Bytes match_ended(std::string_view result);
  [[nodiscard]] link::Bytes draining(std::uint32_t seconds);
  [[nodiscard]] link::Bytes pool_reading(const sim::BulletPool& pool);
  [[nodiscard]] link::Bytes left(Tick tick, Seat seat);
  [[nodiscard]] link::Bytes killed(Tick tick, const sim::PlayerKilled& kill);

 private:
  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace volley::replication
