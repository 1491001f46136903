// Writes replays on a thread of its own, so that a slow or full disk never holds up a tick.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <thread>

namespace volley::replay {

class DiskWriter {
 public:
  /// A file that is being written. It is open only during each write.
  struct File;

  explicit DiskWriter(std::size_t max_waiting_bytes = 64 << 20);
  /// Waits up to two seconds for the queued bytes to be written.
  ~DiskWriter();
  DiskWriter(const DiskWriter&) = delete;
  DiskWriter& operator=(const DiskWriter&) = delete;

  [[nodiscard]] static std::shared_ptr<File> file(std::filesystem::path path);
  /// Queues the bytes, from any thread. Returns false once the file has been given up, because a
  /// write failed or the queue was full. That is logged and counted, and what was written stays.
  bool append(const std::shared_ptr<File>& file, std::string bytes);
  /// For a file whose next bytes cannot be made.
  void give_up(File& file, std::string_view why);

  [[nodiscard]] std::uint64_t files_given_up() const;

 private:
  struct Queue;

  std::shared_ptr<Queue> queue_;  // Shared, since a thread stuck in a write outlives the writer.
  std::thread thread_;
};

}  // namespace volley::replay
