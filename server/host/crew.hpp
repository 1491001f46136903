// A server's workers, each on a thread of its own, as the main thread sees them.
#pragma once

#include <thread>

#include "server/host/station.hpp"

namespace volley::host {

using WorkerIndex = std::size_t;

class Crew {
 public:
  struct Berth {
    UdpSocket* socket = nullptr;
    link::Address public_address;
  };

  /// Starts a worker for each berth. `config` is theirs, but for the address and the seed, and must
  /// have a census. The sockets and the doorbell must outlive the crew.
  Crew(const std::shared_ptr<const sim::Game>& game, const WorkerConfig& config,
       std::vector<Berth> berths, const Doorbell& doorbell);
  /// The workers tell their clients, and stop.
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  [[nodiscard]] std::size_t size() const { return berths_.size(); }
  [[nodiscard]] Mailbox& mailbox(WorkerIndex worker) const { return stations_[worker]->mailbox(); }
  [[nodiscard]] const link::Address& address(WorkerIndex worker) const {
    return berths_[worker].public_address;
  }
  [[nodiscard]] Census& census() const { return *census_; }

  /// Call it when the doorbell rings.
  void run_sequels() const;
  /// By worker.
  [[nodiscard]] std::vector<Report> read() const;

  [[nodiscard]] bool has_rooms() const;
  [[nodiscard]] bool is_ticking(link::Time now) const;
  /// Why no worker would take a new player. Nothing if one would.
  [[nodiscard]] std::optional<JoinRefusal> refusal() const;

 private:
  std::shared_ptr<Census> census_;
  std::vector<Berth> berths_;
  std::vector<std::unique_ptr<Station>> stations_;
  std::vector<std::jthread> threads_;
};

}  // namespace volley::host
