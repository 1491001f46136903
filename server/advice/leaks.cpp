#include "server/advice/leaks.hpp"

#include "server/sim/entities/parts/lifetime.hpp"

namespace volley::advice {
namespace {

// Short enough that the pool levels off before it reads as leaking.
constexpr std::uint32_t advised_lifetime_seconds = 20;

std::uint64_t count_in(const sim::Wave& wave, const sim::Game& level, const sim::EntityKind& kind) {
  std::uint64_t count = 0;
  for (const sim::Wave::Group& group : wave.groups)
    count += &level.entities[group.kind] == &kind ? group.count : 0;
  return count;
}

}  // namespace

const sim::EntityKind* entity_kind_of(const sim::Game& level, std::string_view pool) {
  const std::size_t colon = pool.find(':');
  for (const sim::EntityKind& kind : level.non_player_kinds()) {
    if (pool.substr(0, colon) == name_of(kind.preset) && pool.substr(colon + 1) == kind.name)
      return &kind;
  }
  return nullptr;
}

std::uint64_t most_by_design(const sim::Game& level, std::string_view pool) {
  const sim::EntityKind* kind = entity_kind_of(level, pool);
  if (kind == nullptr || kind->preset == sim::Preset::pickup ||
      kind->find_part<sim::parts::Lifetime>() != nullptr)
    return UINT64_MAX;
  std::uint64_t most = 0;
  for (const sim::Wave& wave : level.waves) most = std::max(most, count_in(wave, level, *kind));
  return most;
}

content::Settings stop_leak(const content::Game& game, const sim::Game& level,
                            const sim::EntityKind& kind) {
  content::Settings settings;
  for (std::size_t at = 0; at < level.waves.size(); ++at) {
    if (level.waves[at].until_cleared || count_in(level.waves[at], level, kind) == 0) continue;
    content::KeyPath path{"waves", at, "until_cleared"};
    if (level.level != game.level) path.insert(path.begin(), {"levels", level.level});
    settings[path] = true;
  }
  if (settings.empty() && kind.preset == sim::Preset::entity)
    settings[{"entities", kind.name, "lifetime"}] = advised_lifetime_seconds;
  return settings;
}

}  // namespace volley::advice
