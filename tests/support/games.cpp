#include "tests/support/games.hpp"

#include "server/content/game_folder.hpp"
#include "server/content/problems.hpp"

namespace volley::test {

std::string workload_folder(const std::string& name) {
  return VOLLEY_SOURCE_DIR "/tests/bench/workloads/" + name;
}

content::Game workload(const std::string& name) {
  return content::load_game(workload_folder(name), {});
}

content::Game duel() {
  content::Game game = workload("rooms8");
  game.bullets[0].phases[0].damage = 10;
  game.player_kind().player.protection_ticks = 0;
  return game;
}

content::Game duel_with_shots_per_tick(int shots) {
  content::Game game = duel();
  game.weapons[0].rate = {.shots = shots, .ticks = 1};
  return game;
}

content::Game game_from(std::string_view text) {
  const TemporaryFolder folder;
  return content::load_game(folder.write("game.toml", text), {});
}

std::string mistakes_in(const TemporaryFolder& folder) {
  try {
    std::ignore = content::load_game(folder.path(), {});
    return {};
  } catch (const content::BadGame& mistakes) {
    return replaced(mistakes.what(), folder.path(), "");
  }
}

std::string mistakes_in(std::string_view text) {
  const TemporaryFolder folder;
  folder.put("game.toml", text);
  return mistakes_in(folder);
}

content::Game range_game(std::string_view text, std::string_view gun_rate, int tick_rate) {
  const TemporaryFolder folder;
  folder.put("test.toml", text);
  return content::load_game(
      folder.write("game.toml", R"(
    include = ["test.toml"]
    arena = { width = 2048, height = 2048 }
    player = { radius = 16, speed = 240, weapon = "gun", join_protection = 0 }
    enemies.dummy = { move = "stand", radius = 16, health = 1000, max = 2000 }
    weapons.gun = { bullet = "shot", shots_per_second = )" +
                                    std::string(gun_rate) +
                                    " }\ntick_rate = " + std::to_string(tick_rate)),
      {});
}

sim::EntityRef spawn(sim::World& world, std::string_view kind, Vec position) {
  const sim::Entity entity =
      sim::spawn_entity(world, index_of(world.game.entities, kind), position);
  if (!entity) throw std::runtime_error("the pool has refused a " + std::string(kind));
  return entity.ref();
}

void Scene::join(Seat seat, Vec position) {
  step({.joins = {{.seat = seat, .session = ++last_session}}});
  place(world, seat, position);
}

void Scene::leave(Seat seat) { step({.leaves = {seat}}); }

void Scene::act(Seat seat, const Intent& intent) { step({.intents = {{seat, intent}}}); }

void Scene::run(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) step({});
}

std::optional<sim::BulletRef> Scene::launch(Seat seat, Vec origin, int degrees, pool::Cap cap) {
  return sim::launch_bullet(world, player(seat).pool, cap,
                            {.origin = origin, .angle = Angle::degrees(degrees)});
}

sim::BulletRef Scene::fire(Seat seat, int degrees, std::string_view kind) {
  return sim::launch_bullet(world, player(seat).pool, pool::Cap::hard,
                            {.kind = index_of(game.bullets, kind),
                             .origin = avatar(seat).position(),
                             .angle = Angle::degrees(degrees),
                             .source = {.owner = player(seat).entity}})
      .value();
}

sim::EntityRef Scene::spawn(Vec position, std::string_view kind) {
  return test::spawn(world, kind, position);
}

Vec Scene::position(sim::BulletRef bullet) const {
  return sim::position_of(sim::find_row(world, bullet).value());
}

sim::Entity Scene::entity(const sim::EntityRef& ref) const {
  const sim::Entity found = world.find_in_play(ref);
  if (!found) throw std::runtime_error("the entity is dead");
  return found;
}

}  // namespace volley::test
