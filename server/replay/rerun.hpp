// Plays a replay's inputs through this build's simulation, and compares what comes out with the
// record.
#pragma once

#include "server/replay/records.hpp"
#include "server/replay/steps.hpp"

namespace volley::replay {

/// A replay from this version of the simulation is held to its hashes. An older one has hashes that
/// mean nothing here, and is held to its hits, deaths and result.
class Rerun {
 public:
  /// The reader must outlive it. Both calls throw BadReplay.
  Rerun(const stored::Header& header, const RecordReader& reader);

  /// Returns what differs first, or nullopt if nothing does.
  [[nodiscard]] std::optional<std::string> run(const stored::Chunk& chunk);

 private:
  [[nodiscard]] std::optional<std::string> run(const stored::Step& step, bool has_failed);

  const RecordReader& reader_;
  bool compares_hashes_;
  bool is_of_test_;
  script::Match match_;
  sim::TickInput input_;
};

}  // namespace volley::replay
