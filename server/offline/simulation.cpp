#include "server/offline/simulation.hpp"

#include <fmt/format.h>

#include "server/content/game_file.hpp"
#include "server/offline/metered_client.hpp"

namespace volley::offline {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int max_runs = 6;

class Runner {
 public:
  Runner(std::shared_ptr<const content::Game> game, const SimulationOptions& options, int number)
      : game_(std::move(game)), options_(options), number_(number), survey_(*game_) {}

  [[nodiscard]] Run play() {
    const Clock::time_point began = Clock::now();
    run_.client_bytes.resize(options_.seconds);
    while (has_time() && !run_.failure) play_match();
    run_.real_time = Clock::now() - began;
    run_.pools = std::move(survey_.pools);
    run_.changes = std::move(survey_.changes);
    return std::move(run_);
  }

 private:
  [[nodiscard]] std::uint32_t second() const {
    return static_cast<std::uint32_t>(run_.ticks / game_->tick_rate);
  }
  [[nodiscard]] bool has_time() const { return second() < options_.seconds; }

  void play_match() {
    const bool is_first_run = number_ == 1;
    LocalRoom local(fmt::format("simulation-{}", run_.matches + 1),
                    {.game = game_,
                     .seed = options_.seed + run_.matches,
                     .settings = options_.settings,
                     .storage = is_first_run ? options_.storage : replay::Storage(),
                     .harness = {.profile = is_first_run ? &run_.profile : nullptr},
                     .after_step = [this](const script::Match& match) { note_step(match); }});
    ++run_.matches;
    host::Room& room = local.room;
    MeteredClient client(local, "player-1", options_.player_profile);
    for (int bot = 1; bot < options_.bots; ++bot)
      room.bots().add("", false, options_.player_profile);

    while (has_time() && !room.is_over()) {
      step_began_ = Clock::now();
      local.tick();
      run_.client_bytes[second()] += static_cast<std::uint32_t>(client.receive());
      if (++run_.ticks % game_->tick_rate != 0) continue;
      survey_.sample(room.world());
      if (options_.on_progress) options_.on_progress(number_, second());
    }
    room.close(fb::Farewell::RoomClosed);
    survey_.close(room.world());
    run_.deferred_records += client.deferred_records();
    note_ending(room.match().output());
  }

  void note_step(const script::Match& match) {
    if (const auto began = std::exchange(step_began_, std::nullopt)) {
      const std::chrono::nanoseconds took = Clock::now() - *began;
      run_.tick_nanoseconds.push_back(
          static_cast<std::uint32_t>(std::min<std::int64_t>(took.count(), UINT32_MAX)));
    }
    if (!match.output().requests.kicks.empty())
      warn("the rules kick players, so fewer play; --profile gives them a profile");
    if (match.is_changing_level()) survey_.close(match.world());
  }

  void note_ending(const script::RulesOutput& output) {
    run_.failure = output.failure;
    if (output.result) run_.results.push_back(*output.result);
    for (const std::string& warning : output.warnings) warn(warning);
  }

  void warn(const std::string& warning) {
    if (std::ranges::count(run_.warnings, warning) == 0) run_.warnings.push_back(warning);
  }

  std::shared_ptr<const content::Game> game_;
  const SimulationOptions& options_;
  int number_;
  PoolSurvey survey_;
  Run run_;
  std::optional<Clock::time_point> step_began_;
};

// How warm a pool is changes nothing else in a match.
bool changes_the_match(const content::Settings& changes) {
  return std::ranges::any_of(changes, [](const auto& change) {
    const auto& key = std::get<std::string>(change.first.back());
    return key != "prewarm" && key != "recycle_bin";
  });
}

}  // namespace

Simulation simulate(const std::shared_ptr<const content::Game>& game,
                    const SimulationOptions& options) {
  Simulation simulation{.run = Runner(game, options, 1).play()};
  if (simulation.run.failure) return simulation;

  const Run* last = &simulation.run;
  Run rerun;
  int number = 1;
  for (; changes_the_match(last->changes) && number < max_runs; last = &rerun) {
    content::merge(simulation.advice, last->changes);
    auto advised = std::make_shared<const content::Game>(
        content::read_game(game->files->main, nullptr, {.overrides = simulation.advice}));
    rerun = Runner(std::move(advised), options, ++number).play();
    simulation.failure_with_advice = rerun.failure;
    if (rerun.failure) return simulation;
  }
  content::merge(simulation.advice, last->changes);
  for (const PoolFinding& pool : last->pools) {
    if (pool.worst.is_troubled() &&
        (pool.remedy.setting.empty() || changes_the_match(pool.remedy.changes)))
      simulation.left_unhealthy.push_back(pool);
  }
  return simulation;
}

}  // namespace volley::offline
