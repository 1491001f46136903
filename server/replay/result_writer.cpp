#include "server/replay/result_writer.hpp"

#include <condition_variable>
#include <cstring>
#include <list>

#include <fcntl.h>
#include <unistd.h>

#include "server/replay/file_in.hpp"
#include "server/replay/result_log.hpp"

namespace volley::replay {
namespace {

constexpr auto result_retry_interval = std::chrono::milliseconds(250);
constexpr std::size_t max_waiting_results = 256;

// Each of these returns an `errno`, or 0. None allocates, so a shortage of memory loses no result.

int write_and_sync(const std::string& file, std::string_view text) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return errno;
  int failure = 0;
  while (failure == 0 && !text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0) failure = errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  if (failure == 0 && fsync(descriptor) != 0) failure = errno;
  return ::close(descriptor) != 0 && failure == 0 ? errno : failure;
}

int sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A folder that may be written but not listed cannot be synced, nor can any on some file systems.
  if (descriptor < 0) return errno == EACCES ? 0 : errno;
  const int failure = fsync(descriptor) != 0 && errno != EINVAL ? errno : 0;
  ::close(descriptor);
  return failure;
}

}  // namespace

struct ResultWriter::Queue {
  struct File {
    std::string path;
    std::string part_path;  // Its name until it is whole.
    std::string text;
    bool has_failed = false;
  };

  [[nodiscard]] int store(const File& file) const {
    int failure = write_and_sync(file.part_path, file.text);
    if (failure == 0 && std::rename(file.part_path.c_str(), file.path.c_str()) != 0)
      failure = errno;
    if (failure != 0) unlink(file.part_path.c_str());
    return failure != 0 ? failure : sync_folder(folder);
  }

  // Each round tries every file, so that one which the disk refuses holds up no other.
  void run() {
    std::unique_lock lock(mutex);
    while (!is_closed) {
      for (auto file = files.begin(); file != files.end();) {
        lock.unlock();
        const int failure = store(*file);
        lock.lock();
        if (is_closed) return;
        log_change(*file, failure);
        file = failure == 0 ? files.erase(file) : std::next(file);
        changed.notify_all();
      }
      if (files.empty()) {
        changed.wait(lock);
      } else {
        changed.wait_for(lock, result_retry_interval);
      }
    }
  }

  static void log_change(File& file, int failure) {
    if (std::exchange(file.has_failed, failure != 0) == (failure != 0)) return;
    if (failure != 0) {
      spdlog::error("cannot write the result {:?}, and will keep trying: {}", file.path,
                    strerrordesc_np(failure));
    } else {
      spdlog::info("wrote the result {:?} after all", file.path);
    }
  }

  std::filesystem::path folder;
  std::mutex mutex;  // Never held while the disk is waited for.
  std::condition_variable changed;
  std::list<File> files;
  bool is_closed = false;
};

ResultWriter::ResultWriter(std::filesystem::path folder) : queue_(std::make_shared<Queue>()) {
  queue_->folder = std::move(folder);
  thread_ = std::thread([queue = queue_] { queue->run(); });
}

void ResultWriter::write(const std::string& file_name, std::string text) {
  const std::string path = file_in(queue_->folder, file_name);
  const std::scoped_lock lock(queue_->mutex);
  queue_->files.push_back({path, path + ".part", std::move(text)});
  queue_->changed.notify_all();
}

std::size_t ResultWriter::waiting() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->files.size();
}

bool ResultWriter::is_backed_up() const { return waiting() >= max_waiting_results; }

bool ResultWriter::close(std::chrono::milliseconds patience) {
  std::unique_lock lock(queue_->mutex);
  if (queue_->is_closed) return queue_->files.empty();
  const bool has_written_all =
      queue_->changed.wait_for(lock, patience, [this] { return queue_->files.empty(); });
  queue_->is_closed = true;
  queue_->changed.notify_all();
  for (const Queue::File& file : queue_->files) {
    result_log()->critical("the result {:?} was not written: {}", file.path,
                           std::string_view(file.text).substr(0, file.text.find('\n')));
  }
  lock.unlock();
  if (has_written_all) {
    thread_.join();
  } else {
    thread_.detach();
  }
  return has_written_all;
}

}  // namespace volley::replay
