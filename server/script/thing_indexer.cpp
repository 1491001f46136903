// The `__index` of things, which every read of a field or a method of theirs goes through.

#include "server/script/script_context.hpp"

namespace volley::script {
namespace {

// The arguments of `make_indexer`, and then what it adds. Pushing a name from here is quicker than
// from a C string.
enum class Upvalue : std::uint8_t {
  life_key = 1,
  getters,  // By name: a function of the life, or 1 for x and 2 for y.
  methods,
  properties,
  script,
  as_method,
  checked_names,  // Unknown names that `check_name` has been given.
  check_name,
  context,
  key_name,
  instance_name,
  fields_name,
};

class Indexer {
 public:
  explicit Indexer(lua_State* lua) : lua_(lua) {}

  // The first that has the name wins: a getter, the script's instance, its properties, the script,
  // and last a method. The result is left on top of the stack.
  void look_up() {
    luaL_checktype(lua_, thing_at, LUA_TTABLE);
    lua_settop(lua_, name_at);
    get_field(thing_at, Upvalue::life_key);
    const int getter = get_name_in(at(Upvalue::getters));
    if (getter == LUA_TNUMBER) {
      get_coordinate(lua_tointeger(lua_, -1) == 1 ? &Vec::x : &Vec::y);
    } else if (getter != LUA_TNIL) {
      lua_pushvalue(lua_, life_at);
      lua_call(lua_, 1, 1);
    } else if (!get_from_script() && get_name_in(at(Upvalue::methods)) == LUA_TNIL) {
      check_for_typo();
    }
  }

 private:
  static constexpr int thing_at = 1;
  static constexpr int name_at = 2;
  static constexpr int life_at = 3;

  static int at(Upvalue upvalue) { return lua_upvalueindex(static_cast<int>(upvalue)); }

  // These two push the value, and return its type.
  int get_field(int table, Upvalue name) {
    lua_pushvalue(lua_, at(name));
    return lua_rawget(lua_, table);
  }
  int get_name_in(int table) {
    lua_pushvalue(lua_, name_at);
    return lua_gettable(lua_, table);
  }

  void get_coordinate(Fixed Vec::* axis) {
    if (get_name_in(life_at) != LUA_TNIL) return;  // A life that is over has the place of its end.
    const auto& context =
        *static_cast<const ScriptContext*>(lua_touserdata(lua_, at(Upvalue::context)));
    Arguments in(lua_);
    context.require_open_world(in);
    in.skip(lua_gettop(lua_));
    get_field(life_at, Upvalue::key_name);
    push(lua_, context.position_of(context.thing(in)).*axis);
  }

  void check_for_typo() {
    if (lua_type(lua_, name_at) == LUA_TSTRING &&
        get_name_in(at(Upvalue::checked_names)) == LUA_TNIL) {
      lua_pushvalue(lua_, at(Upvalue::check_name));
      lua_pushvalue(lua_, name_at);
      lua_call(lua_, 1, 0);
    }
    lua_pushnil(lua_);
  }

  bool get_from_script() {
    if (get_field(life_at, Upvalue::instance_name) == LUA_TNIL) return false;
    get_field(lua_gettop(lua_), Upvalue::fields_name);
    if (get_name_in(lua_gettop(lua_)) != LUA_TNIL ||
        get_name_in(at(Upvalue::properties)) != LUA_TNIL)
      return true;
    const int type = get_name_in(at(Upvalue::script));
    if (type == LUA_TFUNCTION) {
      lua_pushvalue(lua_, at(Upvalue::as_method));
      lua_insert(lua_, -2);
      lua_call(lua_, 1, 1);
    }
    return type != LUA_TNIL;
  }

  lua_State* lua_;
};

int index_thing(lua_State* lua) {
  Indexer(lua).look_up();
  return 1;
}

int make_indexer(ScriptContext& context, Arguments& in) {
  lua_settop(in.lua, static_cast<int>(Upvalue::check_name));
  lua_pushlightuserdata(in.lua, &context);
  for (const char* name : {"key", "instance", "fields"}) lua_pushstring(in.lua, name);
  lua_pushcclosure(in.lua, index_thing, lua_gettop(in.lua));
  return 1;
}

constexpr auto all_indexer_natives = std::to_array<NamedNative>({{"indexer", make_indexer, false}});

}  // namespace

std::span<const NamedNative> indexer_natives() { return all_indexer_natives; }

}  // namespace volley::script
