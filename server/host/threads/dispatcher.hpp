// Takes what is asked of a server to the right worker, and brings back the answer. Only the main
// thread uses it, and that is where the answers arrive.
#pragma once

#include "server/host/reports/room_picture.hpp"
#include "server/host/threads/placement.hpp"
#include "server/host/threads/worker_pool.hpp"

namespace volley::host {

class Dispatcher {
 public:
  template <class Result>
  using Answer = std::function<void(Result)>;

  enum class Outcome : std::uint8_t { done, no_room, no_session, busy };

  explicit Dispatcher(const WorkerPool& worker_pool);

  /// `may_be_seated` is false for a player whose id has just been made up.
  void join(const link::Ticket& ticket, bool may_be_seated, int seats_a_room,
            const Answer<JoinResult>& answer);
  void open_room(const RoomRequest& request,
                 const Answer<std::variant<WorkerIndex, JoinRefusal>>& answer);
  void close_room(const std::string& name, const Answer<Outcome>& answer);
  void kick(const std::string& name, sim::SessionId session, const Answer<Outcome>& answer);
  void picture(const std::string& name, const Answer<std::variant<RoomPicture, Outcome>>& answer);

 private:
  /// Runs `question` on the worker. If it cannot, the answer is `if_busy`.
  template <class Result, class Question>
  void ask(WorkerIndex worker, const Question& question, Result if_busy,
           const Answer<Result>& answer, bool only_reads = false);
  template <class Result, class Question>
  void ask_of_room(const std::string& name, const Question& question, const Answer<Result>& answer,
                   bool only_reads = false);

  void find_public_room(const std::string& player, const Answer<std::string>& answer);

  const WorkerPool& worker_pool_;
  Placement placement_;
};

}  // namespace volley::host
