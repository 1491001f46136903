// One Lua state, with limits on its instructions, its memory and its time.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include <lua.hpp>

#include "server/content/sources.hpp"
#include "server/script/lua_heap.hpp"

namespace volley::script {

class Sandbox {
 public:
  explicit Sandbox(const content::Scripts& limits);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] static Sandbox& of(lua_State* lua) {
    return **static_cast<Sandbox**>(lua_getextraspace(lua));
  }

  /// The registry's key for a one-item list with the script's function that was last called. It
  /// gives a place to an error that has no stack frame, as after a tail call.
  static constexpr const char* entered_key = "entered";

  /// Starts a tick's allowance of instructions and time.
  void begin_tick();
  /// Raises the limit on memory to that much above the game's, for the runtime's own records.
  void allow_runtime_memory(std::size_t bytes) { runtime_bytes_ = std::max(runtime_bytes_, bytes); }
  /// Returns the time spent in Lua since the last call.
  [[nodiscard]] std::chrono::nanoseconds take_time_spent() { return std::exchange(spent_, {}); }
  /// Sets the instructions that are left, to a tick's if nullopt. Returns how many were left.
  std::int64_t swap_allowance(std::optional<std::int64_t> instructions);

  /// Runs `work(lua)`. An error in it becomes the failure, after which nothing runs any more.
  /// Throws std::bad_alloc if the system has refused memory meanwhile.
  template <class Work>
  void protect(Work work) {
    const auto run = [](lua_State* lua) {
      (*static_cast<Work*>(lua_touserdata(lua, 1)))(lua);
      return 0;
    };
    protect(run, &work);
  }

  /// Fails in a way that the script cannot catch. It raises an error.
  [[noreturn]] void fail(const std::string& why);
  /// For a native that the system has refused memory. It raises an error that no script can catch.
  [[noreturn]] void abandon();
  /// A Lua message handler that makes the error the sandbox's failure.
  static int on_error(lua_State* lua);
  /// Raises a Lua error if the sandbox has failed, or its time has run out.
  void check();
  /// Why the scripts have stopped, with the file, the line and a traceback. Nullopt while they run.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] std::size_t memory_limit() const { return limits_.memory_bytes + runtime_bytes_; }
  [[nodiscard]] std::string out_of_memory() const;

 private:
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void on_count(lua_State* lua, lua_Debug* event);

  static void interrupt(void* sandbox);
  void protect(lua_CFunction run, void* work);

  const content::Scripts& limits_;
  LuaHeap heap_;
  std::size_t bytes_ = 0;
  std::size_t runtime_bytes_ = 0;
  std::int64_t instructions_left_ = 0;
  std::chrono::nanoseconds spent_{};
  bool is_abandoned_ = false;
  bool was_refused_memory_ = false;  // By the system, at the last allocation.
  int depth_ = 0;
  std::optional<std::string> failure_;
  lua_State* lua_ = nullptr;
};

/// Raises a Lua error, which the script can catch.
[[noreturn]] void raise_error(lua_State* lua, const std::string& message);

}  // namespace volley::script
