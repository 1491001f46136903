#include "server/agones/agent.hpp"

#include <condition_variable>

#include <spdlog/spdlog.h>

#include "server/agones/addresses.hpp"
#include "server/agones/room_counter.hpp"
#include "server/agones/sidecar.hpp"

namespace volley::agones {
namespace {

constexpr auto poll_interval = std::chrono::milliseconds(500);
constexpr const char* counter_path = "/v1beta1/counters/rooms";
// The label `volley/takes-rooms`, as a JSON pointer.
constexpr const char* takes_rooms_label = "/object_meta/labels/volley~1takes-rooms";

// Returns false if the thread was asked to stop.
bool wait_for_next_poll(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, poll_interval, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace

// The agent's periodic calls to the sidecar, and the state that it keeps between them.
class Agent::Poller {
 public:
  Poller(const Agent& agent, const std::stop_token& stop)
      : agent_(agent), stop_(stop), sidecar_(agent.config_.port, stop) {}

  void run() {
    try {
      report();
      if (std::exchange(is_failing_, false)) spdlog::info("the Agones sidecar answers");
    } catch (const CallFailed& failure) {
      if (stop_.stop_requested() || std::exchange(is_failing_, true)) return;
      spdlog::warn("the Agones sidecar on port {} fails, and is tried until it answers: {}",
                   agent_.config_.port, failure.what());
    }
  }

 private:
  void report() {
    const host::WorkerPool* worker_pool = agent_.worker_pool_;
    if (worker_pool == nullptr || worker_pool->is_ticking(link::Time::clock::now()))
      sidecar_.post("/health");

    const boost::json::value game_server = sidecar_.get("/gameserver");
    const std::string state = text_at(game_server, "/status/state");
    if (state == "Ready" || state == "Allocated" || state == "Reserved") {
      if (!std::exchange(has_begun_, true)) begin(game_server);
      if (worker_pool != nullptr)
        sync_rooms(*worker_pool, state, text_at(game_server, takes_rooms_label) != "false");
    } else if (state != "RequestReady" && state != "Shutdown" && state != "Unhealthy") {
      sidecar_.post("/ready");
    }
  }

  // The address and the ports are certain only once the GameServer is Ready.
  void begin(const boost::json::value& game_server) const {
    const AgentConfig& config = agent_.config_;
    try {
      config.on_ready(config.wants_addresses ? public_addresses(game_server, config.workers)
                                             : std::vector<link::Address>(),
                      public_web_port(game_server));
    } catch (const std::runtime_error& failure) {
      config.on_failure(failure.what());
    }
  }

  // Returns nullopt if the GameServer has no `rooms` counter.
  std::optional<boost::json::value> read_counter() {
    try {
      return sidecar_.get(counter_path);
    } catch (const CallFailed& failure) {
      if (failure.status == 0 || declared_capacity_) throw;
      if (!std::exchange(has_warned_of_counter_, true)) {
        spdlog::warn("declare a counter \"rooms\" in the GameServer's spec: {}", failure.what());
      }
      return std::nullopt;
    }
  }

  void sync_rooms(const host::WorkerPool& worker_pool, const std::string& state, bool takes_rooms) {
    const std::optional<boost::json::value> counter = read_counter();
    const host::SharedLimits& shared_limits = worker_pool.shared_limits();
    const bool is_allocated = state == "Allocated";
    // Read before the rooms, so that a room made in between is counted twice and not missed.
    const std::uint64_t opened = shared_limits.rooms_opened;
    const std::int64_t wanted = rooms_.update(
        {.count = counter ? number_at(*counter, "/count") : 0,
         .rooms = static_cast<std::int64_t>(shared_limits.rooms.used()),
         .rooms_opened = opened,
         .is_newly_allocated = !std::exchange(was_allocated_, is_allocated) && is_allocated},
        link::Time::clock::now());
    if (counter) write_counter(*counter, wanted, worker_pool);

    // Agones removes only Ready servers, when it scales down or rolls out a new version.
    const bool is_in_use = wanted > 0 || agent_.config_.is_delivering();
    if (is_in_use && !is_allocated) {
      sidecar_.post("/allocate");
      was_allocated_ = true;
    }
    if (is_in_use || shared_limits.is_draining()) return;
    // Agones never takes the label off, and would count such a server as its buffer.
    if (!takes_rooms) {
      spdlog::info("this server is empty, and is labelled to take no more rooms");
      agent_.config_.on_retired();
    } else if (is_allocated) {
      sidecar_.post("/ready");
    }
  }

  void write_counter(const boost::json::value& counter, std::int64_t wanted,
                     const host::WorkerPool& worker_pool) {
    const std::int64_t count = number_at(counter, "/count");
    const std::int64_t capacity = number_at(counter, "/capacity");
    if (!declared_capacity_) declared_capacity_ = capacity;
    const std::int64_t most = std::min(
        *declared_capacity_, static_cast<std::int64_t>(worker_pool.shared_limits().rooms.limit()));
    // With no space left, no allocation comes to a server that would refuse it. A count outside
    // the capacity is an error, so the capacity rises first and falls last.
    const std::int64_t new_count = std::min(wanted, most);
    const std::int64_t new_capacity = worker_pool.refusal() ? new_count : most;
    if (new_capacity > capacity) sidecar_.patch(counter_path, "capacity", new_capacity);
    if (new_count != count) {
      // A difference, so that an allocation since the reading is kept. `count_diff` would be
      // accepted and ignored.
      sidecar_.patch(counter_path, "countDiff", new_count - count);
      rooms_.note_written(new_count);
    }
    if (new_capacity < capacity) sidecar_.patch(counter_path, "capacity", new_capacity);
  }

  const Agent& agent_;
  std::stop_token stop_;
  Sidecar sidecar_;
  RoomCounter rooms_;
  std::optional<std::int64_t> declared_capacity_;
  bool has_begun_ = false;
  bool was_allocated_ = false;
  bool is_failing_ = false;
  bool has_warned_of_counter_ = false;
};

Agent::Agent(AgentConfig config)
    : config_(std::move(config)), thread_([this](const std::stop_token& stop) {
        Poller poller(*this, stop);
        for (poller.run(); wait_for_next_poll(stop);) poller.run();
      }) {}

Agent::~Agent() {
  thread_.request_stop();
  thread_.join();
  try {
    Sidecar(config_.port).post("/shutdown");
  } catch (const std::exception& failure) {
    spdlog::warn("the Agones sidecar was not told of the shutdown: {}", failure.what());
  }
}

}  // namespace volley::agones
