#include "tests/support/random_arsenal.hpp"

#include <utility>

#include "server/sim/state_hash.hpp"
#include "server/sim/step.hpp"

namespace volley::test {
namespace {

constexpr int mixtures = 12;

// Answers a behaviour's questions at random, and writes the answers down as TOML.
class RandomAnswers : public sim::Parameters {
 public:
  RandomAnswers(sim::Random& random, const std::vector<std::string>& bullets)
      : random_(random), bullets_(bullets) {}

  std::int32_t number(std::string_view key, sim::Unit unit, const sim::Bounds& bounds) override {
    // In hundredths, in the order of `Unit`.
    constexpr auto usual = std::to_array<std::pair<int, int>>(
        {{100, 500}, {4000, 25000}, {5000, 50000}, {5, 40}, {0, 20000}, {-70000, 70000}, {0, 50}});
    const auto [least, most] = usual.at(static_cast<std::size_t>(unit));
    int hundredths = random_.between(least, most);
    if (unit == sim::Unit::count) hundredths = hundredths / 100 * 100;
    if (bounds.least == 0.0) hundredths = std::abs(hundredths);
    write(key, std::to_string(std::clamp(hundredths / 100.0, bounds.least.value_or(-1e9),
                                         bounds.most.value_or(1e9))));
    return 1;
  }
  bool flag(std::string_view key, bool fallback) override {
    write(key, random_.between(0, 1) == 0 ? "true" : "false");
    return fallback;
  }
  std::size_t word(std::string_view key, Words words) override {
    write(key, '"' + std::string(words[pick(words.size())]) + '"');
    return 0;
  }
  unsigned word_set(std::string_view key, Words /*words*/) override {
    keys.emplace_back(key);
    return 0;
  }
  BulletKindIndex bullet(std::string_view key) override {
    write(key, '"' + bullets_[pick(bullets_.size())] + '"');
    return 0;
  }
  sim::EffectIndex effect(std::string_view key) override {
    write(key, R"("daze")");
    return 0;
  }
  bool has(std::string_view key) override {
    keys.emplace_back(key);
    return random_.between(0, 1) == 0;
  }

  std::string text;  // One line for each answer.
  std::vector<std::string> keys;

 private:
  std::size_t pick(std::size_t count) { return random_.between(0, static_cast<int>(count) - 1); }
  void write(std::string_view key, const std::string& value) {
    keys.emplace_back(key);
    text.append(key).append(" = ").append(value).append("\n");
  }

  sim::Random& random_;
  const std::vector<std::string>& bullets_;
};

class ArsenalWriter {
 public:
  explicit ArsenalWriter(std::uint64_t seed) : random_{seed} {
    for (const sim::BehaviourType& type : sim::behaviour_types()) bullets_.emplace_back(type.name);
    for (int mixture = 0; mixture < mixtures; ++mixture)
      bullets_.push_back("mix" + std::to_string(mixture));
  }

  std::string write() {
    write_world();
    for (const std::string& name : bullets_) {
      write_bullet(name);
      text_ += "[weapons." + name + "]\nshots_per_second = 1.5\n" + answers_for(name);
    }
    return text_;
  }

 private:
  std::string answers_for(const std::string& bullet) {
    const std::vector<std::string> only{bullet};
    RandomAnswers answers(random_, only);
    constexpr auto at_cap = std::to_array<std::string_view>({"refuse", "retire_oldest"});
    answers.pattern();
    answers.word("at_cap", at_cap);
    return answers.text;
  }

  std::string any_weapon() {
    return '"' + bullets_[random_.between(0, static_cast<int>(bullets_.size()) - 1)] + '"';
  }

  void write_world() {
    text_ = R"(
      arena = { width = 900, height = 700 }
      room = { max_players = 6, teams = ["red", "blue"], repeat_waves = true }
      pools = { enemy_bullets = { hard_cap = 150, soft_cap = 200 }, hit_sets.max = 400, chains.max = 100 }
      effects.daze = { duration = 0.7, speed = 0.5, rate = 1.5, damage = 1.3, pellets = 1, caps = -5 }
      waves = [{ enemies = { brute = 6, sniper = 3, tower = 2 }, interval = 0.1, until_cleared = false }]
      pickups.medkit = { heal = 50, effect = "daze", lifetime = 1, max = 4 }
      player = { radius = 16, speed = 200, health = 300, respawn_delay = 0.3, weapon = "plain", dash = { speed = 700, duration = 0.1 } }
    )";
    text_ += "pickups.gift = { every = 0.3, radius = 40, lifetime = 2, max = 5, weapon = " +
             any_weapon() + " }\n";
    for (const char* enemy :
         {R"(brute = { speed = 90, touch_damage = 3, max = 12)",
          R"(sniper = { move = "keep_distance", distance = 200, speed = 70, max = 6)",
          R"(tower = { move = "stand", max = 3)"}) {
      text_ += std::string("enemies.") + enemy +
               ", radius = 14, health = 60, drops = { medkit = 0.5 }, weapon = ";
      text_ += any_weapon() + " }\n";
    }
  }

  void write_bullet(const std::string& name) {
    const std::string table = "bullets." + name;
    text_ += "[" + table + "]\nlifetime = 1.5\ndamage = 4\n";
    write_basics();
    const auto types = sim::behaviour_types();
    if (const auto own = std::ranges::find(types, name, &sim::BehaviourType::name);
        own != types.end()) {
      write_behaviour(table, *own);
    } else if (name != "plain") {
      write_mixture(table);
      for (const char* age : {"0.3", "0.9"}) {
        text_ += "[[" + table + ".phases]]\nat = " + age + "\n";
        write_basics();
        write_mixture(table + ".phases");
      }
    }
  }

  void write_basics() {
    text_ += "speed = " + std::to_string(random_.between(100, 400)) + "\n";
    text_ += "radius = " + std::to_string(random_.between(2, 20)) + "\n";
  }

  void write_mixture(const std::string& table) {
    const auto types = sim::behaviour_types();
    const int first = random_.between(0, static_cast<int>(types.size()) - 1);
    bool has_movement = false;
    for (std::size_t count = 0; count < types.size(); ++count) {
      const sim::BehaviourType& type = types[(first + count) % types.size()];
      if (random_.between(0, 5) != 0 || (type.is_movement && std::exchange(has_movement, true)))
        continue;
      write_behaviour(table, type);
    }
  }

  void write_behaviour(const std::string& table, const sim::BehaviourType& type) {
    RandomAnswers answers(random_, bullets_);
    type.make(answers);
    text_ += "[" + table + "." + std::string(type.name) + "]\n" + answers.text;
  }

  sim::Random random_;
  std::vector<std::string> bullets_{"plain"};
  std::string text_;
};

void scribble(std::span<std::byte> cell, sim::Random& random) {
  std::uint64_t bits = random.next();
  for (std::byte& byte : cell) byte = static_cast<std::byte>((bits = bits * 33 + 7) >> 40);
}

template <class... Columns>
void scribble(pool::Pool<Columns...>& pool, sim::Random& random) {
  for (pool::Row row = pool.size(); row < pool.size() + pool.stats().parked; ++row)
    (scribble(std::as_writable_bytes(std::span(&pool.template at<Columns>(row), 1)), random), ...);
}

void scribble(sim::EntityPool& pool, sim::Random& random) {
  for (pool::Row row = pool.size(); row < pool.size() + pool.stats().parked; ++row) {
    for (sim::AnyColumn* column : pool.columns()) scribble(column->bytes_of(row), random);
  }
}

}  // namespace

std::string random_arsenal_text(std::uint64_t seed) { return ArsenalWriter(seed).write(); }

content::Game random_arsenal(std::uint64_t seed) {
  content::Game game = game_from(random_arsenal_text(seed));
  game.arena = Arena(game.arena.size(), {wall(200, 150, 201, 450), wall(400, 500, 700, 530),
                                         wall(600, 100, 680, 180)});
  game.friendly_fire = seed % 2 == 0;
  return game;
}

std::vector<std::string> parameters_of(const sim::BehaviourType& type) {
  sim::Random random;
  const std::vector<std::string> bullets{"any"};
  RandomAnswers answers(random, bullets);
  type.make(answers);
  return answers.keys;
}

content::Game with_warmth(content::Game game, Warmth warmth) {
  std::vector all{&game.session_pool, &game.enemy_bullet_pool, &game.hit_set_pool,
                  &game.chain_pool};
  for (sim::EntityKind& kind : game.entities) all.push_back(&kind.pool);
  for (sim::BulletKind& kind : game.bullets) {
    if (kind.kind_pool) all.push_back(&*kind.kind_pool);
  }
  for (pool::Limits* limits : all) {
    limits->recycle_bin = warmth == Warmth::never_reused ? 0 : UINT32_MAX;
    const std::uint32_t most = limits->soft_cap != 0 ? limits->soft_cap : game.max_players;
    limits->prewarm = warmth == Warmth::warm || warmth == Warmth::garbage ? most : 0;
  }
  return game;
}

void fill_parked_slots_with_garbage(sim::World& world, sim::Random& random) {
  for (const auto& pool : world.pools) {
    if (pool && pool->seat != no_seat) scribble(pool->bullets, random);
  }
  scribble(*world.entities.back(), random);
  sim::for_each_room_pool(world, [&](std::string_view /*group*/, std::string_view /*name*/,
                                     auto& pool) { scribble(pool, random); });
}

sim::TickInput random_input(const sim::World& world, sim::Random& random) {
  sim::TickInput input;
  const auto angle = [&] { return Angle::wrapped(random.between(0, Angle::full_turn)); };
  const auto one_in = [&](int odds) { return random.between(1, odds) == 1; };
  for (int index = 0; index < world.game.max_players; ++index) {
    const auto seat = static_cast<Seat>(index);
    if (world.player(seat) == nullptr) {
      if (one_in(10)) input.joins.push_back({seat, random.next()});
    } else if (one_in(300)) {
      input.leaves.push_back(seat);
    } else if (one_in(10)) {
      input.intents.push_back({seat,
                               {angle(), angle(), 255, !one_in(8), one_in(2), one_in(5),
                                static_cast<std::uint8_t>(random.next())}});
    }
  }
  return input;
}

void AllKindsFirer::on_tick(sim::World& world) {
  launches.resize(world.game.bullets.size());
  const auto fire = [&](sim::PoolIndex pool, sim::Entity shooter) {
    const auto kind = static_cast<BulletKindIndex>(next_kind_++ % launches.size());
    // Under the soft cap, so that the shooter's own weapons cannot keep a kind from its turn.
    const sim::Shot shot{kind,
                         shooter.position(),
                         Angle::wrapped(random_.between(0, Angle::full_turn)),
                         {shooter.ref()}};
    if (sim::launch_bullet(world, pool, pool::Cap::soft, shot)) ++launches[kind];
  };
  for (const auto& player : world.seats) {
    if (player && world.entity_of(*player).alive() && random_.between(0, 5) == 0)
      fire(player->pool, world.entity_of(*player));
  }
  sim::EntityPool& brutes = *world.entities.at(0);
  if (brutes.size() > 0 && random_.between(0, 2) == 0) {
    fire(sim::World::enemy_pool, brutes[0]);
  }
}

MatchRecord play_random_match(std::uint64_t seed, Warmth warmth, sim::MoveBlock move_block) {
  const content::Game game = with_warmth(random_arsenal(seed), warmth);
  sim::World world(game, seed);
  AllKindsFirer firer(seed);
  world.move_block = move_block;
  sim::Random inputs{seed + 1};
  sim::Random garbage;
  MatchRecord record;
  for (int tick = 0; tick < 900; ++tick) {
    sim::step(world, random_input(world, inputs), firer);
    record.hashes.push_back(sim::state_hash(world));
    if (warmth == Warmth::garbage) fill_parked_slots_with_garbage(world, garbage);
  }
  record.launches = firer.launches;
  record.pools["player_bullets"] = sim::player_bullet_stats(world);
  sim::for_each_room_pool(world,
                          [&](std::string_view group, std::string_view name, const auto& pool) {
                            record.pools[std::string(group).append(name)] = pool.stats();
                          });
  return record;
}

}  // namespace volley::test
