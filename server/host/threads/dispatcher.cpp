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

template <class Result, class Question>
void Dispatcher::ask(WorkerIndex worker, const Question& question, Result if_busy,
                     const Answer<Result>& answer, bool only_reads) {
  const auto result = std::make_shared<Result>(std::move(if_busy));
  const auto completion = [this, worker, result, answer] {
    placement_.note_answered(worker);
    answer(std::move(*result));
  };
  placement_.note_sent(worker);
  Mailbox& mailbox = worker_pool_.mailbox(worker);
  if (!mailbox.is_ticking(link::Time::clock::now()) ||
      !mailbox.post({.command = [result, question](Worker& own) { *result = question(own); },
                     .completion = completion,
                     .only_reads = only_reads})) {
    completion();
  }
}

template <class Result, class Question>
void Dispatcher::ask_of_room(const std::string& name, const Question& question,
                             const Answer<Result>& answer, bool only_reads) {
  const std::optional<WorkerIndex> worker = placement_.worker_with(name);
  if (!worker) {
    answer(Outcome::no_room);
    return;
  }
  const auto ask_if_there = [name, question](Worker& own) -> Result {
    Room* room = own.lobby().find(name);
    if (room == nullptr) return Outcome::no_room;
    return question(*room);
  };
  ask<Result>(*worker, ask_if_there, Outcome::busy, answer, only_reads);
}

void Dispatcher::join(const link::Ticket& ticket, bool may_be_seated, int seats_a_room,
                      const Answer<JoinResult>& answer) {
  const auto send = [this, seats_a_room, answer](const link::Ticket& sent) {
    const link::Time now = link::Time::clock::now();
    const WorkerIndex worker = sent.room.empty() ? placement_.worker_for_anyone(seats_a_room, now)
                                                 : placement_.worker_for(sent.room, now);
    ask<JoinResult>(
        worker, [sent](Worker& own) { return own.join(sent); }, JoinRefusal::busy,
        [this, worker, answer](JoinResult result) {
          if (const auto* admission = std::get_if<Admission>(&result)) {
            placement_.remember(admission->ticket.room, worker, link::Time::clock::now());
          }
          answer(std::move(result));
        });
  };
  if (!ticket.room.empty() || !may_be_seated || worker_pool_.size() == 1) {
    send(ticket);
    return;
  }
  find_public_room(ticket.player, [ticket, send](std::string room) {
    send({.room = std::move(room), .name = ticket.name, .player = ticket.player});
  });
}

// Players' ids are in no report, so every worker has to be asked.
void Dispatcher::find_public_room(const std::string& player, const Answer<std::string>& answer) {
  struct Search {
    std::size_t answers_due = 0;
    std::string room;
  };
  const auto search = std::make_shared<Search>(Search{.answers_due = worker_pool_.size()});
  for (WorkerIndex worker = 0; worker < worker_pool_.size(); ++worker) {
    ask<std::string>(
        worker, [player](Worker& own) { return own.lobby().public_room_of(player).value_or(""); },
        "",
        [search, answer](std::string room) {
          if (!room.empty()) search->room = std::move(room);
          if (--search->answers_due == 0) answer(search->room);
        },
        true);
  }
}

void Dispatcher::open_room(const RoomRequest& request,
                           const Answer<std::variant<WorkerIndex, JoinRefusal>>& answer) {
  using Result = std::variant<WorkerIndex, JoinRefusal>;
  const WorkerIndex worker = placement_.worker_for(request.name, link::Time::clock::now());
  const auto open = [request, worker](Worker& own) -> Result {
    if (const auto refusal = own.open_room(request)) return *refusal;
    return worker;
  };
  ask<Result>(worker, open, JoinRefusal::busy, answer);
}

void Dispatcher::close_room(const std::string& name, const Answer<Outcome>& answer) {
  const auto close = [](Room& room) {
    room.close(fb::Farewell::RoomClosed);
    return Outcome::done;
  };
  ask_of_room(name, close, answer);
}

void Dispatcher::kick(const std::string& name, sim::SessionId session,
                      const Answer<Outcome>& answer) {
  ask_of_room(
      name,
      [session](Room& room) { return room.kick(session) ? Outcome::done : Outcome::no_session; },
      answer);
}

void Dispatcher::picture(const std::string& name,
                         const Answer<std::variant<RoomPicture, Outcome>>& answer) {
  ask_of_room(name, [](Room& room) { return picture_of_room(room.world()); }, answer, true);
}

}  // namespace volley::host
