#include "server/replay/playback.hpp"

#include <cstdlib>
#include <map>

#include <fmt/chrono.h>

#include "server/content/game_file.hpp"
#include "server/content/problems.hpp"
#include "server/replay/bounds.hpp"
#include "server/replay/steps.hpp"
#include "server/sim/state_hash.hpp"

namespace volley::replay {
namespace {

namespace fs = std::filesystem;

// The loader reads files, so the game's are laid out for it for a moment.
class UnpackedGame {
 public:
  UnpackedGame() {
    std::string name =
        fs::absolute(fs::temp_directory_path()).lexically_normal() / "volley-replay-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), name);
    folder_ = name;
  }
  ~UnpackedGame() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }
  UnpackedGame(const UnpackedGame&) = delete;
  UnpackedGame& operator=(const UnpackedGame&) = delete;

  [[nodiscard]] content::Game load(const stored::Header& header, const RecordReader& reader) const {
    const auto place_of = [&](const fs::path& path) {
      if (path.is_absolute() || std::ranges::find(path, fs::path("..")) != path.end() ||
          path.string().find('\0') != std::string::npos) {
        reader.refuse("one of its game's files is outside the game's folder");
      }
      return folder_ / path;
    };
    for (const stored::File* file : *header.files()) {
      const fs::path place = place_of(file->path()->str());
      std::error_code failure;
      fs::create_directories(place.parent_path(), failure);
      if (!(std::ofstream(place, std::ios::binary) << file->text()->str() << std::flush))
        reader.refuse(fmt::format("cannot unpack its game's {:?} into {}", file->path()->str(),
                                  folder_.string()));
    }
    try {
      return content::read_game(place_of(header.main()->str()), nullptr, folder_);
    } catch (const content::BadGame& mistakes) {
      reader.refuse(fmt::format("its game does not load:\n{}", mistakes.what()));
    }
  }

 private:
  fs::path folder_;
};

// It goes by what is stored alone, so it serves for any version of the simulation.
class DamageLog {
 public:
  explicit DamageLog(const stored::Header& header) {
    for (const flatbuffers::String* name : *header.bullets()) bullets_.push_back(name->str());
    for (const flatbuffers::String* name : *header.enemies()) enemies_.push_back(name->str());
  }

  void add(const stored::Step& step, std::ostream* out) {
    if (step.joins() != nullptr) {
      for (const stored::Join* join : *step.joins()) players_[join->seat()] = join->name()->str();
    }
    if (step.damage_events() == nullptr) return;
    for (const stored::DamageEvent* dealt : *step.damage_events()) {
      ++hits;
      if (dealt->is_fatal()) ++deaths;
      if (out != nullptr) *out << fmt::format("tick {}: {}\n", step.tick(), in_words(*dealt));
    }
  }

  std::uint64_t hits = 0;
  std::uint64_t deaths = 0;

 private:
  std::string in_words(const stored::DamageEvent& dealt) {
    const auto name_in = [](const std::vector<std::string>& names, std::size_t at) {
      return fmt::format("{:?}", at < names.size() ? names[at] : "?");
    };
    const auto player = [this](std::int64_t seat) {
      return fmt::format("player {:?}", players_[seat]);
    };
    std::string words =
        dealt.enemy() < 0
            ? player(dealt.target())
            : fmt::format("enemy {} {}", name_in(enemies_, dealt.enemy()), dealt.target());
    words += fmt::format(" {} {}", dealt.is_fatal() ? "dies of" : "takes", dealt.damage());
    if (dealt.bullet() >= 0) words += " by " + name_in(bullets_, dealt.bullet());
    if (dealt.shooter() >= 0) words += " from " + player(dealt.shooter());
    return words;
  }

  std::vector<std::string> bullets_;
  std::vector<std::string> enemies_;
  std::map<std::int64_t, std::string> players_;
};

class Rerun {
 public:
  Rerun(const stored::Header& header, const RecordReader& reader)
      : reader_(reader),
        match_(std::make_shared<content::Game>(UnpackedGame().load(header, reader)), header.seed(),
               header.settings()->str()) {}

  /// What differs first, if anything does.
  std::optional<std::string> run(const stored::Chunk& chunk) {
    const std::uint32_t first_tick = match_.world().tick.value + 1;
    for (const stored::Step* step : *chunk.steps()) {
      if (!read_step(*step, match_.world(), input_))
        reader_.refuse(
            fmt::format("the input for tick {} names a seat that it cannot", step->tick()));
      match_.step(input_);
      if (const auto& failure = match_.output().failure)
        return fmt::format("tick {} differs: the script fails: {}", step->tick(), *failure);
      if (digest_of(match_) != step->digest())
        return fmt::format("tick {} is the first that differs", step->tick());
    }
    if (chunk.hash() != 0 && chunk.hash() != sim::state_hash(match_.world()))
      return fmt::format("the first tick that differs is among {} to {}", first_tick,
                         match_.world().tick.value);
    if (chunk.result() != nullptr && chunk.result()->str() != match_.output().result)
      return "the result differs";
    return std::nullopt;
  }

 private:
  const RecordReader& reader_;
  script::Match match_;
  sim::TickInput input_;
};

std::string ending_of(const stored::Chunk& chunk) {
  if (chunk.result() != nullptr) return fmt::format("the result was {:?}", chunk.result()->str());
  if (chunk.failure() != nullptr)
    return fmt::format("then its script failed: {:?}", chunk.failure()->str());
  return "the room ended with no result";
}

}  // namespace

Verdict play_back(const std::filesystem::path& file, bool lists_damage, std::ostream& out) {
  RecordReader reader(file);
  const auto* header = reader.next<stored::Header>();
  if (header == nullptr) reader.refuse("it was cut short before its game");
  check_bounds(*header, reader);
  constexpr std::int64_t latest_date = std::int64_t{1} << 36;
  out << fmt::format("{:?} in room {:?}, from {:%F %T} UTC\n", header->game()->str(),
                     header->room()->str(),
                     fmt::gmtime(std::clamp<std::int64_t>(header->started(), 0, latest_date)));
  const std::uint32_t version = header->simulation();
  DamageLog damage_events(*header);
  const auto rerun = version == sim::version ? std::make_unique<Rerun>(*header, reader) : nullptr;

  std::optional<std::string> difference;
  std::string ending = "the file was cut short there";
  std::uint32_t ticks = 0;
  while (const auto* chunk = reader.next<stored::Chunk>()) {
    check_bounds(*chunk, reader);
    for (const stored::Step* step : *chunk->steps()) {
      damage_events.add(*step, lists_damage ? &out : nullptr);
      ticks = step->tick();
    }
    if (rerun && !difference) difference = rerun->run(*chunk);
    if (chunk->is_last()) ending = ending_of(*chunk);
  }

  out << fmt::format("{} ticks, {} hits and {} deaths; {}\n", ticks, damage_events.hits,
                     damage_events.deaths, ending);
  if (!rerun) {
    out << fmt::format("not run again: it is from version {} of the simulation, and this is {}\n",
                       version, sim::version);
    return Verdict::other_version;
  }
  out << difference.value_or("confirmed: every tick is the same") << '\n';
  return difference ? Verdict::differs : Verdict::confirmed;
}

}  // namespace volley::replay
