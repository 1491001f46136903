// The natives behind replicated fields.
#include <cmath>

#include <fmt/format.h>

#include "server/content/client_state.hpp"
#include "server/script/script_context.hpp"
#include "server/sim/entities/parts/fields.hpp"

namespace volley::script {
namespace {

// Returns a list of the names of a kind's fields, and of where each is declared. For nil, those of
// all the classes of player.
int list_fields(ScriptContext& context, Arguments& in) {
  std::span<const sim::EntityKind> kinds = context.game.classes();
  if (in.has_next()) {
    const auto kind = static_cast<KindId>(in.integer());
    const std::size_t bullets = context.game.bullets.size();
    kinds = kind < bullets ? kinds.first(0)
                           : std::span(context.game.entities).subspan(kind - bullets, 1);
  }
  lua_newtable(in.lua);
  for (const sim::EntityKind& kind : kinds) {
    for (std::size_t at = 0; at < kind.fields.size(); ++at) {
      lua_newtable(in.lua);
      set_field(in.lua, "name", kind.fields[at].name);
      set_field(in.lua, "where", kind.script.field_keys[at]);
      append(in.lua);
    }
  }
  return 1;
}

// Returns the number of the kind's fields if it has none of that name.
std::size_t slot_of(const sim::EntityKind& kind, std::string_view name) {
  return std::ranges::find(kind.fields, name, &FieldDefinition::name) - kind.fields.begin();
}

int read_field(ScriptContext& context, Arguments& in) {
  const sim::Entity entity = context.entity(in);
  const std::size_t slot = slot_of(entity.kind(), in.text("the field"));
  if (slot == entity.kind().fields.size()) return 0;
  const FieldDefinition& field = entity.kind().fields[slot];
  const FieldValue& value = sim::parts::Fields::of(entity)[slot];
  const double number = value.number();
  switch (field.type) {
    case FieldDefinition::Type::boolean: return in.results(number != 0);
    case FieldDefinition::Type::choice:
      return in.results(field.choices[static_cast<std::size_t>(number)]);
    case FieldDefinition::Type::text: return in.results(value.bytes());
    case FieldDefinition::Type::number: break;
  }
  constexpr double largest_whole = 1e18;
  return number == std::floor(number) && std::abs(number) < largest_whole
             ? in.results(static_cast<std::int64_t>(number))
             : in.results(number);
}

// Nil stands for the field's default.
int write_field(ScriptContext& context, Arguments& in) {
  constexpr int value_index = 3;
  const sim::Entity entity = context.entity(in);
  const sim::EntityKind& kind = entity.kind();
  const std::string_view name = in.text("the field");
  const std::size_t slot = slot_of(kind, name);
  if (slot == kind.fields.size())
    in.refuse(fmt::format("the class {} has no field `{}`", kind.name, name));

  const FieldDefinition& field = kind.fields[slot];
  sim::Property::Value given = NAN;  // Which no field takes.
  std::string shown = fmt::format("a {}", luaL_typename(in.lua, value_index));
  if (lua_isboolean(in.lua, value_index)) {
    given = in.flag();
  } else if (lua_type(in.lua, value_index) == LUA_TNUMBER) {
    given = lua_tonumber(in.lua, value_index);
    shown = fmt::format("{}", std::get<double>(given));
  } else if (lua_type(in.lua, value_index) == LUA_TSTRING) {
    given = std::string(in.text("the value"));
    shown = fmt::format(R"("{:.80}")", std::get<std::string>(given));
  }
  const auto value =
      lua_isnil(in.lua, value_index) ? field.initial : content::value_for(field, given);
  if (const auto* wanted = std::get_if<std::string>(&value))
    in.refuse(fmt::format("the field `{}` of {} cannot be {}; it takes {}", name, kind.name, shown,
                          *wanted));
  sim::parts::Fields::of(entity)[slot] = std::get<FieldValue>(value);
  return 0;
}

constexpr auto all_field_natives = std::to_array<NamedNative>({
    {"fields", list_fields, false},
    {"field", read_field},
    {"set_field", write_field},
});

}  // namespace

std::span<const NamedNative> field_natives() { return all_field_natives; }

}  // namespace volley::script
