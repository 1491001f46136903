#include "server/results/outbox.hpp"

#include <algorithm>
#include <charconv>

#include <spdlog/spdlog.h>
#include <zlib.h>

namespace volley::results {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_undelivered = 10'000;
constexpr std::size_t order_digits = 16;
constexpr std::size_t lane_digits = 8;
constexpr std::size_t id_offset = order_digits + lane_digits + 2;
constexpr std::string_view extension = ".json";

// Raises the value to at least `least` and by at least `step`. Returns the new one.
std::uint64_t raise(std::atomic<std::uint64_t>& value, std::uint64_t least, std::uint64_t step) {
  for (std::uint64_t seen = value;;) {
    const std::uint64_t next = std::max(seen + step, least);
    if (value.compare_exchange_weak(seen, next)) return next;
  }
}

}  // namespace

Outbox::Outbox(fs::path results, std::size_t max_listed)
    : results_(std::move(results)), folder_(results_ / folder_name), max_listed_(max_listed) {
  fs::create_directory(folder_);
  list_folder();
}

// By the clock, so that a file which is moved back from refused/ keeps its place.
std::string Outbox::name_for(std::string_view id, std::string_view room) {
  const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
  const std::uint64_t order = raise(last_order_, now.time_since_epoch().count(), 1);
  const auto lane = crc32_z(0, reinterpret_cast<const Bytef*>(room.data()), room.size());
  return fmt::format("{:0{}}-{:0{}x}-{}{}", order, order_digits, lane, lane_digits, id, extension);
}

std::optional<std::uint64_t> Outbox::order_in(std::string_view name) {
  const auto is_plain = [](unsigned char letter) {
    return letter == '-' || std::isalnum(letter) != 0;
  };
  if (name.size() <= id_offset + extension.size() || !name.ends_with(extension) ||
      !std::ranges::all_of(name.substr(0, name.size() - extension.size()), is_plain))
    return std::nullopt;
  std::uint64_t order = 0;
  const std::string digits(name.substr(0, order_digits));
  const char* end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, order).ptr == end ? std::optional(order)
                                                               : std::nullopt;
}

std::string_view Outbox::id_in(std::string_view name) {
  return name.substr(id_offset, name.size() - id_offset - extension.size());
}

Outbox::Lane Outbox::lane_in(std::string_view name) {
  return Lane(name.substr(order_digits + 1, lane_digits));
}

void Outbox::list_folder() {
  std::set<std::string> oldest;
  std::size_t found = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const std::string name = entry.path().filename();
    const std::optional<std::uint64_t> order = order_in(name);
    if (!order) continue;
    raise(last_order_, *order, 0);
    ++found;
    oldest.insert(name);
    if (oldest.size() > max_listed_) oldest.erase(std::prev(oldest.end()));
  }
  lanes_.clear();
  listed_ = 0;
  unlisted_ = found;  // In case memory runs out.
  for (const std::string& name : oldest) list(name);
  unlisted_ = found - listed_;
  waiting_ = found;
}

void Outbox::list(const std::string& name) {
  if (lanes_[lane_in(name)].insert(name).second) ++listed_;
}

void Outbox::add(const std::string& name) noexcept {
  const std::scoped_lock lock(mutex_);
  try {
    if (unlisted_ == 0 && listed_ < max_listed_) {
      list(name);
    } else {
      ++unlisted_;
    }
  } catch (const std::exception&) {
    ++unlisted_;  // For lack of memory. The folder will be listed again.
  }
  waiting_ = listed_ + unlisted_;
}

std::vector<std::string> Outbox::next_files() {
  const std::scoped_lock lock(mutex_);
  if (listed_ == 0 && unlisted_ > 0) list_folder();
  std::erase_if(lanes_, [](const auto& lane) { return lane.second.empty(); });
  std::vector<std::string> names;
  names.reserve(lanes_.size());
  for (const auto& [lane, files] : lanes_) names.push_back(*files.begin());
  std::ranges::sort(names);
  return names;
}

void Outbox::look_again() {
  const std::scoped_lock lock(mutex_);
  list_folder();
}

// The rename is not synced. If a crash undoes it, the file is only sent once more.
void Outbox::remove(const std::string& name, Fate fate) {
  std::error_code failure;
  if (fate == Fate::delivered) {
    fs::rename(folder_ / name, results_ / name.substr(id_offset), failure);
    ++delivered_;
  } else if (fate == Fate::refused) {
    fs::create_directory(results_ / "refused", failure);
    fs::rename(folder_ / name, results_ / "refused" / name, failure);
    ++refused_;
  }
  if (failure && failure != std::errc::no_such_file_or_directory) {
    spdlog::error("cannot move {:?} out of the outbox, so the next start sends it again: {}", name,
                  failure.message());
  }
  const std::scoped_lock lock(mutex_);
  listed_ -= lanes_[lane_in(name)].erase(name);
  waiting_ = listed_ + unlisted_;
}

bool Outbox::is_backed_up() const { return waiting_ >= max_undelivered; }

void Outbox::add_to(Figures& figures) const {
  figures.undelivered = waiting_;
  figures.delivered = delivered_;
  figures.refused = refused_;
}

}  // namespace volley::results
