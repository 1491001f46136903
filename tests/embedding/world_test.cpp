// What the C API shows of a game's own entities, classes, weapons and fields.
#include <gmock/gmock.h>

#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/ownership.hpp"
#include "server/sim/entities/players.hpp"
#include "tests/embedding/rig.hpp"

namespace volley::test {
namespace {

content::Game furnished() {
  return range_game(R"(buttons = ["reload"]
    bullets.shot = { radius = 2, damage = 10, beam.length = 900 }
    bullets.dart = { speed = 900, lifetime = 1, radius = 2, damage = 600 }
    weapons.gun = { magazine = 3, reload = 1, reserve = 5 }
    weapons.darts = { bullet = "dart", shots_per_second = 4 }
    enemies.biter = { move = "stand", radius = 16, health = 9, touch_damage = 60 }
    player.dash = { speed = 100, duration = 1 }
    players.scout = { radius = 9, health = 40, data.sprite = "scout.png", fields = { gold = { default = 3, to = "owner" }, pose = ["idle", "run"] } }
    entities.door = { size = [20, 80], blocks = ["bodies", "bullets"], fields.label = "shut" }
    entities.turret = { radius = 10, move = "stand", weapon = "darts" })",
                    "4");
}

sim::EntityRef furnish(Rig& rig, std::string_view kind, Vec position) {
  sim::EntityRef made;
  rig.match.network.conditions = far_away;
  rig.connect();
  rig.match.direct([&](sim::World& world) {
    place(world, 0, Vec::units(500, 500));
    made = spawn(world, kind, position);
  });
  rig.run(60);
  return made;
}

std::string fields_of(const Rig& rig, volley_category category, std::uint32_t id) {
  std::string text;
  for (const volley_field& field :
       list_of<volley_field>(rig.client, volley_get_fields, category, id))
    text += std::string(field.name) + "=" + field.text +
            std::to_string(static_cast<int>(field.number)) + " ";
  return text;
}

TEST(CWorld, ListsEntitiesWithTheirShapesAndFields) {
  Rig rig(furnished());
  const sim::EntityRef made = furnish(rig, "door", Vec::units(700, 500));
  const volley_entity door = list_of<volley_entity>(rig.client, volley_get_entities).at(0);
  EXPECT_THAT(door, testing::FieldsAre(700, 500, 0, 40, rig.match.world().find(made).id().value, 0,
                                       0, 20, 80, VOLLEY_NO_SEAT,
                                       VOLLEY_BLOCKS_BODIES | VOLLEY_BLOCKS_BULLETS, -1));
  EXPECT_THAT(list_of<volley_entity>(rig.client, volley_get_enemies), testing::IsEmpty());
  EXPECT_EQ(fields_of(rig, VOLLEY_ENTITY, door.id), "label=shut0 ");
  rig.match.direct(
      [&](sim::World& world) { sim::parts::Fields::of(world.find(made))[0] = FieldValue("ajar"); });
  rig.run(30);
  EXPECT_EQ(fields_of(rig, VOLLEY_ENTITY, door.id), "label=ajar0 ");
  EXPECT_EQ(fields_of(rig, VOLLEY_ENTITY, door.id + 1), "");
  EXPECT_EQ(fields_of(rig, VOLLEY_PLAYER, 999), "");

  const volley_kind button =
      list_of<volley_kind>(rig.client, volley_get_kinds, VOLLEY_BUTTON).at(3);
  EXPECT_STREQ(button.name, "reload");
  EXPECT_EQ(button.button, 8U);
}

TEST(CWorld, ShowsEveryonesClassAndDashButOnlyItsOwnPrivateFields) {
  Rig rig(furnished());
  rig.connect();
  Match::Member& other = rig.match.add(rig.match.token_for({.room = "room"}));
  rig.run(60);
  rig.match.direct([](sim::World& world) {
    sim::change_class(world, *world.player(0), world.game.first_class() + 1);
  });
  rig.run(30);
  EXPECT_THAT(rig.players().at(0), testing::AllOf(testing::Field(&volley_player::player_class, 1),
                                                  testing::Field(&volley_player::radius, 9),
                                                  testing::Field(&volley_player::full_health, 40)));
  EXPECT_STREQ(list_of<volley_kind>(rig.client, volley_get_kinds, VOLLEY_CLASS).at(1).data,
               R"({"sprite":"scout.png"})");
  EXPECT_EQ(fields_of(rig, VOLLEY_PLAYER, 0), "gold=3 pose=idle0 ");

  rig.match.direct([](sim::World& world) {
    sim::change_class(world, *world.player(1), world.game.first_class() + 1);
  });
  other.client.set_intent({.buttons = dash_button});
  rig.run(30);
  EXPECT_EQ(fields_of(rig, VOLLEY_PLAYER, 1), "pose=idle0 ");
  EXPECT_NE(rig.players().at(1).flags & VOLLEY_DASHING, 0U);
}

TEST(CWorld, OwnBeamIsToldAtOnceAndOnceAndEndsAtADoor) {
  Rig rig(furnished());
  furnish(rig, "door", Vec::units(700, 500));
  const auto gun = [&] { return list_of<volley_weapon>(rig.client, volley_get_weapons).at(0); };
  rig.set_input({.buttons = VOLLEY_FIRE});
  rig.run(2);
  ASSERT_EQ(rig.events_of(VOLLEY_EVENT_BEAM).size(), 1U);
  EXPECT_NEAR(rig.events_of(VOLLEY_EVENT_BEAM)[0].to_x, 690, 0.5);
  EXPECT_EQ(gun().ammo, 2);
  rig.run(60);
  EXPECT_EQ(rig.events_of(VOLLEY_EVENT_BEAM).size(), 3U);
  EXPECT_EQ(gun().ammo, 0);
  EXPECT_EQ(gun().reserve, 5);
  EXPECT_NEAR(gun().reload, 0.5, 0.05);
}

TEST(CWorld, OwnBeamThatTheRulesHaveTurnedIsToldAgain) {
  struct Turner : sim::Rules {
    bool on_shot(sim::World& /*world*/, Pattern& /*pattern*/, sim::Muzzle& muzzle) override {
      muzzle.aim = Angle::degrees(90);
      return true;
    }
  } turner;
  Rig rig(furnished());
  furnish(rig, "door", Vec::units(700, 500));
  rig.match.set_rules(turner);
  rig.set_input({.buttons = VOLLEY_FIRE});
  rig.run(2);
  rig.set_input({});
  rig.run(60);
  ASSERT_EQ(rig.events_of(VOLLEY_EVENT_BEAM).size(), 2U);
  EXPECT_EQ(rig.events_of(VOLLEY_EVENT_BEAM)[1].to_y, 1400);
}

TEST(CWorld, HitAndDeathNameTheEnemyThatTouched) {
  Rig rig(furnished());
  const sim::EntityRef biter = furnish(rig, "biter", Vec::units(510, 500));
  ASSERT_EQ(rig.events_of(VOLLEY_EVENT_HIT).size(), 2U);
  for (const auto& [event, amount] : {std::pair(rig.events_of(VOLLEY_EVENT_HIT)[0], 60),
                                      std::pair(rig.events_of(VOLLEY_EVENT_DEATH).at(0), 40)}) {
    EXPECT_THAT(std::tuple(event.amount, event.by_category, event.by_kind, event.by_id,
                           event.by_seat, event.bullet),
                testing::FieldsAre(amount, VOLLEY_ENEMY, 0,
                                   rig.match.world().find(biter).id().value, VOLLEY_NO_SEAT, -1));
  }
}

TEST(CWorld, HitAndDeathNameTheTurretItsOwnerAndItsBullet) {
  Rig rig(furnished());
  const sim::EntityRef turret = furnish(rig, "turret", Vec::units(900, 900));
  rig.match.direct([&](sim::World& world) {
    sim::parts::Ownership::set_owner(world, world.find(turret), 0);
    spawn(world, "dummy", Vec::units(1200, 900));
  });
  rig.run(120);
  for (const auto& [type, amount] :
       {std::pair(VOLLEY_EVENT_HIT, 600), std::pair(VOLLEY_EVENT_DEATH, 400)}) {
    const Rig::Event event = rig.events_of(type).back();
    EXPECT_THAT(std::tuple(event.category, event.amount, event.by_category, event.by_kind,
                           event.by_seat, event.bullet),
                testing::FieldsAre(VOLLEY_ENEMY, amount, VOLLEY_ENTITY, 1, 0,
                                   index_of(rig.match.game.bullets, "dart")));
  }
  EXPECT_EQ(list_of<volley_entity>(rig.client, volley_get_entities).at(0).flags, VOLLEY_OWN);
}

}  // namespace
}  // namespace volley::test
