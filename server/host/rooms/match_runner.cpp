#include "server/host/rooms/match_runner.hpp"

#include "server/results/result_log.hpp"

namespace volley::host {
namespace {

// Beyond this many, a tentative room's reports are stored after all.
constexpr std::size_t max_held_reports = 64;

}  // namespace

MatchRunner::MatchRunner(std::string room_name, RoomSetup setup)
    : room_name_(std::move(room_name)), setup_(std::move(setup)) {
  start_match();
}

SeatLayout MatchRunner::seat_layout(const content::Game& game) const {
  const int spectators = setup_.max_spectators.value_or(game.network.max_spectators);
  return {
      .players = static_cast<std::size_t>(
          std::min(game.max_players, setup_.max_players.value_or(max_seats))),
      .first_spectator = static_cast<std::size_t>(game.max_players),
      .spectators = static_cast<std::size_t>(std::min(spectators, max_seats - game.max_players))};
}

void MatchRunner::restart(std::shared_ptr<const content::Game> game) {
  setup_.game = std::move(game);
  input_ = {};
  start_match();
}

void MatchRunner::start_match() {
  input_.intents.reserve(seat_layout(game()).players);
  match_ =
      std::make_unique<script::Match>(setup_.game, setup_.seed, setup_.settings, setup_.harness);
  warnings_logged_ = 0;
  unstored_reports_.clear();
  match_->world().lists_damage = setup_.storage.disk_writer != nullptr;
  if (setup_.storage.disk_writer != nullptr || setup_.storage.results != nullptr)
    recorder_ = std::make_unique<replay::Recorder>(setup_.storage, room_name_, game(), setup_.seed,
                                                   setup_.settings, setup_.harness);
}

Tick MatchRunner::add_join(sim::Join join) {
  input_.joins.push_back(std::move(join));
  return match_->world().tick + 1;
}

Tick MatchRunner::add_leave(Seat seat) {
  const auto is_theirs = [&](const auto& queued) { return queued.seat == seat; };
  std::erase(input_.reconnections, seat);
  std::erase_if(input_.intents, is_theirs);
  // Leaves are applied before joins, so a join that is still queued has to be taken back.
  if (std::erase_if(input_.joins, is_theirs) > 0) {
    std::erase_if(input_.messages, is_theirs);
  } else {
    input_.leaves.push_back(seat);
  }
  return match_->world().tick + 1;
}

void MatchRunner::add_reconnection(Seat seat) {
  if (std::ranges::count(input_.reconnections, seat) == 0) input_.reconnections.push_back(seat);
}

void MatchRunner::step() {
  reports_taken_ = 0;
  match_->step(input_);
  if (recorder_) recorder_->record(input_, *match_);
  input_.clear();
  log_output();
  if (setup_.after_step) setup_.after_step(*match_);
}

void MatchRunner::step_without_rules() {
  match_->step_without_rules(input_);
  input_.clear();
}

void MatchRunner::close(std::string_view reason) {
  input_.closing = reason;
  step();
}

void MatchRunner::keep_reports() {
  const script::RulesOutput& output = match_->output();
  if (setup_.storage.results == nullptr) {
    if (!output.reports.empty() && !std::exchange(has_warned_of_reports_, true))
      spdlog::warn("the reports of room {:?} are not kept; --results keeps them", room_name_);
    return;
  }
  for (; reports_taken_ < output.reports.size(); ++reports_taken_)
    unstored_reports_.push_back(output.reports[reports_taken_]);
  if (is_tentative_ && !output.result && unstored_reports_.size() <= max_held_reports) return;
  for (; !unstored_reports_.empty(); unstored_reports_.pop_front())
    recorder_->write_report(*match_, unstored_reports_.front());
}

void MatchRunner::keep_output() {
  keep_reports();
  const std::optional<std::string>& result = match_->output().result;
  if (!result || has_kept_result_) return;
  results::result_log()->info("room {:?} finished with {:?}", room_name_, *result);
  if (setup_.storage.results != nullptr) recorder_->write_result(*match_);
  has_kept_result_ = true;
}

void MatchRunner::change_level() {
  match_->change_level();
  input_.deferrals.clear();
}

void MatchRunner::log_output() {
  const script::RulesOutput& output = match_->output();
  for (const std::string& line : output.printed)
    spdlog::info("room {:?} printed {:?}", room_name_, line);
  for (; warnings_logged_ < output.warnings.size(); ++warnings_logged_) {
    // Those of the game itself were logged as it was loaded.
    const std::string& warning = output.warnings[warnings_logged_];
    if (std::ranges::count(game().warnings, warning) == 0)
      spdlog::warn("room {:?}: {}", room_name_, warning);
  }
  keep_output();
  if (output.failure && output.result) {
    spdlog::error("room {:?} keeps its result, though its script failed afterwards: {}", room_name_,
                  *output.failure);
  } else if (output.failure) {
    spdlog::error(
        "room {:?} {}, because its script failed: {}", room_name_,
        setup_.pauses_on_failure && !output.is_closed ? "is paused until the next save" : "ends",
        *output.failure);
  }
}

}  // namespace volley::host
