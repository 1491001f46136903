// Definitions that no server sends.
#include "client_stub/library/definitions.hpp"

#include <gtest/gtest.h>

#include "protocol/schema/messages_generated.h"
#include "protocol/wire/packets.hpp"

namespace volley::client {
namespace {

// Each list has one entry, as many times over as it is told.
struct WelcomeRecipe {
  std::size_t teams = 1;
  std::size_t weapons = 1;
  std::size_t entity_kinds = 1;
  std::size_t bullet_kinds = 1;
  std::size_t name_bytes = 1;
  Fixed bullet_radius;
  Fixed blade;
  Fixed entity_radius;
};

bool is_taken(const WelcomeRecipe& recipe) {
  flatbuffers::FlatBufferBuilder out;
  const auto name = out.CreateString(std::string(recipe.name_bytes, 'n'));
  const auto list = [&out](std::size_t times, auto entry) {
    return out.CreateVector(std::vector(times, entry));
  };
  const auto phases = list(
      1, fb::CreatePhase(out, 0, 0, 0, recipe.bullet_radius.raw, 0, 0, 1, 0, recipe.blade.raw));
  const auto bullets = list(recipe.bullet_kinds, fb::CreateBulletKind(out, name, 1, phases));
  const auto entities =
      list(recipe.entity_kinds, fb::CreateEntityKind(out, name, false, recipe.entity_radius.raw));
  const auto weapons = list(
      recipe.weapons, fb::CreateWeapon(out, name, 0, 1, flatbuffers::nullopt, 0, 0, false, 1, 1));
  const auto teams = list(recipe.teams, name);
  const auto walls = out.CreateVectorOfStructs(std::vector<fb::Wall>());
  const auto game = out.CreateString("game");
  const fb::DashRules dash;
  const std::int32_t side = Fixed::units(100).raw;
  out.Finish(fb::CreateWelcome(out, game, game, 0, 1, 60, 30, side, side, 1, 1, 1, bullets,
                               entities, walls, teams, false, 1, weapons, &dash));
  return read_welcome(*wire::verified<fb::Welcome>(wire::finished(out))).has_value();
}

TEST(Definitions, ListsAndNamesAreBoundedBeforeTheyAreCopied) {
  EXPECT_TRUE(is_taken({16, 256, 256, 256, 64}));
  EXPECT_FALSE(is_taken({.teams = 17}));
  EXPECT_FALSE(is_taken({.weapons = 257}));
  EXPECT_FALSE(is_taken({.entity_kinds = 257}));
  EXPECT_FALSE(is_taken({.bullet_kinds = 257}));
  EXPECT_FALSE(is_taken({.name_bytes = 65}));
}

TEST(Definitions, EveryRadiusIsOneThatSumsCannotOverflow) {
  for (const auto field :
       {&WelcomeRecipe::bullet_radius, &WelcomeRecipe::blade, &WelcomeRecipe::entity_radius}) {
    for (const Fixed radius : {Fixed{-1}, max_radius, Fixed{INT32_MAX}}) {
      WelcomeRecipe recipe;
      recipe.*field = radius;
      EXPECT_EQ(is_taken(recipe), radius == max_radius);
    }
  }
}

}  // namespace
}  // namespace volley::client
