#include "server/sim/navigation/navigation.hpp"

namespace volley::sim {
namespace {

constexpr std::int32_t searches_per_second = 4;
// For each field. It spreads the search of a large map over several ticks.
constexpr std::size_t searched_nodes_per_second = 240'000;

}  // namespace

Navigation::Navigation(const Game& game) : game_(game) {
  for (const auto& grid : game.nav_grids) grids_.push_back(*grid);
  if (grids_.empty()) return;
  // The enemies need one for each radius. Other entities may be on any team, and follow an owner.
  std::size_t count = grids_.size();
  for (const EntityKind& kind : game.entities) {
    if (kind.finds_paths && kind.preset == Preset::entity)
      count += 2 * (game.teams.empty() ? game.max_players : game.teams.size()) + 2;
  }
  fields_.reserve(max_fields);
  spare_.assign(std::min(count, max_fields), FlowField(grids_[0]));
}

void Navigation::note_change(const Obstacles& obstacles, const Box& area) {
  for (NavGrid& grid : grids_) grid.relink(obstacles, area);
}

const FlowField* Navigation::field_for(const Purpose& purpose, Tick now) {
  auto found = std::ranges::find(fields_, purpose, &Shared::purpose);
  if (found == fields_.end()) {
    const auto grid = std::ranges::find(grids_, purpose.radius,
                                        [](const NavGrid& one) { return one.nodes.radius; });
    const auto is_idle = [&](const Shared& shared) {
      return now - shared.last_used > game_.tick_rate;
    };
    found = std::ranges::find_if(fields_, is_idle);
    if (grid == grids_.end() || (found == fields_.end() && spare_.empty())) return nullptr;
    if (found == fields_.end()) {
      found = fields_.insert(found, {purpose, std::move(spare_.back())});
      spare_.pop_back();
    }
    found->purpose = purpose;
    found->next_search = now;
    found->field.reset(*grid);
  }
  found->last_used = now;
  return &found->field;
}

void Navigation::advance(const Targets& targets, Tick now) {
  for (Shared& shared : fields_) {
    if (!shared.field.is_searching()) {
      if (now < shared.next_search || now - shared.last_used > game_.tick_rate) continue;
      shared.next_search = now + game_.tick_rate / searches_per_second;
      begin_search(shared, targets);
    }
    shared.field.search(searched_nodes_per_second / game_.tick_rate);
  }
}

void Navigation::begin_search(Shared& shared, const Targets& targets) const {
  const auto& [radius, team, seeks_own_players] = shared.purpose;
  shared.field.begin_search();
  for (const Target& target : targets.all()) {
    const bool is_goal = seeks_own_players ? target.entity.seat && target.allegiance.team == team
                                           : Allegiance{team, team}.is_foe_of(target.allegiance);
    if (is_goal && target.alive) shared.field.add_goal(game_.arena, target.position, target.radius);
  }
}

}  // namespace volley::sim
