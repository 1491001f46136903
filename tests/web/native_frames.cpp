// Prints what the shared library shows, as a line of JSON for each frame.
#include <iostream>
#include <thread>

#include <boost/json.hpp>

#include "tests/compatibility/conversation.hpp"
#include "tests/embedding/handle.hpp"

namespace volley::test {
namespace {

namespace json = boost::json;

constexpr int frame_rate = 60;
constexpr double recorded_tick_seconds = 0.016666667;

template <class Item>
json::array rows_of(const Handle& client, auto get, auto row_of) {
  json::array rows;
  for (const Item& item : list_of<Item>(client, get)) rows.emplace_back(row_of(item));
  return rows;
}

json::object bullet_row(const volley_bullet& it) {
  return {{"x", it.x},           {"y", it.y},
          {"angle", it.angle},   {"radius", it.radius},
          {"speed", it.speed},   {"height", it.height},
          {"length", it.length}, {"arc", it.arc},
          {"age", it.age},       {"id", it.id},
          {"kind", it.kind},     {"seat", it.seat},
          {"phase", it.phase},   {"movement", it.movement},
          {"flags", it.flags}};
}

json::object entity_row(const volley_entity& it) {
  return {{"x", it.x},           {"y", it.y},       {"angle", it.angle},   {"radius", it.radius},
          {"id", it.id},         {"kind", it.kind}, {"health", it.health}, {"width", it.width},
          {"height", it.height}, {"seat", it.seat}, {"flags", it.flags},   {"team", it.team}};
}

json::object player_row(const volley_player& it) {
  return {{"x", it.x},
          {"y", it.y},
          {"angle", it.angle},
          {"radius", it.radius},
          {"name", it.name},
          {"seat", it.seat},
          {"team", it.team},
          {"health", it.health},
          {"fullHealth", it.full_health},
          {"kills", it.kills},
          {"deaths", it.deaths},
          {"flags", it.flags},
          {"playerClass", it.player_class}};
}

void print_frame(const Handle& client) {
  std::cout
      << json::object{{"bullets", rows_of<volley_bullet>(client, volley_get_bullets, bullet_row)},
                      {"enemies", rows_of<volley_entity>(client, volley_get_enemies, entity_row)},
                      {"pickups", rows_of<volley_entity>(client, volley_get_pickups, entity_row)},
                      {"players", rows_of<volley_player>(client, volley_get_players, player_row)}}
      << '\n'
      << std::flush;
}

void replay(const Handle& client, const std::string& file) {
  const Conversation said = Conversation::read(file);
  volley_use_own_transport(client.get(), 1);
  volley_connect(client.get(), said.token.data(), said.token.size());
  volley_update(client.get(), 0);
  for (int tick = 1; tick <= said.ticks(); ++tick) {
    for (auto [at, end] = said.from_server.equal_range(tick); at != end; ++at)
      volley_give_datagram(client.get(), 1, at->second.data(), at->second.size());
    volley_update(client.get(), tick * recorded_tick_seconds);
    print_frame(client);
  }
}

void watch(const Handle& client, const std::string& url, const std::string& room) {
  const volley_join_options options{.url = url.c_str(), .room = room.c_str(), .name = "native"};
  volley_join(client.get(), &options, sizeof options);
  const link::Time start = link::Time::clock::now();
  for (int frame = 0; frame < 300 * frame_rate; ++frame) {
    std::this_thread::sleep_for(link::Duration(std::chrono::seconds(1)) / frame_rate);
    volley_update(client.get(),
                  std::chrono::duration<double>(link::Time::clock::now() - start).count());
    if (frame % 10 == 0) print_frame(client);
  }
}

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) try {
  if (argc == 2) {
    volley::test::replay(volley::test::make_handle(), argv[1]);
  } else if (argc == 3) {
    volley::test::watch(volley::test::make_handle(), argv[1], argv[2]);
  } else {
    std::cerr << "usage: native_frames CONVERSATION_FILE, or native_frames URL ROOM\n";
    return 2;
  }
} catch (const std::exception& failure) {
  std::cerr << "native_frames: " << failure.what() << '\n';
  return 1;
}
