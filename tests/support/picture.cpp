#include "tests/support/picture.hpp"

#include <utility>

#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/ownership.hpp"

namespace volley::test {
namespace {

template <class ValueOf>
Picture::State state_of(const std::vector<FieldDefinition>& fields, ValueOf value_of,
                        std::initializer_list<std::int64_t> figures, std::optional<Seat> owner) {
  Picture::State state{.owner = owner};
  for (const std::int64_t figure : figures) state.shared += std::to_string(figure) + " ";
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const FieldValue* value = value_of(at);
    (fields[at].is_owners ? state.for_owner : state.shared) +=
        fields[at].name + "=" +
        std::string((value != nullptr ? *value : fields[at].initial).bytes());
  }
  return state;
}

Picture::State state_of(sim::Entity entity, std::initializer_list<std::int64_t> figures,
                        std::optional<Seat> owner) {
  return state_of(
      entity.kind().fields, [&](std::size_t at) { return &sim::parts::Fields::of(entity)[at]; },
      figures, owner);
}

void add_states(Picture& picture, const client::Replica& replica) {
  const client::Definitions& game = replica.game();
  for (const auto& [vitals, pose] : picture.players) {
    const client::Replica::Build build = replica.build_of(pose.seat);
    picture.states[{true, pose.seat}] = state_of(
        game.classes[build.player_class].fields,
        [&](std::size_t at) {
          return replica.fields().find(wire::FieldKey::of(pose.seat, at, build.player_class));
        },
        {static_cast<std::int64_t>(build.player_class), build.radius.raw, build.full_health},
        pose.seat);
  }
  for (const client::Entity& entity : picture.entities) {
    const Side side = game.entity_kinds[entity.kind].category == client::EntityKind::Category::other
                          ? replica.allegiance_of(entity.id, entity.kind).side
                          : no_side;
    picture.states[{false, entity.id.value}] = state_of(
        game.entity_kinds[entity.kind].fields,
        [&](std::size_t at) { return replica.fields().find(wire::FieldKey::of(entity.id, at)); },
        {side}, replica.owner_of(entity.id));
  }
  for (const Blocker& blocker : replica.obstacles_at(replica.tick().value_or(Tick{})).blockers())
    picture.states[{false, blocker.id.value}].blocker = blocker.box;
}

std::string difference_in_states(const Picture& world, const Picture& replica) {
  for (const auto& [subject, known] : replica.states) {
    const auto real = world.states.find(subject);
    const auto is_same = [&](const Picture::State& state) {
      return state.shared == known.shared && state.owner == known.owner &&
             (state.owner != replica.own_seat || state.for_owner == known.for_owner) &&
             (!state.blocker || state.blocker == known.blocker);
    };
    if (real == world.states.end() || !is_same(real->second))
      return (subject.first ? "player " : "entity ") + std::to_string(subject.second) + " is not " +
             known.shared + known.for_owner;
  }
  return {};
}

void add_bullets(Picture& picture, const sim::Game& game, const sim::OwnerPool& pool) {
  for (pool::Row row = 0; row < pool.bullets.size(); ++row) {
    const sim::BulletLife& life = pool.bullets.at<sim::column::Life>(row);
    const Motion& motion = game.bullets[life.launch.kind].ballistics.phases[life.phase()];
    const bool is_exact =
        is_closed_form(motion.movement) ||
        (is_attached(motion.movement) && is_players(pool.seat) && life.source.owner.seat);
    picture.bullets.push_back({life.launch.id, life.launch.kind, pool.seat, motion.from_age,
                               sim::position_of(pool.bullets, row), life.launch.tick, is_exact,
                               pool.abandoned});
  }
}

void add_entities(Picture& picture, const sim::World& world) {
  for (const auto& pool : world.non_players()) {
    pool->for_each([&](sim::Entity entity) {
      picture.entities.push_back({.id = entity.id(),
                                  .kind = static_cast<EntityKindIndex>(pool->kind_index()),
                                  .position = entity.position(),
                                  .health = entity.health()});
      Picture::State& state = picture.states[{false, entity.id().value}];
      state = state_of(
          entity, {pool->kind().preset == sim::Preset::entity ? entity.allegiance().side : no_side},
          sim::parts::Ownership::owner_of(entity));
      if (pool->kind().blocks.any() && pool->kind().speed == Fixed{} && entity.velocity() == Vec{})
        state.blocker = entity.get<Blocker>().box;
    });
  }
}

template <class Thing, class Same>
std::string difference_in(const std::string& noun, const std::vector<Thing>& world,
                          const std::vector<Thing>& replica, Same same) {
  const auto [ours, theirs] = std::ranges::mismatch(world, replica, same);
  if (ours == world.end() && theirs == replica.end()) return {};
  const auto describe = [&](auto thing, const std::vector<Thing>& all) {
    if (thing == all.end()) return std::string("nothing");
    return noun + " " + std::to_string(thing->id.value) + " of kind " +
           std::to_string(thing->kind) + " at " + std::to_string(thing->position.x.to_double()) +
           ", " + std::to_string(thing->position.y.to_double());
  };
  return "the world has " + describe(ours, world) + " and the replica " +
         describe(theirs, replica) + ". ";
}

void drop_what_is_not_owed(Picture& world, const Picture& replica, const Box& view) {
  const auto drop = [&](auto& things, const auto& known) {
    std::erase_if(things, [&](const auto& thing) {
      return !view.holds(thing.position) &&
             !std::ranges::binary_search(known, thing.id, {},
                                         [](const auto& one) { return one.id; });
    });
  };
  drop(world.bullets, replica.bullets);
  drop(world.entities, replica.entities);
  std::erase_if(world.players, [&](const auto& player) {
    return !view.holds(player.second.position) &&
           std::ranges::none_of(replica.players, [&](const auto& known) {
             return known.second.seat == player.second.seat;
           });
  });
}

}  // namespace

Picture picture_of(const sim::World& world) {
  Picture picture;
  for (const auto& player : world.seats) {
    if (!player) continue;
    // A pose says 0 and 0 for a step that does not fit.
    const sim::Entity entity = world.entity_of(*player);
    const Vec step = entity.velocity();
    const auto fits = [&](Fixed length) {
      return std::in_range<std::int8_t>(length.raw >> world.game.arena.lattice_shift());
    };
    picture.states[{true, player->seat}] =
        state_of(entity,
                 {entity.pool().kind_index() - world.game.first_class(), player->build.radius.raw,
                  player->build.full_health},
                 player->seat);
    picture.players.emplace_back(
        wire::Vitals{player->seat, true, entity.health(), player->kills, player->deaths,
                     player->team, player->invulnerable(), player->dash.moving()},
        wire::Pose{player->seat, entity.position(), fits(step.x) && fits(step.y) ? step : Vec{},
                   static_cast<std::uint8_t>(player->intent.aim.raw / 256)});
  }
  for (const auto& pool : world.pools) {
    if (pool) add_bullets(picture, world.game, *pool);
  }
  add_entities(picture, world);
  std::ranges::sort(picture.bullets, {}, &Picture::Bullet::id);
  std::ranges::sort(picture.entities, {}, &client::Entity::id);
  return picture;
}

Picture picture_of(const client::Replica& replica) {
  Picture picture{.own_seat = replica.game().own_seat, .tolerance = replica.game().tolerance};
  for (const client::Player& player : replica.players()) {
    if (replica.sees(player))
      picture.players.emplace_back(player.vitals, player.pose).second.ticks_since_teleport.reset();
  }
  if (const auto view = replica.game().view) {
    const Vec centre = replica.players()[replica.game().own_seat].pose.position;
    picture.view = Box::around(centre - *view / 2, centre + *view / 2);
  }
  const Tick tick = replica.tick().value_or(Tick{});
  replica.for_each_bullet([&](const client::Bullet& bullet) {
    picture.bullets.push_back({bullet.id, bullet.kind, bullet.seat, bullet.motion->from_age,
                               bullet.position, tick - bullet.age});
  });
  replica.for_each_entity(
      [&](const client::Entity& entity) { picture.entities.push_back(entity); });
  add_states(picture, replica);
  return picture;
}

std::string first_difference(Picture world, const Picture& replica) {
  if (replica.view) drop_what_is_not_owed(world, replica, *replica.view);
  const auto same_bullet = [&](const Picture::Bullet& a, const Picture::Bullet& b) {
    return a.id == b.id && a.kind == b.kind &&
           (a.seat == b.seat || (a.is_leavers && b.seat == no_seat)) &&
           a.phase_from == b.phase_from &&
           is_within(a.position - b.position, a.is_exact ? Fixed{} : replica.tolerance);
  };
  const auto same_entity = [&](const client::Entity& a, const client::Entity& b) {
    return a.id == b.id && a.kind == b.kind && a.health == b.health &&
           is_within(a.position - b.position, replica.tolerance);
  };
  if (world.players != replica.players) return "the players differ";
  return difference_in("bullet", world.bullets, replica.bullets, same_bullet) +
         difference_in("entity", world.entities, replica.entities, same_entity) +
         difference_in_states(world, replica);
}

}  // namespace volley::test
