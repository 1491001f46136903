#include "server/script/sandbox.hpp"

#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "server/script/traceback.hpp"
#include "server/script/watchdog.hpp"

namespace volley::script {
namespace {

// Primes, so that the counts do not fall on the same line of a loop each time.
constexpr int usual_instructions_per_count = 997;
constexpr int profiled_instructions_per_count = 97;
// Only a script that fills its memory with one size of block after another gets there.
constexpr std::size_t max_heap_of_limit = 8;
constexpr std::size_t number_bytes = sizeof(std::uint64_t);
constexpr std::chrono::microseconds profile_interval{5};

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
  lua_sethook(lua_, on_count, LUA_MASKCOUNT, usual_instructions_per_count);
}

Sandbox::~Sandbox() {
  lua_State* lua = lua_;
  lua_ = nullptr;
  lua_close(lua);
}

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
  // Each block has its number in front of it.
  const auto whole = [](std::size_t bytes_of_lua) {
    return bytes_of_lua > 0 ? bytes_of_lua + number_bytes : 0;
  };
  auto* moved = static_cast<std::uint64_t*>(
      self.heap_.resize(block != nullptr ? static_cast<std::uint64_t*>(block) - 1 : nullptr,
                        whole(old_size), whole(size)));
  if (size > 0) {
    // Lua collects its garbage and tries once more. What it does after that may well succeed.
    if (moved == nullptr && self.was_refused_memory_) self.is_abandoned_ = true;
    self.was_refused_memory_ = moved == nullptr;
    if (moved == nullptr) return nullptr;
  }
  self.bytes_ = bytes;
  if (size == 0) return nullptr;
  if (block == nullptr) *moved = self.is_numbering_ ? ++self.last_number_ : 0;
  return moved + 1;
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
  const int wanted =
      std::min(2 * counted + 1, self.profile_ != nullptr ? profiled_instructions_per_count
                                                         : usual_instructions_per_count);
  if (counted != wanted) lua_sethook(lua, on_count, LUA_MASKCOUNT, wanted);
  if (self.profile_ != nullptr) self.add_to_profile(profile_interval);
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

void Sandbox::add_to_profile(std::chrono::nanoseconds least) {
  const auto now = std::chrono::steady_clock::now();
  if (now - profiled_until_ < least) return;
  (*profile_)[running_function(lua_)] += now - std::exchange(profiled_until_, now);
}

void Sandbox::call_for(lua_State* thread, int count) {
  struct Restore {
    Sandbox& sandbox;
    lua_State* outer;
    ~Restore() { sandbox.lua_ = outer; }
  } const restore{*this, lua_};
  // A new coroutine's counts start short and double, or one that ends soon would cost nothing.
  if (thread != lua_ && lua_status(thread) == LUA_OK)
    lua_sethook(thread, on_count, LUA_MASKCOUNT, 15);
  lua_ = thread;
  lua_call(restore.outer, count, LUA_MULTRET);
}

std::string Sandbox::traceback_of(lua_State* thread, std::string_view message) const {
  const bool has_rules = !limits_.rules.empty() || limits_.sources.empty();
  return with_traceback(
      lua_, thread, message,
      printable(has_rules ? limits_.rules : limits_.sources.begin()->first) + ":1");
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
  if (!failure_) failure_ = traceback_of(lua_, why);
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
  self.failure_ =
      self.next_failure_ ? *self.next_failure_ : self.traceback_of(lua, error_text(lua, 1));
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
  if (is_outermost) {
    Watchdog::own().watch(interrupt, this);
    profiled_until_ = began;
  }
  const int top = lua_gettop(lua_);
  lua_pushcfunction(lua_, on_error);
  lua_pushcfunction(lua_, run);
  lua_pushlightuserdata(lua_, work);
  const int status = lua_pcall(lua_, 1, 0, top + 1);
  lua_settop(lua_, top);
  if (--depth_ == 0) {
    Watchdog::own().watch(interrupt, nullptr);
    spent_ += Clock::now() - began;
    if (profile_ != nullptr) add_to_profile({});
  }
  if (status == LUA_OK && !is_abandoned_) return;
  interrupt(this);
  // Lua reports a C++ exception as a status below its own.
  is_abandoned_ = is_abandoned_ || was_refused_memory_ || status < LUA_OK;
  if (is_abandoned_) throw std::bad_alloc();
  // Lua calls no handler when memory is refused.
  if (!failure_) failure_ = traceback_of(lua_, out_of_memory());
}

}  // namespace volley::script
