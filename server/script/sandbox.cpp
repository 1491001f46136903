#include "server/script/sandbox.hpp"

#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/script/watchdog.hpp"

namespace volley::script {
namespace {

// A prime, so that the counts do not fall on the same line of a loop each time.
constexpr int instructions_per_count = 997;
// Only a script that fills its memory with one size of block after another gets there.
constexpr std::size_t max_heap_of_limit = 8;
constexpr int max_frames_searched = 200;
constexpr int max_frames_shown = 12;
constexpr std::size_t max_message_bytes = 500;

// A script chooses its errors' words, and they go to a log.
std::string printable(std::string_view text) {
  text = text.substr(0, max_message_bytes);
  for (std::size_t at = 0; at < text.size(); at += link::max_label_bytes) {
    if (!link::is_label(text.substr(at, link::max_label_bytes))) return fmt::format("{:?}", text);
  }
  return std::string(text);
}

// Empty if it was none of the game's functions.
std::string last_entered(lua_State* lua) {
  const int top = lua_gettop(lua);
  lua_Debug function{.source = ""};
  if (lua_getfield(lua, LUA_REGISTRYINDEX, Sandbox::entered_key) == LUA_TTABLE &&
      lua_rawgeti(lua, -1, 1) == LUA_TFUNCTION)
    lua_getinfo(lua, ">S", &function);
  lua_settop(lua, top);
  return function.source[0] == '@' ? fmt::format("{}:{}", printable(function.source + 1),
                                                 std::max(function.linedefined, 1))
                                   : "";
}

// The runtime's own frames are left out, since they would only distract.
std::string with_traceback(lua_State* lua, std::string_view message) {
  std::string place;
  std::string frames;
  lua_Debug frame;
  for (int level = 0, shown = 0; level < max_frames_searched && shown < max_frames_shown &&
                                 lua_getstack(lua, level, &frame) != 0;
       ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source[0] != '@') continue;
    const std::string line = fmt::format("{}:{}", printable(frame.source + 1), frame.currentline);
    if (shown++ == 0) place = line;
    frames += "\n  at " + line;
    if (frame.linedefined > 0)
      frames += fmt::format(", in the function from line {}", frame.linedefined);
  }
  if (place.empty()) place = last_entered(lua);
  const bool has_place = place.empty() || message.find(".lua:") != std::string::npos ||
                         message.find(".toml:") != std::string::npos;
  return (has_place ? "" : place + ": ") + printable(message) + frames;
}

}  // namespace

void raise_error(lua_State* lua, const std::string& message) {
  lua_pushlstring(lua, message.data(), message.size());
  lua_error(lua);
  std::abort();
}

Sandbox::Sandbox(const content::Scripts& limits) : limits_(limits) {
  lua_ = lua_newstate(allocate, this);
  if (lua_ == nullptr) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
  lua_sethook(lua_, on_count, LUA_MASKCOUNT, instructions_per_count);
}

Sandbox::~Sandbox() { lua_close(std::exchange(lua_, nullptr)); }

// Past the limit, the next instruction raises the error, since it can name the line. Only far past
// the limit is an allocation refused.
void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  if (block == nullptr) old_size = 0;
  const std::size_t bytes = self.bytes_ + size - old_size;
  if (bytes > self.bytes_ && bytes > self.memory_limit()) {
    interrupt(sandbox);
    if (bytes > 2 * self.memory_limit()) return nullptr;
  }
  if (bytes > self.bytes_ && self.heap_.chunk_bytes() > max_heap_of_limit * self.memory_limit())
    return nullptr;
  void* moved = self.heap_.resize(block, old_size, size);
  if (size > 0) {
    // Lua collects its garbage and tries once more. What it does after that may well succeed.
    if (moved == nullptr && self.was_refused_memory_) self.is_abandoned_ = true;
    self.was_refused_memory_ = moved == nullptr;
    if (moved == nullptr) return nullptr;
  }
  self.bytes_ = bytes;
  return moved;
}

void Sandbox::interrupt(void* sandbox) {
  if (lua_State* lua = static_cast<Sandbox*>(sandbox)->lua_)
    lua_sethook(lua, on_count, LUA_MASKCOUNT, 1);
}

// A count is charged only if it falls in one of the game's own files. So the runtime's work costs
// the game no instructions, and only the limit on time bounds it.
void Sandbox::on_count(lua_State* lua, lua_Debug* event) {
  Sandbox& self = of(lua);
  const int counted = lua_gethookcount(lua);
  if (counted != instructions_per_count)
    lua_sethook(lua, on_count, LUA_MASKCOUNT, instructions_per_count);
  self.check();
  lua_getinfo(lua, "S", event);
  if (event->source[0] == '@') self.instructions_left_ -= counted;
  if (self.instructions_left_ < 0) {
    self.fail(fmt::format(
        "ran for more than scripts.instructions_per_tick = {}; is there a loop that never ends?",
        self.limits_.instructions_per_tick));
  }
  if (self.bytes_ <= self.memory_limit()) return;
  lua_gc(lua, LUA_GCCOLLECT);
  if (self.bytes_ > self.memory_limit()) self.fail(self.out_of_memory());
}

std::string Sandbox::out_of_memory() const {
  return fmt::format(
      "the room's scripts need more than scripts.memory_mib = {}, for data or for calls that never "
      "return",
      limits_.memory_bytes >> 20);
}

void Sandbox::begin_tick() {
  swap_allowance(std::nullopt);
  Watchdog::own().reset();
}

std::int64_t Sandbox::swap_allowance(std::optional<std::int64_t> instructions) {
  return std::exchange(instructions_left_, instructions.value_or(limits_.instructions_per_tick));
}

void Sandbox::fail(const std::string& why) {
  if (!failure_) failure_ = with_traceback(lua_, why);
  interrupt(this);
  raise_error(lua_, why);
}

void Sandbox::abandon() {
  is_abandoned_ = true;
  interrupt(this);
  lua_pushnil(lua_);
  lua_error(lua_);
  std::abort();
}

void Sandbox::check() {
  if (is_abandoned_ || was_refused_memory_) abandon();
  if (failure_) fail({});
  if (Watchdog::own().has_run_out()) {
    fail(fmt::format("took more than {} ms of one tick; is there a loop that never ends?",
                     Watchdog::limit.count()));
  }
}

int Sandbox::on_error(lua_State* lua) {
  Sandbox& self = of(lua);
  if (self.failure_ || self.is_abandoned_) return 1;
  self.failure_ = with_traceback(
      lua, lua_isstring(lua, 1) != 0 ? lua_tostring(lua, 1)
                                     : fmt::format("an error that is a {}", luaL_typename(lua, 1)));
  return 1;
}

void Sandbox::protect(lua_CFunction run, void* work) {
  if (failure_) return;
  if (const std::error_code refusal = Watchdog::own().start()) {
    failure_ = fmt::format(
        "cannot make the timer that limits the scripts' time: {}; raise the limit on pending "
        "signals (ulimit -i)",
        refusal.message());
    return;
  }
  using Clock = std::chrono::steady_clock;
  const bool is_outermost = depth_++ == 0;
  const Clock::time_point began = is_outermost ? Clock::now() : Clock::time_point();
  if (is_outermost) Watchdog::own().watch(interrupt, this);
  const int top = lua_gettop(lua_);
  lua_pushcfunction(lua_, on_error);
  lua_pushcfunction(lua_, run);
  lua_pushlightuserdata(lua_, work);
  const int status = lua_pcall(lua_, 1, 0, top + 1);
  lua_settop(lua_, top);
  if (--depth_ == 0) {
    Watchdog::own().watch(interrupt, nullptr);
    spent_ += Clock::now() - began;
  }
  if (status == LUA_OK && !is_abandoned_) return;
  interrupt(this);
  // Lua reports a C++ exception as a status below its own.
  is_abandoned_ = is_abandoned_ || was_refused_memory_ || status < LUA_OK;
  if (is_abandoned_) throw std::bad_alloc();
  // Lua calls no handler when memory is refused.
  if (!failure_) failure_ = with_traceback(lua_, out_of_memory());
}

}  // namespace volley::script
