#include "tests/support/random_arsenal.hpp"

#include <utility>

#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/parts/walking.hpp"
#include "server/sim/entities/players.hpp"
#include "server/sim/state_hash.hpp"
#include "server/sim/step.hpp"
#include "tests/support/random_answers.hpp"

namespace volley::test {
namespace {

constexpr int mixtures = 12;

class ArsenalWriter {
 public:
  ArsenalWriter(std::uint64_t seed, Keys keys) : random_{seed}, has_all_keys_(keys == Keys::all) {
    for (const sim::BehaviourType& type : sim::behaviour_types()) {
      if (!has_all_keys_ && is_later_behaviour(type.name)) continue;
      types_.push_back(type);
      bullets_.emplace_back(type.name);
    }
    for (int mixture = 0; mixture < mixtures; ++mixture)
      bullets_.push_back("mix" + std::to_string(mixture));
  }

  std::string write() {
    write_world();
    if (has_all_keys_) write_entities();
    for (const std::string& name : bullets_) {
      write_bullet(name);
      ++written_;
      text_ += "[weapons." + name + "]\nshots_per_second = 1.5\n" + answers_for(name);
      if (has_all_keys_) write_handling();
    }
    return text_;
  }

 private:
  std::string answers_for(const std::string& bullet) {
    const std::vector<std::string> only{bullet};
    RandomAnswers answers(random_, only, has_all_keys_);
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

  void write_entities() {
    text_ = replaced(text_, "brute = { speed",
                     "brute = { pathfind = true, fields.mood = ['calm', 'angry'], speed");
    text_ += R"(
      buttons = ["reload", "switch"]
      players.heavy = { radius = 22, health = 500, dash = false, weapons = ["plain", "beam"], fields.title = "none", fields.gold = { default = 1, to = "owner" } }
      players.ship = { acceleration = 600, drag = 0.5, weapon = "knockback", fields.gold = { default = 2, to = "owner" } }
      entities.crate = { size = [40, 30], blocks = ["bodies", "bullets"], health = 20, every = 0.4, lifetime = 3, max = 5, fields.cracks = 0, drops.medkit = 0.5 }
      entities.shield = { size = [10, 90], blocks = "bullets", every = 0.9, lifetime = 2, max = 2, fields.is_lit = true }
      entities.golem = { radius = 15, blocks = "bodies", team = "enemies", health = 50, speed = 60, touch_damage = 2, every = 1, lifetime = 3, max = 2 }
      entities.plate = { radius = 70, senses = ["players", "enemies", "entities"], every = 0.5, lifetime = 1, max = 3 }
    )";
    for (const char* armed :
         {"turret = { move = 'stand', team = 'red'", "pet = { speed = 150, pathfind = true"}) {
      text_ += std::string("entities.") + armed +
               ", radius = 10, health = 40, every = 0.7, lifetime = 2.5, max = 3, "
               "fields.orders = { type = 'text', to = 'owner' }, weapon = ";
      text_ += any_weapon() + " }\n";
    }
  }

  void write_handling() {
    for (const char* keys : {"magazine = 2\nreload = 0.3\nreserve = 9\n", "charge = 0.1\n",
                             "recoil = 200\n", "switch_button = 'switch'\nswitch_time = 0.1\n"}) {
      if (random_.between(0, 3) == 0) text_ += keys;
    }
  }

  void write_bullet(const std::string& name) {
    const std::string table = "bullets." + name;
    text_ += "[" + table + "]\ndamage = 4\n";
    text_ += name == "beam" ? "radius = 3\n" : "lifetime = 1.5\n";
    if (name != "beam") write_basics();
    if (const auto own = std::ranges::find(types_, name, &sim::BehaviourType::name);
        own != types_.end()) {
      write_behaviour(table, *own);
    } else if (name != "plain") {
      write_mixture(table);
      for (const char* age : {"0.3", "0.9"}) {
        text_ += "[[" + table + ".phases]]\nat = " + age + "\n";
        write_basics();
        if (has_all_keys_) write_heading();
        write_mixture(table + ".phases");
      }
    }
  }

  void write_basics() {
    text_ += "speed = " + std::to_string(random_.between(100, 400)) + "\n";
    text_ += "radius = " + std::to_string(random_.between(2, 20)) + "\n";
  }

  void write_heading() {
    constexpr auto headings = std::to_array(
        {"", "heading = -70\n", "heading = 'aimed'\n", "heading = 'aimed'\naim_lead = 0\n"});
    text_ += headings.at(random_.between(0, 3));
  }

  void write_mixture(const std::string& table) {
    const auto& types = types_;
    const int first = random_.between(0, static_cast<int>(types.size()) - 1);
    bool has_movement = false;
    for (std::size_t count = 0; count < types.size(); ++count) {
      const sim::BehaviourType& type = types[(first + count) % types.size()];
      if (type.name == "beam" || random_.between(0, 5) != 0 ||
          (type.is_movement && std::exchange(has_movement, true)))
        continue;
      write_behaviour(table, type);
    }
  }

  void write_behaviour(const std::string& table, const sim::BehaviourType& type) {
    // Among blockers, a bullet that splits into its own kind launches more than any link carries.
    const std::vector<std::string> earlier(bullets_.begin(), bullets_.begin() + written_);
    RandomAnswers answers(random_, has_all_keys_ ? earlier : bullets_, has_all_keys_);
    type.make(answers);
    text_ += "[" + table + "." + std::string(type.name) + "]\n" + answers.text;
  }

  sim::Random random_;
  bool has_all_keys_;
  std::ptrdiff_t written_ = 0;  // How many kinds of bullet.
  std::vector<sim::BehaviourType> types_;
  std::vector<std::string> bullets_{"plain"};
  std::string text_;
};

// Unlike a state hash, this does not depend on how the state is laid out.
std::uint64_t outcome_hash(const sim::World& world) {
  std::uint64_t hash = sim::Random(world.random).next() + world.next_life.value;
  for (const auto& player : world.seats) {
    if (player)
      hash =
          mix(hash + world.entity_of(*player).position().x.raw) + world.entity_of(*player).health();
  }
  return hash;
}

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
    for (sim::AnyColumn* column : pool.columns())
      column->for_each_cell(row, [&](std::span<std::byte> bytes) { scribble(bytes, random); });
  }
}

}  // namespace

std::string random_arsenal_text(std::uint64_t seed, Keys keys) {
  return ArsenalWriter(seed, keys).write();
}

content::Game random_arsenal(std::uint64_t seed, Keys keys) {
  content::Game game = game_from(random_arsenal_text(seed, keys));
  game.arena = Arena(game.arena.size(), {wall(200, 150, 201, 450), wall(400, 500, 700, 530),
                                         wall(600, 100, 680, 180)});
  for (auto& grid : game.nav_grids)
    grid = std::make_shared<sim::NavGrid>(game.arena, game.path_cell, grid->nodes.radius);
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
    if (pool && is_players(pool->seat)) scribble(pool->bullets, random);
  }
  for (std::size_t kind = world.game.first_class(); kind < world.entities.size(); ++kind)
    scribble(*world.entities[kind], random);
  scribble(world.plans, random);
  sim::for_each_room_pool(world, [&](std::string_view /*group*/, std::string_view /*name*/,
                                     auto& pool) { scribble(pool, random); });
}

Buttons random_buttons(sim::Random& random, std::initializer_list<int> odds) {
  unsigned buttons = 0;
  for (unsigned bit = 1; const int in : odds) {
    if ((random.between(1, std::abs(in)) == 1) == (in > 0)) buttons |= bit;
    bit *= 2;
  }
  return static_cast<Buttons>(buttons);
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
      input.intents.push_back(
          {seat,
           {angle(), angle(), 255,
            world.game.buttons.size() > 3 ? random_buttons(random, {-3, 2, 5, 6, 6})
                                          : random_buttons(random, {-8, 2, 5}),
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
  if (world.game.class_count > 1) meddle(world);
}

void AllKindsFirer::meddle(sim::World& world) {
  const auto below = [&](std::size_t count) {
    return random_.between(0, static_cast<int>(count) - 1);
  };
  sim::Player* player = world.player(static_cast<Seat>(below(world.seats.size())));
  if (player != nullptr && changes_builds && below(40) == 0)
    sim::change_class(
        world, *player,
        static_cast<sim::KindIndex>(world.game.first_class() + below(world.game.class_count)));
  if (player != nullptr && changes_builds && below(60) == 0)
    sim::set_radius(world, *player, Fixed::units(8 + below(20)));

  constexpr std::string_view text =
      "Sixty-four bytes of text, which is just as long as a field holds";
  sim::EntityPool& pool = *world.entities[below(world.entities.size())];
  if (pool.size() == 0) return;
  const sim::Entity entity = pool[below(pool.size())];
  if (entity.alive() && below(10) == 0)
    sim::parts::Walking::push(entity, Vec::units(below(9) - 4, 3));
  if (entity.find<sim::parts::Ownership::State>() != nullptr && below(2) == 0)
    sim::parts::Ownership::set_owner(
        world, entity, player != nullptr ? std::optional(player->seat) : std::nullopt);
  for (std::size_t at = 0; at < pool.kind().fields.size(); ++at) {
    sim::parts::Fields::of(entity)[at] = pool.kind().fields[at].type == FieldDefinition::Type::text
                                             ? FieldValue(text.substr(below(text.size() + 1)))
                                             : FieldValue(below(2));
  }
}

MatchRecord play_random_match(std::uint64_t seed, Warmth warmth, sim::MoveBlock move_block,
                              Keys keys) {
  const content::Game game = with_warmth(random_arsenal(seed, keys), warmth);
  sim::World world(game, seed);
  AllKindsFirer firer(seed);
  world.move_block = move_block;
  sim::Random inputs{seed + 1};
  sim::Random garbage;
  MatchRecord record;
  for (int tick = 0; tick < 900; ++tick) {
    sim::step(world, random_input(world, inputs), firer);
    record.hashes.push_back(keys == Keys::all ? sim::state_hash(world) : outcome_hash(world));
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
