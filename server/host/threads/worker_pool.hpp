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
  };

  /// Starts a worker for each berth. `config` is theirs, but for the address and the seed, and must
  /// have a census. The sockets and the doorbell must outlive the crew.
  WorkerPool(const std::shared_ptr<const content::Game>& game, const WorkerConfig& config,
             std::vector<Endpoint> endpoints, const WakeEvent& wake_event);
  /// The workers tell their clients, and stop.
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  [[nodiscard]] std::size_t size() const { return endpoints_.size(); }
  [[nodiscard]] Mailbox& mailbox(WorkerIndex worker) const { return workers_[worker]->mailbox(); }
  [[nodiscard]] const link::Address& address(WorkerIndex worker) const {
    return endpoints_[worker].public_address;
  }
  [[nodiscard]] SharedLimits& shared_limits() const { return *shared_limits_; }

  /// Call it when the doorbell rings.
  void run_completions() const;
  /// By worker.
  [[nodiscard]] std::vector<Report> read() const;

  [[nodiscard]] bool has_rooms() const;
  [[nodiscard]] bool is_ticking(link::Time now) const;
  /// Why no worker would take a new player. Nothing if one would.
  [[nodiscard]] std::optional<JoinRefusal> refusal() const;

 private:
  std::shared_ptr<SharedLimits> shared_limits_;
  std::vector<Endpoint> endpoints_;
  std::vector<std::unique_ptr<WorkerThread>> workers_;
  std::vector<std::jthread> threads_;
};

}  // namespace volley::host
