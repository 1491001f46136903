// Stores matches' reports and results on a thread of its own, and tries again until the disk has
// them.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <thread>

#include "server/results/outbox.hpp"

namespace volley::results {

class Writer {
 public:
  /// With an outbox, the files go there, in the order in which they were queued.
  explicit Writer(const std::filesystem::path& folder, std::shared_ptr<Outbox> outbox = nullptr);
  ~Writer() { std::ignore = close(); }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;

  // These queue ID.json, from any thread. It appears whole, and counts as written once it is
  // synced.
  void write_result(const std::string& id, std::string_view room, std::string text);
  /// Drops and counts the report if too much is waiting already.
  void write_report(const std::string& id, std::string_view room, std::string text);

  /// How many files have yet to be written.
  [[nodiscard]] std::size_t waiting() const;
  /// Whether so much is waiting that no more matches should begin.
  [[nodiscard]] bool is_backed_up() const;
  void add_to(Figures& figures) const;

  /// Waits for the files that are waiting, until none has been written for that long, or for half
  /// of that once `is_urgent`. Logs those that remain, the results whole, and returns false if
  /// there are any.
  [[nodiscard]] bool close(std::chrono::milliseconds patience = std::chrono::seconds(2),
                           const std::function<bool()>& is_urgent = nullptr);

 private:
  struct Queue;

  std::shared_ptr<Queue> queue_;  // Shared, since a thread stuck in a write outlives the writer.
  std::thread thread_;
};

}  // namespace volley::results
