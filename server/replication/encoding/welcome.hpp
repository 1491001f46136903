// Encodes a game's definitions for its clients.
#pragma once

#include "protocol/schema/messages_generated.h"
#include "server/content/network_settings.hpp"
#include "server/sim/definitions/game.hpp"

namespace volley::replication {

[[nodiscard]] flatbuffers::Offset<fb::Welcome> write_welcome(
    flatbuffers::FlatBufferBuilder& builder, const sim::Game& game,
    const content::NetworkSettings& network, std::string_view room, Seat seat);

}  // namespace volley::replication
