#include "server/replay/playback.hpp"

#include <map>

#include <fmt/chrono.h>

#include "server/replay/bounds.hpp"
#include "server/replay/rerun.hpp"
#include "server/sim/state_hash.hpp"

namespace volley::replay {
namespace {

// Counts and prints the stored hits. It runs nothing, so it serves for any version of the
// simulation.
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

std::string ending_of(const stored::Chunk& chunk) {
  if (chunk.result() != nullptr) return fmt::format("the result was {:?}", chunk.result()->str());
  if (chunk.failure() != nullptr)
    return fmt::format("then its script failed: {:?}", chunk.failure()->str());
  return "the room ended with no result";
}

Verdict conclude(std::uint32_t version, const std::optional<std::string>& difference,
                 std::ostream& out) {
  if (version == sim::version) {
    out << difference.value_or("confirmed: every tick is the same") << '\n';
    return difference ? Verdict::differs : Verdict::confirmed;
  }
  const std::string origin =
      fmt::format("it is from version {} of the simulation, and this is {}", version, sim::version);
  if (version > sim::version) {
    out << "not run again: " << origin << '\n';
  } else if (difference) {
    out << *difference << "\nit plays differently now: " << origin << '\n';
  } else {
    out << "confirmed: every hit and death, and the result, are the same; " << origin << '\n';
    return Verdict::confirmed;
  }
  return Verdict::other_version;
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
  DamageLog damage(*header);
  const auto rerun = version <= sim::version ? std::make_unique<Rerun>(*header, reader) : nullptr;

  std::optional<std::string> difference;
  std::string ending = "the file was cut short there";
  std::uint32_t ticks = 0;
  while (const auto* chunk = reader.next<stored::Chunk>()) {
    check_bounds(*chunk, reader);
    for (const stored::Step* step : *chunk->steps()) {
      damage.add(*step, lists_damage ? &out : nullptr);
      ticks = step->tick();
    }
    if (rerun && !difference) difference = rerun->run(*chunk);
    if (chunk->is_last()) ending = ending_of(*chunk);
  }

  out << fmt::format("{} ticks, {} hits and {} deaths; {}\n", ticks, damage.hits, damage.deaths,
                     ending);
  return conclude(version, difference, out);
}

}  // namespace volley::replay
