#include "server/host/rooms/bots.hpp"

#include "protocol/motion/mix.hpp"
#include "server/host/rooms/bot_senses.hpp"

namespace volley::host {
namespace {

// Once as many have joined as the room has seats.
constexpr int bot_joins_per_second = 10;

}  // namespace

bool Bots::add(std::string name, bool is_bot, std::string profile) {
  if (!is_bot) make_way();
  if (seats_.is_full()) return false;
  const Seat seat = seats_.start_local_session(std::move(name), runner_.new_session_id(), is_bot);
  Session& session = seats_[seat];
  session.profile = std::move(profile);
  const Tick joined = runner_.add_join(session.join_at(seat));
  session.joined = joined;
  relay_.send_joined(seat, joined);
  drive(seat);
  return true;
}

void Bots::drive(Seat seat) {
  seats_[seat].is_local = true;
  const auto seed = static_cast<std::uint32_t>(mix(runner_.seed() + ++drivers_made_));
  driven_.push_back(
      {.seat = seat, .session = seats_[seat].id, .strategy = hunting::Strategy(seed)});
}

void Bots::remove(Seat seat) {
  seats_.end_session(seat, "removed");
  relay_.send_left(seat, runner_.add_leave(seat));
  forget_leavers();
}

void Bots::forget_leavers() {
  std::erase_if(driven_, [this](const Driven& one) { return seats_[one.seat].id != one.session; });
}

void Bots::make_way() {
  if (!seats_.is_full()) return;
  forget_leavers();
  // Those that only fill seats go before those that the rules have named.
  const auto staying_power = [this](const Driven& one) {
    return std::tuple(!seats_[one.seat].is_bot, !one.fills_seat, ~one.session);
  };
  const auto first = std::ranges::min_element(driven_, {}, staying_power);
  if (first != driven_.end() && seats_[first->seat].is_bot) remove(first->seat);
}

void Bots::remove_all() {
  forget_leavers();
  while (!driven_.empty()) remove(driven_.back().seat);
  waiting_names_.clear();
}

void Bots::play(bool may_seat) {
  const script::RulesOutput& output = runner_.match().output();
  forget_leavers();
  for (Driven& driven : driven_) queue_input(driven);
  follow_requests(output.requests);
  join_debt_ticks_ = std::max(join_debt_ticks_ - 1, 0);
  if (may_seat) seat_bots(output.seats_to_fill);
}

void Bots::follow_requests(const script::SeatRequests& requests) {
  for (const sim::SeatMessage& message : requests.messages) {
    if (!requests.kicks.contains(message.seat)) runner_.add_message(message);
  }
  for (std::size_t at = driven_.size(); at-- > 0;) {
    const Seat seat = driven_[at].seat;
    if (requests.reconnections[seat]) runner_.add_reconnection(seat);
    if (requests.leaves[seat]) remove(seat);
  }
  for (const sim::Join& join : requests.joins) {
    if (!join.is_bot) {
      add(join.name, false, join.profile);
    } else if (waiting_names_.size() < seats_.size()) {
      waiting_names_.push_back(join.name);
    }
  }
}

void Bots::seat_bots(std::size_t seats_to_fill) {
  const auto remove_a_filler = [this] {
    const auto newest = std::ranges::find_if(driven_.rbegin(), driven_.rend(), &Driven::fills_seat);
    if (newest != driven_.rend()) remove(newest->seat);
  };
  const std::int32_t cost_ticks = runner_.game().tick_rate / bot_joins_per_second;
  while (join_debt_ticks_ < cost_ticks * static_cast<std::int32_t>(seats_.size())) {
    const bool is_named = !waiting_names_.empty();
    if (!is_named && seats_.occupied() >= std::min(seats_to_fill, seats_.size())) break;
    if (seats_.is_full()) remove_a_filler();
    if (add(is_named ? waiting_names_.front() : "", true)) {
      driven_.back().fills_seat = !is_named;
      join_debt_ticks_ += cost_ticks;
    }
    if (is_named) waiting_names_.erase(waiting_names_.begin());
  }
  if (seats_.occupied() > seats_to_fill) remove_a_filler();
}

void Bots::queue_input(Driven& driven) {
  const script::RulesOutput& output = runner_.match().output();
  const sim::World& world = runner_.match().world();
  const sim::Player* player = world.player(driven.seat);
  // The world may still have the seat's last player.
  if (player == nullptr || world.pools[player->pool]->session != driven.session ||
      output.steered[driven.seat])
    return;

  for (const auto& [is_value, to, name, value] : output.messages) {
    if (is_value || to.value_or(driven.seat) != driven.seat) continue;
    if (auto answer = driven.strategy.answer(name, value))
      runner_.add_message({driven.seat, name, std::move(*answer)});
  }
  // Each seat has its own ticks, so that no tick has all the work.
  const auto interval =
      static_cast<std::uint32_t>(std::max(world.game.tick_rate / hunting::decisions_per_second, 1));
  if (!world.is_paused && (world.tick.value + driven.seat) % interval == 0)
    runner_.add_intent(driven.seat, hunt(world, *player, driven.strategy));
}

}  // namespace volley::host
