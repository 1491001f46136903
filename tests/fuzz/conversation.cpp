#include "tests/fuzz/conversation.hpp"

#include "server/content/game_folder.hpp"

namespace volley::fuzz {
namespace {

// Splits one direction's payloads into whole messages and packets.
template <class Packet>
class Transcript {
 public:
  void add(link::Bytes datagram, const link::Key& key) {
    const auto sealed = link::parse_packet(datagram);
    if (!sealed || sealed->type != link::PacketType::payload) return;
    link::PayloadBuffer buffer;
    const link::Bytes payload = link::open_packet(*sealed, key, buffer).value();
    const Packet& packet = *wire::verified<Packet>(payload);
    const auto* chunk = packet.stream();
    if (chunk != nullptr &&
        stream_.receive({packet.stream_offset(), {chunk->data(), chunk->size()}})) {
      while (const auto message = stream_.pop()) text += piece(Saying::message, text_of(*message));
    } else {
      text += piece(Saying::packet, text_of(payload));
    }
    text += piece(Saying::pause, "-");
  }

  std::string text;

 private:
  link::ReliableReceiver stream_{1 << 20};
};

template <class Packet>
void restamp(std::span<std::uint8_t> payload, const link::AckHeader& header) {
  const auto* packet = wire::verified<Packet>(payload);
  if (const fb::Acks* acks = packet != nullptr ? wire::acks_of(*packet) : nullptr)
    *const_cast<fb::Acks*>(acks) = wire::pack(header);
}

template <class Builder>
void finish_plain(flatbuffers::FlatBufferBuilder& out, const fb::Acks& acks,
                  const link::Chunk& chunk) {
  const auto stream = out.CreateVector(chunk.data.data(), chunk.data.size());
  Builder packet(out);
  packet.add_acks(&acks);
  packet.add_stream(stream);
  packet.add_stream_offset(chunk.offset);
  out.Finish(packet.Finish());
}

}  // namespace

const content::Game& game_called(const std::string& name) {
  static std::map<std::string, content::Game> games;
  if (!games.contains(name)) {
    games[name] = content::load_game(
        name, name == "echo" ? VOLLEY_SOURCE_DIR "/tests/fuzz" : VOLLEY_SOURCE_DIR "/server/games");
  }
  return games.at(name);
}

Conversation overhear(const content::Game& game, int age_ticks, int ticks, std::uint16_t version) {
  test::Match match(game);
  match.members_version = version;
  match.add_bot();
  match.run(age_ticks);

  const link::ConnectToken token = match.token_for({.room = "room", .name = "Ada"});
  test::Match::Member& member = match.add(token);
  Transcript<fb::ClientPacket> client;
  Transcript<fb::ServerPacket> server;
  match.network.tap = [&](const test::Datagram& datagram) {
    if (datagram.from == member.socket.address())
      client.add(datagram.bytes, token.terms.client_to_server);
    if (datagram.to == member.socket.address())
      server.add(datagram.bytes, token.terms.server_to_client);
    return true;
  };
  std::ignore = match.run_until([&] { return member.client.playing(); });
  member.client.set_intent({.throttle = 255, .buttons = UINT8_MAX});
  member.client.watch_pool(true);
  member.client.watch_hits(true);
  member.client.follow(0);
  for (const char* name : {"echo", "pause", "level"}) {
    std::ignore =
        member.client.send(name, R"({"a": [1, -2.5e3, "\u00e9\n", true, null], "b": {}})");
    match.run(ticks / 3);
  }
  return {client.text, server.text};
}

void Speaker::say(Saying kind, link::Bytes body, link::Time now) {
  if (kind == Saying::message) {
    if (!channel.outgoing.push(body)) return;
    while (channel.outgoing.has_chunk()) {
      const link::Sequence sequence = channel.acks.next_sequence();
      send_plain(now);
      // Nothing is lost here, and waiting for acks would stop at the stream's window.
      channel.outgoing.settle({sequence, true});
    }
    return;
  }
  if (body.empty() || body.size() > link::max_payload_size) return;
  link::PayloadBuffer buffer;
  const auto payload = std::span(buffer).first(body.size());
  std::ranges::copy(body, payload.begin());
  if (kind == Saying::packet) {
    channel.settle();
    const link::AckHeader header = channel.acks.send(now);
    side_ == Side::client ? restamp<fb::ClientPacket>(payload, header)
                          : restamp<fb::ServerPacket>(payload, header);
  }
  send_(payload);
}

void Speaker::send_plain(link::Time now) {
  constexpr std::size_t chunk_bytes = 1000;
  channel.settle();
  const link::Chunk chunk = channel.outgoing.take_chunk(channel.acks.next_sequence(), chunk_bytes);
  const fb::Acks acks = wire::pack(channel.acks.send(now));
  flatbuffers::FlatBufferBuilder builder;
  side_ == Side::client ? finish_plain<fb::ClientPacketBuilder>(builder, acks, chunk)
                        : finish_plain<fb::ServerPacketBuilder>(builder, acks, chunk);
  send_(wire::finished(builder));
}

}  // namespace volley::fuzz
