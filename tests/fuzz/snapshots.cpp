// What a server can say to a client, which meanwhile predicts and draws.
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/games.hpp"

namespace volley::fuzz {
namespace {

class Impostor : link::DatagramSink {
 public:
  Impostor() {
    deliver(link::PacketType::challenge, link::ByteArray<link::challenge_size>{});
    deliver(link::PacketType::keep_alive, link::ByteArray<link::keep_alive_size>{});
    client_.set_intent({.throttle = 255, .buttons = UINT8_MAX});
  }

  void say(const Piece<Saying>& said) {
    if (said.kind != Saying::pause) {
      speaker_.say(said.kind, bytes_of(said.body), now_);
      return;
    }
    now_ += std::chrono::microseconds(16'667) * (1 + said.body.size());
    client_.update(now_);
    if (client_.playing()) draw();
  }

  [[nodiscard]] bool is_believed() const { return client_.playing(); }

 private:
  void send(const link::Address& /*to*/, link::Bytes /*datagram*/) override {}

  void deliver(link::PacketType type, link::Bytes body) {
    link::DatagramBuffer buffer;
    client_.receive(
        client_.server(),
        link::seal_packet(type, sequence_++, body, token_.terms.server_to_client, buffer), now_);
  }

  // An engine uses these numbers as indices.
  void draw() const {
    const client::Replica& replica = *client_.replica();
    const client::Definitions& game = replica.game();
    const auto check_bullet = [&](const client::Bullet& bullet) {
      require(bullet.kind < game.bullet_kinds.size(), "a bullet's kind exists");
    };
    const auto check_entity = [&](const client::Entity& entity) {
      require(entity.kind < game.entity_kinds.size(), "an entity's kind exists");
    };
    const client::Screen screen = client_.local_player()->screen();
    screen.for_each_bullet(check_bullet);
    screen.for_each_entity(check_entity);
    screen.for_each_player([&](const client::Player& player, client::Stance /*stance*/) {
      require(player.pose.seat < game.seats, "a player's seat exists");
    });
    for (const HitReport& hit : client_.hits())
      require(hit.by.kind < game.entity_kinds.size() && hit.by.bullet < game.bullet_kinds.size(),
              "a hit's kinds exist");
    require(replica.build_of(game.own_seat).player_class < game.classes.size(), "a class exists");
    replica.for_each_bullet(check_bullet);
    replica.for_each_entity(check_entity);
  }

  link::ConnectToken token_{.sealed = {.expires = link::token_lifetime_seconds},
                            .terms = {.servers = {test::address_with_port(1)}}};
  link::Time now_;
  link::Sequence sequence_ = 0;
  client::Client client_{token_, *this, now_};
  Speaker speaker_{Speaker::Side::server,
                   [this](link::Bytes payload) { deliver(link::PacketType::payload, payload); }};
};

// Its player holds a run of the arsenal's weapons, so that each movement is predicted and sent.
content::Game arsenal_from(std::size_t first_weapon) {
  content::Game game = game_called("arsenal");
  game.player_kind().weapons.clear();
  for (std::size_t weapon = first_weapon; weapon < std::min(first_weapon + 4, game.weapons.size());
       ++weapon) {
    game.player_kind().weapons.push_back(static_cast<WeaponIndex>(weapon));
  }
  return game;
}

Inputs snapshots_seeds() {
  content::Game with_views = game_called("echo");
  with_views.network.view = Vec::units(40, 40);
  Inputs seeds{overhear(game_called("echo"), 0, 36).from_server,
               overhear(with_views, 0, 36).from_server,
               overhear(game_called("skirmish"), 30, 12).from_server,
               overhear(game_called("skirmish"), 30, 12, /*version=*/1).from_server,
               overhear(test::workload("curtain"), 130, 12).from_server};
  for (std::size_t weapon = 0; weapon < game_called("arsenal").weapons.size(); weapon += 4)
    for (const std::uint16_t version : {wire::oldest_version, wire::version})
      seeds.push_back(overhear(arsenal_from(weapon), 200, 18, version).from_server);
  return seeds;
}

bool run_snapshots(std::string_view input) {
  Impostor server;
  for (const auto& said : pieces_of<Saying>(input)) server.say(said);
  return server.is_believed();
}

}  // namespace

Target snapshots_target() { return {"snapshots", snapshots_seeds, run_snapshots}; }

}  // namespace volley::fuzz
