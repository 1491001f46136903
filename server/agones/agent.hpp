// Reports the server's state to Agones, on a thread of its own: ready, health, the `rooms` counter
// and shutdown. While the sidecar is away it keeps trying, and the matches go on.
#pragma once

#include <functional>
#include <thread>

#include "server/host/threads/worker_pool.hpp"

namespace volley::agones {

struct AgentConfig {
  std::uint16_t port = 0;
  std::size_t workers = 1;
  /// False if the server knows its public addresses already.
  bool wants_addresses = true;
  // One of these is called, once, on the agent's thread.
  std::function<void(std::vector<link::Address>, std::uint16_t web_port)> on_ready;
  std::function<void(std::string)> on_failure;
  // These two are called on that thread as well.
  /// Whether reports wait for the backend, which would be lost with the pod.
  std::function<bool()> is_delivering;
  /// Asks for a drain, since the server is empty and no allocation will come to it again.
  std::function<void()> on_retired;
};

class Agent {
 public:
  explicit Agent(AgentConfig config);
  /// Asks Agones to shut the GameServer down.
  ~Agent();
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;

  /// From now on, reports the health and the rooms of this pool, which must outlive the agent.
  void monitor(const host::WorkerPool& worker_pool) { worker_pool_ = &worker_pool; }

 private:
  class Poller;

  AgentConfig config_;
  std::atomic<const host::WorkerPool*> worker_pool_ = nullptr;
  std::jthread thread_;
};

}  // namespace volley::agones
