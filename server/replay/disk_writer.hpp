// Writes files on a thread of its own, so that a slow or full disk never holds up a tick.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <thread>

namespace volley::replay {

class DiskWriter {
 public:
  /// A file that is being written. It is open only while a piece goes into it.
  struct File;

  explicit DiskWriter(std::size_t max_waiting_bytes = 64 << 20);
  /// Gives the disk two seconds to take what is waiting.
  ~DiskWriter();
  DiskWriter(const DiskWriter&) = delete;
  DiskWriter& operator=(const DiskWriter&) = delete;

  /// With `appears_whole` it has another name until its one `append` is on the disk.
  [[nodiscard]] static std::shared_ptr<File> file(std::filesystem::path path,
                                                  bool appears_whole = false);
  /// From any thread. False once the file has been given up, which is logged and counted. What it
  /// has by then stays.
  bool append(const std::shared_ptr<File>& file, std::string bytes);

  [[nodiscard]] std::uint64_t files_given_up() const;

 private:
  struct Queue;

  std::shared_ptr<Queue> queue_;  // The thread may be stuck in the disk, and outlive this.
  std::thread thread_;
};

}  // namespace volley::replay
