#include "server/host/threads/dispatcher.hpp"

namespace volley::host {
namespace {

std::vector<const Mailbox*> mailboxes_of(const WorkerPool& worker_pool) {
  std::vector<const Mailbox*> mailboxes(worker_pool.size());
  for (WorkerIndex worker = 0; worker < worker_pool.size(); ++worker) {
    mailboxes[worker] = &worker_pool.mailbox(worker);
  }
  return mailboxes;
}

}  // namespace

Dispatcher::Dispatcher(const WorkerPool& worker_pool)
    : worker_pool_(worker_pool), placement_(mailboxes_of(worker_pool)) {}

template <class Result, class Command>
void Dispatcher::run_on_worker(WorkerIndex worker, const Command& command, Result if_busy,
                               const Callback<Result>& callback, bool only_reads) {
  const auto result = std::make_shared<Result>(std::move(if_busy));
  const auto completion = [this, worker, result, callback] {
    placement_.note_answered(worker);
    callback(std::move(*result));
  };
  placement_.note_sent(worker);
  Mailbox& mailbox = worker_pool_.mailbox(worker);
  if (!mailbox.is_ticking(link::Time::clock::now()) ||
      !mailbox.post({.command = [result, command](Worker& target) { *result = command(target); },
                     .completion = completion,
                     .only_reads = only_reads})) {
    completion();
  }
}

template <class Result, class Command>
void Dispatcher::run_on_room(const std::string& name, const Command& command,
                             const Callback<Result>& callback, bool only_reads) {
  const std::optional<WorkerIndex> worker = placement_.worker_with(name);
  if (!worker) {
    callback(Outcome::no_room);
    return;
  }
  const auto run_if_found = [name, command, only_reads](Worker& target) -> Result {
    Room* room = target.lobby().find(name);
    if (room == nullptr) return Outcome::no_room;
    if (only_reads) return command(*room);
    Result result = Outcome::no_room;
    target.lobby().guard(*room, [&] { result = command(*room); });
    return result;
  };
  run_on_worker<Result>(*worker, run_if_found, Outcome::busy, callback, only_reads);
}

void Dispatcher::join(const link::Ticket& ticket, const JoinExtras& extras, bool may_be_seated,
                      int seats_per_room, const Callback<JoinResult>& callback) {
  const auto send = [this, extras, seats_per_room, callback](const link::Ticket& sent) {
    const link::Time now = link::Time::clock::now();
    const WorkerIndex worker = sent.room.empty()
                                   ? placement_.worker_for_public_room(seats_per_room, now)
                                   : placement_.worker_for(sent.room, now);
    run_on_worker<JoinResult>(
        worker, [sent, extras](Worker& target) { return target.join(sent, extras); },
        JoinRefusal::busy,
        [this, worker, callback](JoinResult result) {
          if (const auto* admission = std::get_if<Admission>(&result)) {
            placement_.pin(admission->ticket.room, worker, link::Time::clock::now());
          }
          callback(std::move(result));
        });
  };
  if (!ticket.room.empty() || !may_be_seated || worker_pool_.size() == 1) {
    claim_name(ticket.room, [ticket, send] { send(ticket); });
    return;
  }
  find_public_room(ticket.player, [ticket, send](std::string room) {
    send({.room = std::move(room), .name = ticket.name, .player = ticket.player});
  });
}

// A worker may just have given the name to a public room, which no report shows yet. Any request
// that it answers later comes after that join's answer, which pins the name.
void Dispatcher::claim_name(const std::string& room, const std::function<void()>& then) {
  if (worker_pool_.shared_limits().note_room_name(room) && worker_pool_.size() > 1 &&
      !placement_.worker_with(room)) {
    ask_every_worker([](Worker& /*target*/) { return std::string(); },
                     [then](const std::string& /*answer*/) { then(); });
  } else {
    then();
  }
}

// Players' ids are in no report, so every worker has to be asked.
void Dispatcher::find_public_room(const std::string& player,
                                  const Callback<std::string>& callback) {
  ask_every_worker(
      [player](Worker& target) { return target.lobby().public_room_of(player).value_or(""); },
      callback);
}

void Dispatcher::ask_every_worker(const std::function<std::string(Worker&)>& question,
                                  const Callback<std::string>& callback) {
  struct Search {
    std::size_t answers_due = 0;
    std::string answer;
  };
  const auto search = std::make_shared<Search>(Search{.answers_due = worker_pool_.size()});
  for (WorkerIndex worker = 0; worker < worker_pool_.size(); ++worker) {
    run_on_worker<std::string>(
        worker, question, "",
        [search, callback](std::string answer) {
          if (!answer.empty()) search->answer = std::move(answer);
          if (--search->answers_due == 0) callback(search->answer);
        },
        true);
  }
}

void Dispatcher::place(const std::string& room,
                       const std::function<std::optional<JoinRefusal>(Worker&)>& command,
                       const Callback<Placed>& callback) {
  claim_name(room, [this, room, command, callback] {
    const WorkerIndex worker = placement_.worker_for(room, link::Time::clock::now());
    const auto run = [command, worker](Worker& target) -> Placed {
      if (const auto refusal = command(target)) return *refusal;
      return worker;
    };
    run_on_worker<Placed>(worker, run, JoinRefusal::busy, callback);
  });
}

void Dispatcher::open_room(const RoomRequest& request, const Callback<Placed>& callback) {
  place(request.name, [request](Worker& target) { return target.open_room(request); }, callback);
}

void Dispatcher::set_profile(const link::Ticket& ticket, const std::string& profile,
                             link::Duration wait, const Callback<Placed>& callback) {
  const auto set = [=](Worker& target) { return target.set_profile(ticket, profile, wait); };
  // The room must come to be on the worker where the profile waits.
  place(ticket.room, set, [this, room = ticket.room, wait, callback](Placed placed) {
    if (const auto* worker = std::get_if<WorkerIndex>(&placed))
      placement_.pin(room, *worker, link::Time::clock::now() + wait);
    callback(placed);
  });
}

void Dispatcher::close_room(const std::string& name, const Callback<Outcome>& callback) {
  const auto close = [](Room& room) {
    room.close(fb::Farewell::RoomClosed);
    return Outcome::done;
  };
  run_on_room(name, close, callback);
}

void Dispatcher::kick(const std::string& name, sim::SessionId session,
                      const Callback<Outcome>& callback) {
  run_on_room(
      name,
      [session](Room& room) { return room.kick(session) ? Outcome::done : Outcome::no_session; },
      callback);
}

void Dispatcher::picture(const std::string& name,
                         const Callback<std::variant<RoomPicture, Outcome>>& callback) {
  run_on_room(name, [](Room& room) { return picture_of_room(room.world()); }, callback, true);
}

}  // namespace volley::host
