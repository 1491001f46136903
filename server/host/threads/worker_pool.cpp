#include "server/host/threads/worker_pool.hpp"

#include <pthread.h>

namespace volley::host {

WorkerPool::WorkerPool(const std::shared_ptr<const content::Game>& game, const WorkerConfig& config,
                       std::vector<Endpoint> endpoints, const WakeEvent& wake_event)
    : shared_limits_(config.lobby.shared_limits),
      token_keys_{link::random_key(), config.handshake.key},
      endpoints_(std::move(endpoints)) {
  WorkerConfig own = config;
  own.handshake.own_key = token_keys_[0];
  for (const Endpoint& endpoint : endpoints_) {
    own.handshake.public_address = endpoint.public_address;
    workers_.push_back(std::make_unique<WorkerThread>(game, own, *endpoint.socket, real_time(),
                                                      steady_clock(), endpoint.websockets));
    ++own.lobby.seed;
  }
  for (const auto& worker : workers_) {
    const std::string name = "worker-" + std::to_string(threads_.size());
    threads_.emplace_back(
        [&worker, &wake_event](const std::stop_token& stop) { worker->run(stop, wake_event); });
    pthread_setname_np(threads_.back().native_handle(), name.c_str());
  }
}

// All threads are asked to stop before any is joined, so stopping takes one tick and not one each.
WorkerPool::~WorkerPool() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

bool WorkerPool::stop(const std::function<bool()>& is_urgent) {
  for (std::jthread& thread : threads_) thread.request_stop();
  const link::Time asked = link::Time::clock::now();
  for (const auto& worker : workers_) {
    while (!worker->has_stopped()) {
      const link::Time now = link::Time::clock::now();
      if (now - asked > std::chrono::seconds(1) &&
          (is_urgent() || !worker->mailbox().is_ticking(now)))
        return false;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  return true;
}

std::optional<WorkerIndex> WorkerPool::worker_for(link::Bytes request) const {
  const auto sealed = link::read_request(request);
  for (const link::Key& key : token_keys_) {
    const auto token = sealed ? link::open_token(*sealed, key) : std::nullopt;
    for (WorkerIndex worker = 0; token && worker < size(); ++worker) {
      if (std::ranges::count(token->terms.servers, address(worker)) > 0) return worker;
    }
  }
  return std::nullopt;
}

void WorkerPool::run_completions() const {
  for (const auto& worker : workers_) worker->mailbox().run_completions();
}

std::vector<Report> WorkerPool::read() const {
  std::vector<Report> reports;
  reports.reserve(size());
  for (const auto& worker : workers_) reports.push_back(worker->mailbox().read());
  return reports;
}

bool WorkerPool::has_rooms() const {
  return std::ranges::any_of(workers_, [](const auto& worker) {
    return worker->mailbox().peek([](const Report& report) { return !report.rooms.empty(); });
  });
}

bool WorkerPool::is_ticking(link::Time now) const {
  return std::ranges::all_of(
      workers_, [now](const auto& worker) { return worker->mailbox().is_ticking(now); });
}

std::optional<JoinRefusal> WorkerPool::refusal() const {
  if (shared_limits_->is_draining()) return JoinRefusal::draining;
  if (shared_limits_->sessions.left() == 0) return JoinRefusal::server_full;
  const auto is_overloaded = [](const auto& worker) { return worker->mailbox().is_overloaded(); };
  if (std::ranges::all_of(workers_, is_overloaded)) return JoinRefusal::overloaded;
  return shared_limits_->shortage(Newcomer::room);
}

}  // namespace volley::host
