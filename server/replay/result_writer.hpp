// Stores matches' results on a thread of its own, and tries again until the disk has them.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <thread>

namespace volley::replay {

class ResultWriter {
 public:
  explicit ResultWriter(std::filesystem::path folder);
  ~ResultWriter() { std::ignore = close(); }
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;

  /// Queues a file, from any thread. It appears whole, and counts as written once it is synced.
  void write(const std::string& file_name, std::string text);

  /// How many files have yet to be written.
  [[nodiscard]] std::size_t waiting() const;
  /// Whether so much is waiting that no more matches should begin.
  [[nodiscard]] bool is_backed_up() const;

  /// Waits that long for the files that are waiting. Logs those that remain, whole, and returns
  /// false if there are any.
  [[nodiscard]] bool close(std::chrono::milliseconds patience = std::chrono::seconds(2));

 private:
  struct Queue;

  std::shared_ptr<Queue> queue_;  // Shared, since a thread stuck in a write outlives the writer.
  std::thread thread_;
};

}  // namespace volley::replay
