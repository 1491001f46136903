// A server's workers, each on a thread of its own, as the main thread sees them.
#pragma once

#include <thread>

#include "server/host/threads/worker_thread.hpp"

namespace volley::host {

using WorkerIndex = std::size_t;

class WorkerPool {
 public:
  struct Endpoint {
    UdpSocket* socket = nullptr;
    link::Address public_address;
    Transport* websockets = nullptr;
  };

  /// Starts a worker for each endpoint. Each gets `config`, with its own address and seed. The
  /// config must have `shared_limits`. The transports and the wake event must outlive the pool.
  WorkerPool(const std::shared_ptr<const content::Game>& game, const WorkerConfig& config,
             std::vector<Endpoint> endpoints, const WakeEvent& wake_event);
  /// Stops the workers, which first tell their clients that the server is shutting down.
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// Stops them now. Returns false if one is stuck, or is still closing rooms a second later when
  /// `is_urgent`. The destructor might then never return.
  [[nodiscard]] bool stop(const std::function<bool()>& is_urgent);

  [[nodiscard]] std::size_t size() const { return endpoints_.size(); }
  [[nodiscard]] Mailbox& mailbox(WorkerIndex worker) const { return workers_[worker]->mailbox(); }
  [[nodiscard]] const link::Address& address(WorkerIndex worker) const {
    return endpoints_[worker].public_address;
  }
  [[nodiscard]] SharedLimits& shared_limits() const { return *shared_limits_; }

  /// Returns the worker that a connection request's token is for, or nullopt if the datagram has no
  /// genuine token for one. Only that worker can tell whether the token is still good.
  [[nodiscard]] std::optional<WorkerIndex> worker_for(link::Bytes request) const;

  /// Runs the completions of finished requests. Call it when the wake event is signalled.
  void run_completions() const;
  /// Returns a copy of each worker's report.
  [[nodiscard]] std::vector<Report> read() const;

  [[nodiscard]] bool has_rooms() const;
  [[nodiscard]] bool is_ticking(link::Time now) const;
  /// Returns why no worker would take a new player, or nullopt if one would.
  [[nodiscard]] std::optional<JoinRefusal> refusal() const;

 private:
  std::shared_ptr<SharedLimits> shared_limits_;
  std::array<link::Key, 2> token_keys_;  // The workers' own, and the backend's.
  std::vector<Endpoint> endpoints_;
  std::vector<std::unique_ptr<WorkerThread>> workers_;
  std::vector<std::jthread> threads_;
};

}  // namespace volley::host
