// One Lua state, with limits on its instructions, its memory and its time.
#pragma once

#include <optional>
#include <string>

#include <lua.hpp>

#include "server/content/sources.hpp"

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
  /// Counts work that Lua's own hook does not see. It raises an error past the limit.
  void charge(std::int64_t instructions);
  void allow_more(std::int64_t instructions) { instructions_left_ += instructions; }
  /// Sets the instructions that are left, to a tick's if nullopt. Returns how many were left.
  std::int64_t swap_allowance(std::optional<std::int64_t> instructions);

  /// Runs `work(lua)`. An error in it becomes the failure, after which nothing runs any more.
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
  /// A Lua message handler that makes the error the sandbox's failure.
  static int on_error(lua_State* lua);
  /// Raises a Lua error if the sandbox has failed.
  void check();
  /// Why the scripts have stopped, with the file, the line and a traceback. Nullopt while they run.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] std::size_t memory_limit() const { return limits_.memory_bytes; }
  [[nodiscard]] std::string out_of_memory() const;

 private:
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void on_count(lua_State* lua, lua_Debug* event);

  static void interrupt(void* sandbox);
  void protect(lua_CFunction run, void* work);

  const content::Scripts& limits_;
  std::size_t bytes_ = 0;
  std::int64_t instructions_left_ = 0;
  int depth_ = 0;
  std::optional<std::string> failure_;
  lua_State* lua_ = nullptr;
};

/// Raises a Lua error, which the script can catch.
[[noreturn]] void raise_error(lua_State* lua, const std::string& message);

}  // namespace volley::script
