#include "server/results/writer.hpp"

#include <condition_variable>
#include <cstring>
#include <list>

#include <fcntl.h>
#include <unistd.h>

#include "server/results/file_in.hpp"
#include "server/results/result_log.hpp"

namespace volley::results {
namespace {

constexpr auto result_retry_interval = std::chrono::milliseconds(250);
constexpr std::size_t max_waiting_results = 256;
// Of waiting reports: the first stops new players, and beyond the second reports are dropped.
constexpr std::size_t backed_up_bytes = 32 << 20;
constexpr std::size_t max_waiting_bytes = 256 << 20;
constexpr std::size_t bytes_besides_text = 1 << 10;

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

struct Writer::Queue {
  struct File {
    std::string name;
    std::string path;
    std::string part_path;  // Its name until it is whole.
    std::string text;
    bool is_report = false;
    bool has_failed = false;

    [[nodiscard]] std::size_t report_bytes() const {
      return is_report ? text.size() + bytes_besides_text : 0;
    }
  };

  void add(const std::string& id, std::string_view room, std::string text, bool is_report) {
    const std::scoped_lock lock(mutex);
    if (is_report && report_bytes >= max_waiting_bytes) {
      ++lost;
      spdlog::critical("the report {} is lost, because too many wait for the disk", id);
      return;
    }
    std::string name = outbox ? outbox->name_for(id, room) : id + ".json";
    const std::string path = file_in(folder, name);
    files.push_back({std::move(name), path, path + ".part", std::move(text), is_report});
    report_bytes += files.back().report_bytes();
    results += is_report ? 0 : 1;
    changed.notify_all();
  }

  [[nodiscard]] int store(const File& file) const {
    int failure = write_and_sync(file.part_path, file.text);
    if (failure == 0 && std::rename(file.part_path.c_str(), file.path.c_str()) != 0)
      failure = errno;
    if (failure != 0) unlink(file.part_path.c_str());
    return failure != 0 ? failure : sync_folder(folder);
  }

  // Each round tries every file, so that one which the disk refuses holds up no other. Only the
  // outbox's have to keep their order.
  void run() {
    std::unique_lock lock(mutex);
    while (!is_closed) {
      for (auto file = files.begin(); file != files.end();) {
        lock.unlock();
        const int failure = store(*file);
        if (failure == 0 && outbox) outbox->add(file->name);
        lock.lock();
        if (is_closed) return;
        log_change(*file, failure);
        if (failure != 0) {
          file = outbox ? files.end() : std::next(file);
          continue;
        }
        report_bytes -= file->report_bytes();
        results -= file->is_report ? 0 : 1;
        file = files.erase(file);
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
      spdlog::error("cannot write {:?}, and will keep trying: {}", file.path,
                    strerrordesc_np(failure));
    } else {
      spdlog::info("wrote {:?} after all", file.path);
    }
  }

  std::filesystem::path folder;
  std::shared_ptr<Outbox> outbox;
  std::mutex mutex;  // Never held while the disk is waited for.
  std::condition_variable changed;
  std::list<File> files;
  std::size_t results = 0;  // Among the files.
  std::size_t report_bytes = 0;
  std::uint64_t lost = 0;
  bool is_closed = false;
};

Writer::Writer(const std::filesystem::path& folder, std::shared_ptr<Outbox> outbox)
    : queue_(std::make_shared<Queue>()) {
  queue_->folder = outbox ? outbox->folder() : folder;
  queue_->outbox = std::move(outbox);
  thread_ = std::thread([queue = queue_] { queue->run(); });
}

void Writer::write_result(const std::string& id, std::string_view room, std::string text) {
  queue_->add(id, room, std::move(text), false);
}

void Writer::write_report(const std::string& id, std::string_view room, std::string text) {
  queue_->add(id, room, std::move(text), true);
}

std::size_t Writer::waiting() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->files.size();
}

bool Writer::is_backed_up() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->results >= max_waiting_results || queue_->report_bytes >= backed_up_bytes;
}

void Writer::add_to(Figures& figures) const {
  const std::scoped_lock lock(queue_->mutex);
  figures.unwritten = queue_->files.size();
  figures.lost = queue_->lost;
}

bool Writer::close(std::chrono::milliseconds patience, const std::function<bool()>& is_urgent) {
  std::unique_lock lock(queue_->mutex);
  if (queue_->is_closed) return queue_->files.empty();
  using Clock = std::chrono::steady_clock;
  Clock::time_point deadline = Clock::now() + patience;
  for (bool is_final = false; !queue_->files.empty() && Clock::now() < deadline;) {
    const std::size_t left = queue_->files.size();
    queue_->changed.wait_for(lock, result_retry_interval);
    if (is_final) continue;
    is_final = is_urgent && is_urgent();
    if (queue_->files.size() < left) deadline = Clock::now() + (is_final ? patience / 2 : patience);
  }
  const bool has_written_all = queue_->files.empty();
  queue_->is_closed = true;
  queue_->changed.notify_all();
  for (const Queue::File& file : queue_->files) {
    if (file.is_report) continue;
    result_log()->critical("the result {:?} was not written: {}", file.path,
                           std::string_view(file.text).substr(0, file.text.find('\n')));
  }
  // Only their number, since a report may hold a profile, which no log is to have.
  if (const std::size_t reports = queue_->files.size() - queue_->results; reports > 0)
    spdlog::critical("{} reports were not written, and are lost", reports);
  lock.unlock();
  if (has_written_all) {
    thread_.join();
  } else {
    thread_.detach();
  }
  return has_written_all;
}

}  // namespace volley::results
