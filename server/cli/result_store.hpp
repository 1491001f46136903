// --results and --report-url: the way of reports and results to the disk, and on to the backend.
#pragma once

#include "server/cli/options.hpp"
#include "server/host/rooms/refusal.hpp"
#include "server/results/sender.hpp"
#include "server/results/writer.hpp"

namespace volley::cli {

/// Without --results it does nothing. Any thread may use its const functions.
class ResultStore {
 public:
  /// The key signs the posts. Throws platform::UsageError.
  ResultStore(const Options& options, const std::optional<std::string>& api_key);

  /// For the log, after its first line.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// Null without --results.
  [[nodiscard]] results::Writer* writer() { return writer_ ? &*writer_ : nullptr; }
  /// Returns why no new player should come, or nullopt.
  [[nodiscard]] std::optional<host::JoinRefusal> shortage() const;
  /// Whether anything is still on its way to the backend.
  [[nodiscard]] bool is_delivering() const;
  /// The end of a drain that is kept for what the rooms report as they close.
  [[nodiscard]] std::chrono::seconds time_to_deliver(std::chrono::seconds drain_timeout) const;
  [[nodiscard]] results::Figures figures() const;

  /// See `Sender::hurry`.
  void hurry();
  /// Call once the workers have stopped. Returns false if the disk has not taken everything.
  [[nodiscard]] bool close();

 private:
  std::vector<std::string> warnings_;
  std::shared_ptr<results::Outbox> outbox_;
  std::optional<results::Writer> writer_;
  std::optional<results::Sender> sender_;
};

}  // namespace volley::cli
