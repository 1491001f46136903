#include "tests/compatibility/conversation.hpp"

#include <fstream>
#include <sstream>

#include "protocol/motion/mix.hpp"

namespace volley::test {

// Each line is a word, a number and the rest.
Conversation Conversation::read(const std::string& path) {
  Conversation all;
  std::ifstream file(path);
  std::string word;
  std::string rest;
  for (std::int64_t number = 0; file >> word >> number >> std::ws && std::getline(file, rest);) {
    const auto tick = static_cast<int>(number);
    if (word == "seen") {
      all.seen[tick] = rest;
      continue;
    }
    const std::vector<std::uint8_t> bytes = link::from_base64(rest).value();
    if (word == "key") {
      all.unix_seconds = number;
      std::ranges::copy(bytes, all.key.begin());
    } else if (word == "token") {
      std::ranges::copy(bytes, all.token.begin());
    } else {
      (word == "client" ? all.from_client : all.from_server).emplace(tick, bytes);
    }
  }
  if (all.seen.empty()) throw std::runtime_error(path + " holds no conversation");
  return all;
}

void Conversation::write(const std::string& path) const {
  std::ofstream file(path);
  file << "key " << unix_seconds << ' ' << link::to_base64(key) << '\n';
  file << "token 0 " << link::to_base64(token) << '\n';
  for (const auto& [tick, bytes] : from_client)
    file << "client " << tick << ' ' << link::to_base64(bytes) << '\n';
  for (const auto& [tick, bytes] : from_server)
    file << "server " << tick << ' ' << link::to_base64(bytes) << '\n';
  for (const auto& [tick, line] : seen) file << "seen " << tick << ' ' << line << '\n';
}

// Released recordings hold these lines, so what goes into them cannot change.
std::string describe(const client::Client& client) {
  if (client.replica() == nullptr) return "nothing";
  const client::Replica& replica = *client.replica();
  std::uint64_t digest = 0;
  const auto add = [&](auto... numbers) {
    ((digest = mix(digest + 1) ^ static_cast<std::uint64_t>(numbers)), ...);
  };
  int bullets = 0;
  replica.for_each_bullet([&](const client::Bullet& bullet) {
    ++bullets;
    add(bullet.id.value, bullet.kind, bullet.seat, bullet.position.x.raw, bullet.position.y.raw);
  });
  int entities = 0;
  replica.for_each_entity([&](const client::Entity& entity) {
    ++entities;
    add(entity.id.value, entity.kind, entity.health, entity.position.x.raw, entity.position.y.raw);
  });
  for (const Flash& flash : replica.flashes())
    add(flash.tick.value, flash.from.x.raw, flash.to.x.raw);

  const client::Player& own = replica.players()[replica.game().own_seat];
  std::ostringstream line;
  line << own.name << " at " << own.pose.position.x.raw << ',' << own.pose.position.y.raw
       << " with " << own.vitals.health << " health, " << own.vitals.kills << " kills; " << bullets
       << " bullets, " << entities << " entities, " << replica.flashes().size()
       << " flashes; digest " << digest;
  for (const auto& [name, value] : client.values()) line << "; " << name << '=' << value;
  line << "; result " << client.result().value_or("none");
  return line.str();
}

}  // namespace volley::test
