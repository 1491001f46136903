#include "server/replay/disk_writer.hpp"

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>

#include <spdlog/spdlog.h>

namespace volley::replay {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto slow_disk_delay = std::chrono::seconds(5);
constexpr auto slow_disk_warning_interval = std::chrono::seconds(60);
constexpr auto exit_timeout = std::chrono::seconds(2);

}  // namespace

struct DiskWriter::File {
  std::filesystem::path path;
  std::atomic<bool> is_given_up = false;
  bool has_failed = false;  // Only the writing thread uses it.
};

struct DiskWriter::Queue {
  struct Append {
    std::shared_ptr<File> file;
    std::string bytes;
    Clock::time_point queued;
  };

  void give_up(File& file, std::string_view why) {
    if (file.is_given_up.exchange(true)) return;
    ++files_given_up;
    spdlog::error("{:?} is given up, and play goes on: {}", file.path.native(), why);
  }

  // Opened each time, so that a thousand rooms hold no thousand descriptors.
  static std::error_code write(const Append& item) {
    std::FILE* out = std::fopen(item.file->path.c_str(), "ab");
    if (out == nullptr) return {errno, std::generic_category()};
    const bool is_written =
        std::fwrite(item.bytes.data(), 1, item.bytes.size(), out) == item.bytes.size();
    if (std::fclose(out) != 0 || !is_written) return {errno, std::generic_category()};
    return {};
  }

  void run() {
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [this] { return !appends.empty() || is_closing; });
      if (appends.empty()) return;
      const Append& item = appends.front();
      lock.unlock();
      const std::error_code failure = item.file->has_failed ? std::error_code() : write(item);
      lock.lock();
      if (is_abandoned) return;
      if (failure) {
        item.file->has_failed = true;
        give_up(*item.file, strerrordesc_np(failure.value()));
      }
      waiting_bytes -= item.bytes.size();
      appends.pop_front();
      changed.notify_all();
    }
  }

  std::size_t max_waiting_bytes = 0;
  std::atomic<std::uint64_t> files_given_up = 0;
  std::mutex mutex;  // Never held while the disk is waited for.
  std::condition_variable changed;
  std::deque<Append> appends;
  std::size_t waiting_bytes = 0;
  Clock::time_point next_warning;
  bool is_closing = false;
  bool is_abandoned = false;
};

DiskWriter::DiskWriter(std::size_t max_waiting_bytes) : queue_(std::make_shared<Queue>()) {
  queue_->max_waiting_bytes = max_waiting_bytes;
  thread_ = std::thread([queue = queue_] { queue->run(); });
}

DiskWriter::~DiskWriter() {
  std::unique_lock lock(queue_->mutex);
  queue_->is_closing = true;
  queue_->changed.notify_all();
  if (queue_->changed.wait_for(lock, exit_timeout, [this] { return queue_->appends.empty(); })) {
    lock.unlock();
    thread_.join();
    return;
  }
  spdlog::error("the disk has not taken the last {} bytes of replays", queue_->waiting_bytes);
  queue_->is_abandoned = true;
  thread_.detach();
}

std::shared_ptr<DiskWriter::File> DiskWriter::file(std::filesystem::path path) {
  auto file = std::make_shared<File>();
  file->path = std::move(path);
  return file;
}

bool DiskWriter::append(const std::shared_ptr<File>& file, std::string bytes) {
  const Clock::time_point now = Clock::now();
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->waiting_bytes + bytes.size() > queue_->max_waiting_bytes)
    queue_->give_up(*file, "the disk is too slow");
  if (file->is_given_up) return false;
  if (!queue_->appends.empty() && now - queue_->appends.front().queued > slow_disk_delay &&
      now >= queue_->next_warning) {
    queue_->next_warning = now + slow_disk_warning_interval;
    spdlog::warn("the disk is slow: {} bytes of replays are waiting", queue_->waiting_bytes);
  }
  queue_->appends.push_back({file, std::move(bytes), now});
  queue_->waiting_bytes += queue_->appends.back().bytes.size();
  queue_->changed.notify_all();
  return true;
}

void DiskWriter::give_up(File& file, std::string_view why) { queue_->give_up(file, why); }

std::uint64_t DiskWriter::files_given_up() const { return queue_->files_given_up; }

}  // namespace volley::replay
