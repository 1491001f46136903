#include "server/host/crew.hpp"

#include <pthread.h>

namespace volley::host {

Crew::Crew(const std::shared_ptr<const sim::Game>& game, const WorkerConfig& config,
           std::vector<Berth> berths, const Doorbell& doorbell)
    : census_(config.lobby.census), berths_(std::move(berths)) {
  WorkerConfig own = config;
  for (const Berth& berth : berths_) {
    own.gate.public_address = berth.public_address;
    stations_.push_back(std::make_unique<Station>(game, own, *berth.socket, real_time()));
    ++own.lobby.seed;
  }
  for (const auto& station : stations_) {
    const std::string name = "worker-" + std::to_string(threads_.size());
    threads_.emplace_back(
        [&station, &doorbell](const std::stop_token& stop) { station->run(stop, doorbell); });
    pthread_setname_np(threads_.back().native_handle(), name.c_str());
  }
}

// All are asked before any is waited for, so that they take one tick together and not one each.
Crew::~Crew() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void Crew::run_sequels() const {
  for (const auto& station : stations_) station->mailbox().run_sequels();
}

std::vector<Report> Crew::read() const {
  std::vector<Report> reports;
  reports.reserve(size());
  for (const auto& station : stations_) reports.push_back(station->mailbox().read());
  return reports;
}

bool Crew::has_rooms() const {
  return std::ranges::any_of(stations_, [](const auto& station) {
    return station->mailbox().peek([](const Report& report) { return !report.rooms.empty(); });
  });
}

bool Crew::is_ticking(link::Time now) const {
  return std::ranges::all_of(
      stations_, [now](const auto& station) { return station->mailbox().is_ticking(now); });
}

std::optional<JoinRefusal> Crew::refusal() const {
  if (census_->is_draining()) return JoinRefusal::draining;
  if (census_->sessions.left() == 0) return JoinRefusal::server_full;
  const auto is_overloaded = [](const auto& station) { return station->mailbox().is_overloaded(); };
  if (std::ranges::all_of(stations_, is_overloaded)) return JoinRefusal::overloaded;
  return std::nullopt;
}

}  // namespace volley::host
