#include "server/replay/recorder.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/chrono.h>

#include "protocol/link/crypto.hpp"
#include "server/replay/records.hpp"
#include "server/replay/steps.hpp"
#include "server/results/file_in.hpp"
#include "server/sim/state_hash.hpp"

namespace volley::replay {
namespace {

constexpr int chunks_per_second = 2;
constexpr std::size_t max_held_bytes = 1 << 20;

// Players name rooms, so only what is harmless in a file's name is kept.
std::string file_stem(std::string room) {
  std::ranges::replace_if(
      room, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}", fmt::gmtime(std::time(nullptr)), room,
                     static_cast<std::uint32_t>(link::random_number()));
}

// Returns the deepest folder that holds all of the files.
std::filesystem::path common_folder(const content::SourceFiles& files) {
  std::filesystem::path folder = std::filesystem::path(files.main).parent_path();
  for (const auto& file : files.texts) {
    while (std::filesystem::path(file.first).lexically_relative(folder).string().starts_with("../"))
      folder = folder.parent_path();
  }
  return folder;
}

template <class Kinds>
auto write_names(flatbuffers::FlatBufferBuilder& builder, const Kinds& kinds) {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const auto& kind : kinds) names.push_back(kind.name);
  return builder.CreateVectorOfStrings(names);
}

std::string header_for(const content::Game& game, const std::string& room, std::uint64_t seed,
                       std::string_view settings, const script::Harness& harness) {
  flatbuffers::FlatBufferBuilder builder;
  const std::filesystem::path folder = common_folder(*game.files);
  const auto write_path = [&](const std::filesystem::path& path) {
    return builder.CreateString(path.lexically_relative(folder).generic_string());
  };
  std::vector<flatbuffers::Offset<stored::File>> files;
  for (const auto& [path, text] : game.files->texts) {
    const auto packed_path = write_path(path);
    files.push_back(stored::CreateFile(builder, packed_path, builder.CreateString(text)));
  }
  builder.Finish(stored::CreateHeader(
      builder, sim::version, builder.CreateString(game.name), builder.CreateString(room),
      std::time(nullptr), static_cast<std::uint16_t>(game.tick_rate), seed,
      builder.CreateString(std::string(settings)), write_path(game.files->main),
      builder.CreateVector(files), write_names(builder, game.bullets),
      write_names(builder, game.non_player_kinds()),
      harness.test ? builder.CreateString(harness.test_file) : 0, harness.test.value_or(0)));
  return framed({builder.GetBufferPointer(), builder.GetSize()});
}

}  // namespace

Recorder::Recorder(Storage storage, std::string room, const content::Game& game, std::uint64_t seed,
                   std::string_view settings, const script::Harness& harness)
    : storage_(std::move(storage)),
      room_(std::move(room)),
      stem_(file_stem(room_)),
      steps_per_chunk_(game.tick_rate / chunks_per_second),
      is_of_test_(harness.test.has_value()) {
  if (storage_.disk_writer == nullptr) return;
  file_ = DiskWriter::file(replay_file());
  held_ = file_start() + header_for(game, room_, seed, settings, harness);
  header_bytes_ = held_.size();
}

std::filesystem::path Recorder::replay_file() const {
  return storage_.disk_writer != nullptr ? results::file_in(storage_.replays, stem_ + ".replay")
                                         : "";
}

Recorder::~Recorder() {
  try {
    if (file_) write_chunk(nullptr);
  } catch (const std::bad_alloc&) {
    give_up_replay();
  }
}

// The chunk may be half built, so nothing more is written.
void Recorder::give_up_replay() {
  storage_.disk_writer->give_up(*std::exchange(file_, nullptr), "memory has run out");
}

void Recorder::record(const sim::TickInput& input, const script::Match& match) try {
  has_had_player_ = has_had_player_ || !input.joins.empty();
  if (!file_) return;
  const script::RulesOutput& output = match.output();
  result_ = output.result;
  // Where the time ran out is not the same in every run, so such a step is kept only if it matters.
  if (!output.failure || output.result || is_of_test_) add_step(input, match);
  if (match.is_over() || steps_.size() == steps_per_chunk_) write_chunk(&match);
} catch (const std::bad_alloc&) {
  give_up_replay();
}

void Recorder::add_step(const sim::TickInput& input, const script::Match& match) {
  const bool has_ticked = std::exchange(last_tick_, match.world().tick) != match.world().tick;
  std::vector<sim::Deferral> deferrals = deferrals_that_applied(match.world());
  const bool has_new_deferrals = has_ticked && deferrals != last_deferrals_;
  if (has_new_deferrals) last_deferrals_ = std::move(deferrals);
  steps_.push_back(write_step(builder_, input, has_new_deferrals ? &last_deferrals_ : nullptr,
                              match, has_ticked));
}

void Recorder::write_chunk(const script::Match* match) {
  const script::RulesOutput none;
  const script::RulesOutput& output = match != nullptr ? match->output() : none;
  const bool is_last = match == nullptr || match->has_ended();
  const auto write_text = [this](const std::optional<std::string>& text) {
    return text ? builder_.CreateString(*text) : 0;
  };
  const std::uint64_t hash =
      match != nullptr && !output.failure ? sim::state_hash(match->world()) : 0;
  builder_.Finish(stored::CreateChunk(builder_, builder_.CreateVector(steps_), hash, is_last,
                                      write_text(result_), write_text(output.failure)));
  held_ += framed({builder_.GetBufferPointer(), builder_.GetSize()});
  builder_.Clear();
  steps_.clear();

  const bool is_due =
      has_had_player_ || is_of_test_ || held_.size() > header_bytes_ + max_held_bytes;
  if ((is_due && !storage_.disk_writer->append(file_, std::exchange(held_, {}))) || is_last)
    file_.reset();
}

std::string Recorder::match_fields(const script::Match& match, std::string_view time_key) const {
  const auto quoted = [](const std::string& text) {
    return boost::json::serialize(boost::json::string(text));
  };
  const sim::World& world = match.world();
  return fmt::format(
      R"("match":"{}","game":{},"room":{},"{}":"{:%FT%TZ}","seconds":{:.3f},"replay":{})", stem_,
      quoted(world.game.name), quoted(room_), time_key, fmt::gmtime(std::time(nullptr)),
      static_cast<double>(world.tick.value) / world.game.tick_rate,
      storage_.disk_writer == nullptr || !has_had_player_ ? "null" : quoted(stem_ + ".replay"));
}

void Recorder::write_report(const script::Match& match, std::string_view report) {
  const std::uint64_t number = reports_written_ + 1;
  const std::string id = fmt::format("{}-{:06}", stem_, number);
  std::string text = fmt::format(R"({{"type":"report","id":"{}","number":{},{},"report":{}}})", id,
                                 number, match_fields(match, "made"), report);
  storage_.results->write_report(id, room_, std::move(text) + '\n');
  reports_written_ = number;
}

void Recorder::write_result(const script::Match& match) const {
  std::string text = fmt::format(R"({{"type":"result","id":"{}","reports":{},{},"result":{}}})",
                                 stem_, reports_written_, match_fields(match, "finished"),
                                 match.output().result.value_or("null"));
  storage_.results->write_result(stem_, room_, std::move(text) + '\n');
}

}  // namespace volley::replay
