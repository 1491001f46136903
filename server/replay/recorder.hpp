// Records one match as it is played: its replay, its reports and result, or all of them.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include "server/replay/disk_writer.hpp"
#include "server/results/writer.hpp"
#include "server/script/match.hpp"

namespace volley::fb::replay {
struct Step;
}

namespace volley::replay {

/// What the server keeps of its matches, and where.
struct Storage {
  DiskWriter* disk_writer = nullptr;  // Null if replays are not kept.
  std::filesystem::path replays;
  results::Writer* results = nullptr;  // Null if reports and results are not kept.
};

class Recorder {
 public:
  /// Before the match's first step. The writers must outlive it.
  Recorder(Storage storage, std::string room, const content::Game& game, std::uint64_t seed,
           std::string_view settings, const script::Harness& harness = {});
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Empty unless a replay is kept.
  [[nodiscard]] std::filesystem::path replay_file() const;

  /// Call after each step.
  void record(const sim::TickInput& input, const script::Match& match);
  // These two need `Storage::results`.
  /// Stores one of the last step's reports.
  void write_report(const script::Match& match, std::string_view report);
  /// Call once, as soon as the match has a result and the step's reports are stored.
  void write_result(const script::Match& match) const;

 private:
  void add_step(const sim::TickInput& input, const script::Match& match);
  /// `match` is null for the last chunk of an unfinished one.
  void write_chunk(const script::Match* match);
  void give_up_replay();
  /// Returns the fields that a report and a result share, as JSON without the braces.
  [[nodiscard]] std::string match_fields(const script::Match& match,
                                         std::string_view time_key) const;

  Storage storage_;
  std::string room_;
  std::string stem_;
  std::size_t steps_per_chunk_;
  std::shared_ptr<DiskWriter::File> file_;  // Null once nothing more goes into it.
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<flatbuffers::Offset<fb::replay::Step>> steps_;
  /// The file's start, and its chunks until somebody joins, so that an unused room leaves no file.
  std::string held_;
  std::size_t header_bytes_ = 0;
  std::uint64_t reports_written_ = 0;
  bool is_of_test_;
  bool has_had_player_ = false;
  std::optional<std::string> result_;
  Tick last_tick_;
  std::vector<sim::Deferral> last_deferrals_;
};

}  // namespace volley::replay
