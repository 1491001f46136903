#include "client_stub/godot/extension/methods.hpp"

namespace volley::godot {
namespace {

// Returns why the call failed, or empty text.
Variant attempt(Instance& self, auto function, auto... arguments) {
  return function(self.client.get(), arguments...) == VOLLEY_OK ? ""
                                                                : volley_error(self.client.get());
}

// Returns `null` if there is none.
template <class Item>
Variant one(Instance& self, auto get) {
  Item item{};
  return get(self.client.get(), &item, sizeof item) == VOLLEY_OK ? self.records.of(item)
                                                                 : Variant();
}

template <class Item>
Variant list(Instance& self, auto get, auto... arguments) {
  std::size_t count = 0;
  get(self.client.get(), arguments..., nullptr, sizeof(Item), 0, &count);
  std::vector<Item> items(count);
  if (count > 0) get(self.client.get(), arguments..., items.data(), sizeof(Item), count, &count);
  return self.records.of(std::span<const Item>(items));
}

template <class Item, auto Get>
Variant whole_list(Instance& self, Arguments /*none*/) {
  return list<Item>(self, Get);
}

template <auto Function>
Variant with_token(Instance& self, Arguments in) {
  const std::string token = in.text(0);
  return attempt(self, Function, token.data(), token.size());
}

Variant join(Instance& self, Arguments in) {
  const std::array texts{in.text(0), in.text(1), in.text(2), in.text(3), in.text(4)};
  const auto given = [&](std::size_t at) {
    return texts.at(at).empty() ? nullptr : texts.at(at).c_str();
  };
  const volley_join_options options{texts[0].c_str(), given(1), given(2),
                                    given(3),         given(4), in.integer(5)};
  return attempt(self, volley_join, &options, sizeof options);
}

Variant set_input(Instance& self, Arguments in) {
  const auto number = [&](std::int32_t at) { return static_cast<float>(in.real(at)); };
  const volley_input input{number(0), number(1), number(2), number(3),
                           static_cast<std::uint32_t>(in.integer(4))};
  return attempt(self, volley_set_input, &input, sizeof input);
}

// Returns false if play simply goes on from the state that is given, so that nothing need be read.
Variant update(Instance& self, Arguments in) {
  volley_status status{};
  std::size_t events = 0;
  volley_update(self.client.get(), in.real(0));
  volley_get_status(self.client.get(), &status, sizeof status);
  volley_get_events(self.client.get(), nullptr, sizeof(volley_event), 0, &events);
  return events > 0 || status.state != VOLLEY_PLAYING || in.integer(1) != VOLLEY_PLAYING ||
         status.wants_token != 0;
}

Variant fill_meshes(Instance& self, Arguments in) {
  return self.meshes.fill(*self.client, in.at(0, Type::array));
}

constexpr auto all_methods = std::to_array<Method>({
    {"join", join},
    {"connect_with_token", with_token<volley_connect>},
    {"renew_token", with_token<volley_renew_token>},
    {"leave", [](Instance& self, Arguments) { return attempt(self, volley_leave); }},
    {"impair",
     [](Instance& self, Arguments in) {
       return attempt(self, volley_impair, in.real(0), in.real(1), in.real(2));
     }},
    {"set_input", set_input},
    {"update", update},
    {"send",
     [](Instance& self, Arguments in) {
       return attempt(self, volley_send, in.text(0).c_str(), in.text(1).c_str());
     }},
    {"watch_pool",
     [](Instance& self, Arguments in) { return attempt(self, volley_watch_pool, in.integer(0)); }},
    {"follow",
     [](Instance& self, Arguments in) { return attempt(self, volley_follow, in.integer(0)); }},
    {"status",
     [](Instance& self, Arguments) { return one<volley_status>(self, volley_get_status); }},
    {"game", [](Instance& self, Arguments) { return one<volley_game>(self, volley_get_game); }},
    {"kinds",
     [](Instance& self, Arguments in) {
       return list<volley_kind>(self, volley_get_kinds, in.integer(0));
     }},
    {"fields",
     [](Instance& self, Arguments in) {
       return list<volley_field>(self, volley_get_fields, in.integer(0), in.integer(1));
     }},
    {"walls", whole_list<volley_wall, volley_get_walls>},
    {"low_walls", whole_list<volley_wall, volley_get_low_walls>},
    {"bullets", whole_list<volley_bullet, volley_get_bullets>},
    {"enemies", whole_list<volley_entity, volley_get_enemies>},
    {"pickups", whole_list<volley_entity, volley_get_pickups>},
    {"entities", whole_list<volley_entity, volley_get_entities>},
    {"players", whole_list<volley_player, volley_get_players>},
    {"weapons", whole_list<volley_weapon, volley_get_weapons>},
    {"values", whole_list<volley_value, volley_get_values>},
    {"events", whole_list<volley_event, volley_get_events>},
    {"fill_meshes", fill_meshes},
});

}  // namespace

const Variant& Arguments::at(std::int32_t index, Type type) const {
  if (index < std::ssize(all)) {
    const auto& argument = *static_cast<const Variant*>(all[index]);
    if (argument.type() == type) return argument;
  }
  throw WrongArgument(index, type);
}

double Arguments::real(std::int32_t index) const {
  double value = 0;
  at(index, Type::real).read(Type::real, &value);
  return value;
}

std::span<const Method> methods() { return all_methods; }

}  // namespace volley::godot
