// Runs each request on the right worker, and passes the result to a callback. Only the main thread
// uses it, and the callbacks run there.
#pragma once

#include "server/host/reports/room_picture.hpp"
#include "server/host/threads/placement.hpp"
#include "server/host/threads/worker_pool.hpp"

namespace volley::host {

class Dispatcher {
 public:
  template <class Result>
  using Callback = std::function<void(Result)>;

  using Placed = std::variant<WorkerIndex, JoinRefusal>;

  enum class Outcome : std::uint8_t { done, no_room, no_session, busy };

  explicit Dispatcher(const WorkerPool& worker_pool);

  /// `may_be_seated` is false for a player whose id has just been made up.
  void join(const link::Ticket& ticket, const JoinExtras& extras, bool may_be_seated,
            int seats_per_room, const Callback<JoinResult>& callback);
  /// The result is the worker that the player's token has to name.
  void set_profile(const link::Ticket& ticket, const std::string& profile, link::Duration wait,
                   const Callback<Placed>& callback);
  void open_room(const RoomRequest& request, const Callback<Placed>& callback);
  void close_room(const std::string& name, const Callback<Outcome>& callback);
  void kick(const std::string& name, sim::SessionId session, const Callback<Outcome>& callback);
  void picture(const std::string& name,
               const Callback<std::variant<RoomPicture, Outcome>>& callback);

 private:
  /// Runs `command` on the worker. If that is stalled or its mailbox full, the result is `if_busy`.
  template <class Result, class Command>
  void run_on_worker(WorkerIndex worker, const Command& command, Result if_busy,
                     const Callback<Result>& callback, bool only_reads = false);
  template <class Result, class Command>
  void run_on_room(const std::string& name, const Command& command,
                   const Callback<Result>& callback, bool only_reads = false);

  /// Runs the command on the worker that has the room, or would get it.
  void place(const std::string& room,
             const std::function<std::optional<JoinRefusal>(Worker&)>& command,
             const Callback<Placed>& callback);
  /// Passes on an answer that is not empty, if any worker gives one.
  void ask_every_worker(const std::function<std::string(Worker&)>& question,
                        const Callback<std::string>& callback);
  /// Calls `then` once no worker can take the name for a public room unknown to the placement.
  void claim_name(const std::string& room, const std::function<void()>& then);
  void find_public_room(const std::string& player, const Callback<std::string>& callback);

  const WorkerPool& worker_pool_;
  Placement placement_;
};

}  // namespace volley::host
