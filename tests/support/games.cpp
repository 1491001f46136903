#include "tests/support/games.hpp"

#include "server/content/game_folder.hpp"
#include "server/sim/step.hpp"

namespace volley::test {

std::string workload_folder(const std::string& name) {
  return VOLLEY_SOURCE_DIR "/tests/bench/workloads/" + name;
}

sim::Game workload(const std::string& name) {
  return content::load_game(workload_folder(name), {});
}

sim::Game duel() {
  sim::Game game = workload("rooms8");
  game.bullets[0].damage = 10;
  return game;
}

sim::Game duel_with_shots_per_tick(int shots) {
  sim::Game game = duel();
  game.weapons[0].rate = {.shots = shots, .ticks = 1};
  return game;
}

void Scene::join(Seat seat, Vec position) {
  sim::step(world, {.joins = {{.seat = seat, .session = ++last_session}}});
  player(seat).body = {.position = position};
}

void Scene::leave(Seat seat) { sim::step(world, {.leaves = {seat}}); }

void Scene::act(Seat seat, const Intent& intent) {
  sim::step(world, {.intents = {{seat, intent}}});
}

void Scene::run(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) sim::step(world, {});
}

std::optional<sim::BulletRef> Scene::launch(Seat seat, Vec origin, int degrees, pool::Cap cap) {
  return sim::launch_bullet(world, player(seat).pool, cap,
                            {.origin = origin, .angle = Angle::degrees(degrees)});
}

}  // namespace volley::test
