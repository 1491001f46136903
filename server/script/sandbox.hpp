// One Lua state, with limits on its instructions, its memory and its time.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include <lua.hpp>

#include "server/content/sources.hpp"
#include "server/script/harness.hpp"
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

  /// From now on, adds the scripts' time to the profile, which must outlive the sandbox.
  void profile_into(Profile& profile) { profile_ = &profile; }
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

  /// Calls the function below `count` arguments, which runs the code of that coroutine.
  void call_for(lua_State* thread, int count);

  /// Tables, functions and coroutines are numbered from 1 as they are made. Those that are made
  /// while this is off get 0.
  void set_numbering(bool is_on) { is_numbering_ = is_on; }
  /// For the address at which Lua has allocated one of those.
  [[nodiscard]] static std::uint64_t number_of(const void* object) {
    return static_cast<const std::uint64_t*>(object)[-1];
  }

  /// The message with its place and the coroutine's calls, as a failure has them.
  [[nodiscard]] std::string traceback_of(lua_State* thread, std::string_view message) const;
  /// What the failure is to be, if the error that is raised next is not caught.
  void set_next_failure(std::optional<std::string> failure) { next_failure_ = std::move(failure); }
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
  void add_to_profile(std::chrono::nanoseconds least);

  const content::Scripts& limits_;
  Profile* profile_ = nullptr;
  std::chrono::steady_clock::time_point profiled_until_;
  LuaHeap heap_;
  std::uint64_t last_number_ = 0;
  bool is_numbering_ = true;
  std::size_t bytes_ = 0;
  std::size_t runtime_bytes_ = 0;
  std::int64_t instructions_left_ = 0;
  std::chrono::nanoseconds spent_{};
  bool is_abandoned_ = false;
  bool was_refused_memory_ = false;  // By the system, at the last allocation.
  int depth_ = 0;
  std::optional<std::string> failure_;
  std::optional<std::string> next_failure_;
  lua_State* volatile lua_ = nullptr;  // The coroutine that is running, or the main one.
};

/// Raises a Lua error, which the script can catch.
[[noreturn]] void raise_error(lua_State* lua, const std::string& message);

}  // namespace volley::script
