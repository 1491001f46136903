#include "server/script/bounded_patterns.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "server/script/sandbox.hpp"
#include "server/script/watchdog.hpp"

namespace volley::script {
namespace {

constexpr double harmless_steps = 1e7;
constexpr std::size_t state_bytes = 32 << 10;

struct Search {
  std::string_view text;
  std::string_view pattern;
  bool wants_all = false;
  lua_Integer start = 1;
  bool is_plain = false;
  // The unused part of a fixed buffer, so that an abandoned search holds no lock of malloc's.
  std::span<std::max_align_t> memory;
};

// Each repetition can give back every character in turn.
double most_steps(const Search& search) {
  const auto repeats = [](char letter) {
    return std::string_view("*+-?%").find(letter) != std::string_view::npos;
  };
  const auto depth = search.is_plain ? 0 : std::ranges::count_if(search.pattern, repeats);
  return std::pow(static_cast<double>(search.text.size() + 1), depth + 1) *
         static_cast<double>(search.pattern.size());
}

void* allocate_for_search(void* context, void* block, std::size_t old_size, std::size_t size) {
  std::span<std::max_align_t>& memory = static_cast<Search*>(context)->memory;
  const std::size_t cells = (size + sizeof memory[0] - 1) / sizeof memory[0];
  if (size == 0 || cells > memory.size()) return nullptr;
  void* moved = std::exchange(memory, memory.subspan(cells)).data();
  if (block != nullptr) std::memcpy(moved, block, std::min(old_size, size));
  return moved;
}

int call_library(lua_State* lua) {
  const Search& search = *static_cast<Search*>(lua_touserdata(lua, 1));
  luaopen_string(lua);
  lua_getfield(lua, -1, search.wants_all ? "gsub" : "find");
  lua_pushlstring(lua, search.text.data(), search.text.size());
  lua_pushlstring(lua, search.pattern.data(), search.pattern.size());
  if (search.wants_all) {
    lua_pushliteral(lua, "");
    lua_pushnil(lua);
  } else {
    lua_pushinteger(lua, search.start);
    lua_pushboolean(lua, static_cast<int>(search.is_plain));
  }
  lua_call(lua, 4, 0);
  return 0;
}

// A mistake in the pattern is left for the real search to report.
void search_in_new_state(void* search) {
  lua_State* lua = lua_newstate(allocate_for_search, search);
  lua_pushcfunction(lua, call_library);
  lua_pushlightuserdata(lua, search);
  lua_pcall(lua, 1, 0, 0);
}

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

}  // namespace

int rehearse_search(lua_State* lua) {
  Search search{text_at(lua, 1), text_at(lua, 2), lua_toboolean(lua, 3) != 0, lua_tointeger(lua, 4),
                lua_toboolean(lua, 5) != 0};
  if (most_steps(search) <= harmless_steps) return 0;
  const std::size_t bytes = state_bytes + 6 * search.text.size() + search.pattern.size();
  std::vector<std::max_align_t> memory(bytes / sizeof(std::max_align_t));
  search.memory = memory;
  Watchdog::own().run_until_time_is_up(search_in_new_state, &search);
  Sandbox::of(lua).check();
  return 0;
}

}  // namespace volley::script
