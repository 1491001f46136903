// What a client with a good token can say to a worker, while an honest one plays in the same room.
#include "server/script/json.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/target.hpp"

namespace volley::fuzz {
namespace {

class Rogue {
 public:
  Rogue(const content::Game& game, bool is_spectator)
      : match_(game), link_(token_after_honest_join(is_spectator), socket_, now()) {
    match_.on_stray = [this](const test::Datagram& datagram) { hear(datagram); };
    while (link_.state() != link::Client::State::connected) tick();
  }

  void say(const Piece<Saying>& said) {
    if (said.kind != Saying::pause) {
      speaker_.say(said.kind, bytes_of(said.body), now());
      return;
    }
    for (std::size_t ticks = 0; ticks <= said.body.size() % 4; ++ticks) {
      speaker_.send_plain(now());
      tick();
    }
  }

  /// Whether it is in the world, and has not been sent away.
  bool finish() {
    for (int ticks = 0; ticks < 4; ++ticks) tick();
    require(!honest_.client.ending(), "one client's messages end no other's session");
    return !is_dismissed_ && match_.report().players + match_.report().spectators.size() == 2;
  }

 private:
  [[nodiscard]] link::Time now() const { return match_.network.now().steady; }

  link::ConnectToken token_after_honest_join(bool is_spectator) {
    while (is_spectator && match_.report().players == 0) match_.run();
    const link::Ticket ticket{.room = "room", .player = "rogue", .is_spectator = is_spectator};
    return link::read_token(std::get<host::Admission>(match_.worker.join(ticket, {true})).token)
        .value();
  }

  void tick() {
    link_.update(now());
    match_.run();
    for (const client::Message& message : honest_.client.messages())
      require(script::is_json(message.value), "what the rules send is JSON");
  }

  void hear(const test::Datagram& datagram) {
    link::PayloadBuffer buffer;
    const auto payload = link_.receive(datagram.from, datagram.bytes, now(), buffer);
    if (!payload) return;
    const auto* packet = wire::verified<fb::ServerPacket>(*payload);
    if (packet == nullptr) throw std::logic_error("the server's packets are sound");
    is_dismissed_ = is_dismissed_ || packet->farewell() != fb::Farewell::None;
    if (!wire::receive(speaker_.channel, *packet, now())) return;
    while (speaker_.channel.incoming.pop()) {
    }
  }

  test::Match match_;
  test::Match::Member& honest_ = match_.add_bot();
  test::SimulatedNetwork::Socket socket_{match_.network, 1};
  link::Client link_;
  Speaker speaker_{Speaker::Side::client,
                   [this](link::Bytes payload) { link_.send(payload, now()); }};
  bool is_dismissed_ = false;
};

// An input's first byte chooses one, and whether to play or to watch.
constexpr auto games_to_join = std::to_array({"echo", "arsenal", "skirmish"});

Inputs messages_seeds() {
  Inputs seeds;
  while (seeds.size() < 2 * games_to_join.size()) {
    const char* name = games_to_join[seeds.size() % games_to_join.size()];
    seeds.push_back(static_cast<char>(seeds.size()) +
                    overhear(game_called(name), 0, 12).from_client);
  }
  return seeds;
}

bool run_messages(std::string_view input) {
  if (input.empty()) return false;
  const std::size_t choice = bytes_of(input)[0];
  Rogue rogue(game_called(games_to_join[choice % games_to_join.size()]),
              choice / games_to_join.size() % 2 == 1);
  for (const auto& said : pieces_of<Saying>(input.substr(1))) rogue.say(said);
  return rogue.finish();
}

}  // namespace

Target messages_target() { return {"messages", messages_seeds, run_messages}; }

}  // namespace volley::fuzz
