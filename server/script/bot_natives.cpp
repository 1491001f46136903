// The natives for players that have no connection: a game's bots, and a test's players.

#include <cmath>

#include <fmt/format.h>

#include "protocol/link/ticket.hpp"
#include "server/script/exact_math.hpp"
#include "server/script/script_context.hpp"

namespace volley::script {
namespace {

// Takes the name, whether it is a bot, and the profile as JSON or nil.
int add_player(ScriptContext& context, Arguments& in) {
  const std::string_view name = in.text("the name");
  if (!link::is_label(name))
    in.refuse(fmt::format("a name is at most {} bytes of text without control characters",
                          link::max_label_bytes));
  sim::Join join{.is_bot = in.flag(), .name = std::string(name)};
  if (in.has_next()) join.profile = in.text("the profile");
  if (join.profile.size() > max_profile_bytes)
    in.refuse(fmt::format("a profile may take {} bytes as JSON", max_profile_bytes));
  auto& joins = context.output.requests.joins;
  if (joins.size() < max_seats) joins.push_back(std::move(join));
  return 0;
}

int remove_player(ScriptContext& context, Arguments& in) {
  context.output.requests.leaves.set(context.player(in).seat);
  return 0;
}

int fill_seats(ScriptContext& context, Arguments& in) {
  context.output.seats_to_fill = in.count("the number of players", 0, max_seats);
  return 0;
}

std::uint8_t in_255ths(double share) {
  return static_cast<std::uint8_t>(std::lround(std::min(share, 1.0) * UINT8_MAX));
}

int set_input(ScriptContext& context, Arguments& in) {
  const Seat seat = context.player(in).seat;
  const double x = in.number("move_x", -1e9, 1e9);
  const double y = in.number("move_y", -1e9, 1e9);
  const double half_turns = exact::atan2(y, x) / std::numbers::pi;
  Intent intent{.heading = Angle::wrapped(std::lround(half_turns * Angle::half_turn)),
                .aim = in.angle("aim"),
                .throttle = in_255ths(std::sqrt(x * x + y * y))};
  intent.reach = in_255ths(in.number("reach", 0, 1));
  intent.buttons = static_cast<Buttons>(in.integer());
  context.set_intents[seat] = intent;
  context.output.steered.set(seat);
  return 0;
}

int release_input(ScriptContext& context, Arguments& in) {
  const Seat seat = context.player(in).seat;
  context.set_intents.erase(seat);
  context.output.steered.reset(seat);
  return 0;
}

constexpr auto all_bot_natives = std::to_array<NamedNative>({
    {"add_player", add_player},
    {"remove_player", remove_player},
    {"fill_seats", fill_seats},
    {"set_input", set_input},
    {"release_input", release_input},
});

}  // namespace

std::span<const NamedNative> bot_natives() { return all_bot_natives; }

}  // namespace volley::script
