// The stored reports and results that the backend has yet to take.
//
// Each is a file in outbox/, named ORDER-LANE-ID.json, and is renamed once the backend has answered
// for it. So the folder is the whole state, and survives a crash. A lane is a hash of a room's
// name, and its files are sent one at a time.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/results/figures.hpp"

namespace volley::results {

/// Any thread may use it.
class Outbox {
 public:
  using Lane = std::string;

  static constexpr std::string_view folder_name = "outbox";

  /// Lists what an earlier run has left. Files beyond `max_listed` are only counted, until those
  /// before them have gone. Throws std::filesystem::filesystem_error.
  explicit Outbox(std::filesystem::path results, std::size_t max_listed = 100'000);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Returns a file name that sorts after all earlier ones. It never waits for the disk.
  [[nodiscard]] std::string name_for(std::string_view id, std::string_view room);
  /// Returns nullopt for any name but such a one, as of a file that is half written.
  [[nodiscard]] static std::optional<std::uint64_t> order_in(std::string_view name);
  [[nodiscard]] static std::string_view id_in(std::string_view name);
  [[nodiscard]] static Lane lane_in(std::string_view name);

  /// For a file that has been stored in the folder.
  void add(const std::string& name) noexcept;
  /// Returns the first file of each lane, the oldest first.
  [[nodiscard]] std::vector<std::string> next_files();
  /// Lists the files that have been put there from outside, as by another server.
  void look_again();

  enum class Fate : std::uint8_t {
    delivered,  // It moves up, beside the other results.
    refused,    // It moves to refused/.
    gone,       // Somebody else has removed it.
  };
  void remove(const std::string& name, Fate fate);

  [[nodiscard]] std::size_t waiting() const { return waiting_; }
  /// Whether so much is waiting that no more players should come.
  [[nodiscard]] bool is_backed_up() const;
  void add_to(Figures& figures) const;

 private:
  // The caller of these two holds the mutex.
  void list_folder();
  void list(const std::string& name);

  std::filesystem::path results_;
  std::filesystem::path folder_;
  std::size_t max_listed_;
  std::atomic<std::uint64_t> last_order_ = 0;
  std::atomic<std::size_t> waiting_ = 0;
  std::atomic<std::uint64_t> delivered_ = 0;
  std::atomic<std::uint64_t> refused_ = 0;

  std::mutex mutex_;
  std::map<Lane, std::set<std::string>> lanes_;
  std::size_t listed_ = 0;
  std::size_t unlisted_ = 0;
};

}  // namespace volley::results
