// Fills a release's folder, which has its game already, with what this build says and stores.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "server/content/game_folder.hpp"
#include "server/replay/disk_writer.hpp"
#include "tests/compatibility/conversation.hpp"
#include "tests/compatibility/surface.hpp"
#include "tests/support/match.hpp"
#include "tests/support/temporary_folder.hpp"

namespace volley::test {
namespace {

namespace fs = std::filesystem;

constexpr int ticks_of_play = 270;

Conversation play(Match& match) {
  Conversation said{.key = match.key, .unix_seconds = match.network.now().unix_seconds};
  // As a backend mints it, since only those tokens outlast the server that they were made for.
  const link::Ticket ada{.room = "room", .name = "Ada", .player = "ada"};
  const link::UserData ticket = link::write_ticket(ada);
  if (match.worker.set_profile(ada, R"({"coins":7})", 10s))
    throw std::runtime_error("the profile is refused");
  const link::ConnectToken token =
      link::seal_token(link::new_private_token(match.socket.address(), ticket), match.key,
                       said.unix_seconds, said.unix_seconds + link::token_lifetime_seconds);
  said.token = link::write_token(token);
  int tick = 1;
  match.network.tap = [&](const Datagram& datagram) {
    // What the client sends arrives in the next tick.
    const bool is_clients = datagram.to == match.socket.address();
    (is_clients ? said.from_client : said.from_server)
        .emplace(is_clients ? tick + 1 : tick, datagram.bytes);
    return true;
  };
  client::Client& client = match.add(token).client;
  client.watch_pool(true);
  client.watch_hits(true);
  for (; !client.ending(); ++tick) {
    client.set_intent({.heading = Angle::degrees(tick / 3 - 20),
                       .aim = Angle::degrees(tick * 2),
                       .throttle = Intent::full_throttle,
                       .buttons = static_cast<Buttons>(fire_button | alt_fire_button |
                                                       (tick % 100 == 50 ? dash_button : 0)),
                       .reach = 200});
    if (tick == ticks_of_play && !client.send("goodbye", "[1,2]"))
      throw std::runtime_error("the client is not playing");
    match.run();
    if (tick % 10 == 0 || client.ending()) said.seen[tick] = describe(client);
  }
  match.network.tap = nullptr;
  return said;
}

void record(const fs::path& release) {
  const TemporaryFolder replays;
  fs::remove_all(release / "outbox");
  {
    replay::DiskWriter disk_writer;
    results::Writer results(release, std::make_shared<results::Outbox>(release));
    Match match(content::load_game(release / "game", {}), 1,
                {.storage = {&disk_writer, replays.path(), &results}});
    play(match).write(release / "conversation.txt");
  }
  const auto overwrite = fs::copy_options::overwrite_existing;
  fs::copy_file(fs::directory_iterator(replays.path())->path(), release / "match.replay",
                overwrite);
  fs::copy_file(VOLLEY_SOURCE_DIR "/client_stub/c_api/volley.h", release / "volley.h", overwrite);
  std::ofstream surface(release / "surface.txt");
  for (const std::string& line : public_surface()) surface << line << '\n';
}

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: record_release tests/compatibility/VERSION\n";
    return 2;
  }
  volley::test::record(argv[1]);
} catch (const std::exception& failure) {
  std::cerr << "record_release: " << failure.what() << '\n';
  return 1;
}
