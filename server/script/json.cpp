#include "server/script/json.hpp"

#include <boost/json/parse.hpp>

#include "server/script/arguments.hpp"

namespace volley::script {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth.
void push_json_value(lua_State* lua, const boost::json::value& value) {
  luaL_checkstack(lua, 3, nullptr);
  if (const auto* object = value.if_object()) {
    lua_newtable(lua);
    for (const auto& member : *object) {
      push(lua, std::string_view(member.key()));
      push_json_value(lua, member.value());
      lua_rawset(lua, -3);
    }
  } else if (const auto* array = value.if_array()) {
    lua_newtable(lua);
    for (std::size_t at = 0; at < array->size(); ++at) {
      push_json_value(lua, (*array)[at]);
      lua_rawseti(lua, -2, static_cast<lua_Integer>(at) + 1);
    }
  } else if (value.is_string()) {
    push(lua, std::string_view(value.get_string()));
  } else if (value.is_int64()) {
    push(lua, value.get_int64());
  } else if (value.is_number()) {
    push(lua, value.to_number<double>());
  } else if (value.is_bool()) {
    push(lua, value.get_bool());
  } else {
    lua_pushnil(lua);
  }
}

}  // namespace

bool is_json(std::string_view text) {
  boost::json::error_code failure;
  boost::json::parse(text, failure);
  return !failure;
}

void push_json(lua_State* lua, std::string_view text) {
  boost::json::error_code not_json;
  push_json_value(lua, boost::json::parse(text, not_json));
}

}  // namespace volley::script
