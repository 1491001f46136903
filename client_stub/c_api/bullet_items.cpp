#include "client_stub/c_api/bullet_items.hpp"

namespace volley::client::c_api {

static_assert(VOLLEY_MOVEMENT_LOB == static_cast<int>(Movement::lob) &&
                  VOLLEY_MOVEMENT_CURVE == static_cast<int>(Movement::curve),
              "volley_movement follows the wire's values");

std::uint8_t allegiance_flags(Seat seat, const Replica& replica) {
  const Seat own = replica.game().own_seat;
  if (seat == own) return VOLLEY_OWN;
  // A spectator sees the enemies as hostile, and where there are teams all but the first.
  if (replica.game().is_spectator) {
    const bool is_of_first_team = is_players(seat) ? replica.players()[seat].vitals.team == 0
                                                   : seat == Allegiance::of_team(0).team;
    return is_of_first_team ? 0 : VOLLEY_HOSTILE;
  }
  return replica.allegiance_of(seat).side == replica.allegiance_of(own).side ? 0 : VOLLEY_HOSTILE;
}

BulletItems::BulletItems(const Replica& replica, Instant time)
    : tick_rate_(static_cast<float>(replica.game().tick_rate)),
      tick_seconds_(1 / tick_rate_),
      into_tick_(static_cast<float>(time.moment) / whole_tick) {
  for (int seat = 0; seat < replica.game().seats; ++seat) {
    const Player& player = replica.players()[seat];
    shooters_[seat] = {.flags = allegiance_flags(static_cast<Seat>(seat), replica),
                       .has_left = !player.vitals.occupied,
                       .joined = player.is_named ? std::optional(player.joined) : std::nullopt};
  }
  for (int seat = max_seats; seat <= no_seat; ++seat)
    shooters_[seat].flags = allegiance_flags(static_cast<Seat>(seat), replica);
}

// Flattened, since a call for each bullet would cost as much as all the rest.
#if __has_cpp_attribute(gnu::flatten)
[[gnu::flatten]]
#endif
void list_bullets(const Client& client, List<volley_bullet>& list) {
  const Screen screen = client.local_player()->screen();
  const BulletItems items(*client.replica(), screen.own_time());
  screen.for_each_bullet([&](const Bullet& bullet) { list.add(items.of(bullet)); });
}

}  // namespace volley::client::c_api
