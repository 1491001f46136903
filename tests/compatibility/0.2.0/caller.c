/* Calls every function of this release's header, on a server that runs this release's game.
 * usage: caller URL */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): POSIX names it. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "volley.h"

enum { most = 1024, longest_wait_frames = 60 * 60 };

static volley_client* client;
static volley_status status;

static void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "caller: not so: %s (%s)\n", what, volley_error(client));
  exit(1);
}
#define REQUIRE(condition) require(condition, #condition)
#define GET(function, items, count) \
  REQUIRE(function(client, items, sizeof(items)[0], most, &(count)) == VOLLEY_OK)

static void play_frame(void) {
  static int frames;
  struct timespec time = {0, 1000000000 / 60};
  nanosleep(&time, NULL);
  clock_gettime(CLOCK_MONOTONIC, &time);
  REQUIRE(++frames < longest_wait_frames);
  REQUIRE(volley_update(client, (double)time.tv_sec + (double)time.tv_nsec / 1e9) == VOLLEY_OK);
  REQUIRE(volley_get_status(client, &status, sizeof status) == VOLLEY_OK);
}

static void check_definitions(void) {
  static volley_wall walls[most];
  static volley_kind kinds[most];
  volley_game game;
  size_t count = 0;
  REQUIRE(volley_get_game(client, &game, sizeof game) == VOLLEY_OK);
  REQUIRE(strcmp(game.name, "keepsake") == 0 && strcmp(game.level, "yard") == 0);
  REQUIRE(game.seats == 4 && game.player_health == 5000 && game.view_height == 500);
  GET(volley_get_walls, walls, count);
  REQUIRE(count == 1 && walls[0].x == 256 && walls[0].height == 32);
  REQUIRE(volley_get_kinds(client, VOLLEY_PICKUP, kinds, sizeof kinds[0], most, &count) ==
          VOLLEY_OK);
  REQUIRE(count == 1 && strcmp(kinds[0].name, "tonic") == 0 && kinds[0].radius == 40);
}

static void check_world(void) {
  static volley_wall walls[most];
  static volley_kind kinds[most];
  size_t count = 0;
  GET(volley_get_low_walls, walls, count);
  REQUIRE(count == 0);
  REQUIRE(volley_get_kinds(client, VOLLEY_CLASS, kinds, sizeof kinds[0], most, &count) ==
          VOLLEY_OK);
  REQUIRE(count == 2 && strcmp(kinds[1].name, "scout") == 0);
}

static void check_own_transport(void) {
  volley_datagram datagram;
  REQUIRE(volley_use_own_transport(client, 1) == VOLLEY_OK);
  REQUIRE(volley_give_datagram(client, 1, "stray", 5) == VOLLEY_OK);
  REQUIRE(volley_take_datagram(client, &datagram, sizeof datagram) == VOLLEY_OK);
  REQUIRE(datagram.channel == 0);
  REQUIRE(volley_use_own_transport(client, 0) == VOLLEY_OK);
}

/* A second client watches until it sees the first. */
static void check_spectator(const char* url) {
  const volley_join_options options = {.url = url, .room = "kept", .is_spectator = 1};
  volley_client* spectator = volley_create();
  volley_player seen = {0};
  volley_game game;
  size_t count = 0;
  REQUIRE(volley_join(spectator, &options, sizeof options) == VOLLEY_OK);
  REQUIRE(volley_follow(spectator, 0) == VOLLEY_OK);
  for (int frame = 0; (seen.flags & VOLLEY_IN_VIEW) == 0; ++frame) {
    play_frame();
    REQUIRE(volley_update(spectator, frame / 60.0) == VOLLEY_OK);
    REQUIRE(volley_get_players(spectator, &seen, sizeof seen, 1, &count) == VOLLEY_OK);
  }
  REQUIRE(volley_get_game(spectator, &game, sizeof game) == VOLLEY_OK);
  REQUIRE(game.is_spectator && game.own_seat >= game.seats);
  volley_destroy(spectator);
}

/* A bit for each kind of thing that this frame shows as it should. */
enum { everything = 1023 };
static int look(void) {
  static volley_bullet bullets[most];
  static volley_entity entities[most];
  static volley_player players[most];
  static volley_value values[most];
  static volley_event events[most];
  static volley_weapon weapons[most];
  static volley_field fields[most];
  size_t count = 0;
  int seen = status.has_pool && status.pool_hard_cap == 60;

  GET(volley_get_bullets, bullets, count);
  while (count-- > 0) {
    if (bullets[count].flags == VOLLEY_OWN && bullets[count].radius == 4) seen |= 2;
  }
  GET(volley_get_enemies, entities, count);
  if (count > 0 && entities[0].radius == 14 && entities[0].health > 0) seen |= 4;
  GET(volley_get_pickups, entities, count);
  if (count > 0 && entities[0].radius == 40) seen |= 8;
  GET(volley_get_players, players, count);
  if (count == 1 && strcmp(players[0].name, "Ada") == 0 && players[0].x > 600) seen |= 16;
  GET(volley_get_values, values, count);
  while (count-- > 0) {
    if (strcmp(values[count].json, "\"yard\"") == 0) seen |= 32;
  }
  GET(volley_get_events, events, count);
  while (count-- > 0) {
    if (events[count].type == VOLLEY_EVENT_SHOT && events[count].x > 0) seen |= 64;
  }
  GET(volley_get_entities, entities, count);
  while (count-- > 0) {
    if ((entities[count].flags & VOLLEY_BLOCKS_BODIES) != 0 && entities[count].width == 32)
      seen |= 128;
  }
  GET(volley_get_weapons, weapons, count);
  if (count == 5 && weapons[4].ammo < 6) seen |= 256;
  REQUIRE(volley_get_fields(client, VOLLEY_PLAYER, 0, fields, sizeof fields[0], most, &count) ==
          VOLLEY_OK);
  if (count == 1 && fields[0].is_private && fields[0].number >= 1) seen |= 512;
  return seen;
}

int main(int argc, char** argv) {
  const volley_join_options options = {
      .url = argc > 1 ? argv[1] : "", .room = "kept", .name = "Ada"};
  const volley_input walking = {.move_x = 1, .buttons = VOLLEY_FIRE};
  client = volley_create();
  REQUIRE(volley_version()[0] != 0);
  REQUIRE(volley_connect(client, "no token", 8) == VOLLEY_BAD_ARGUMENT);
  REQUIRE(volley_renew_token(client, "no token", 8) != VOLLEY_OK);
  check_own_transport();
  REQUIRE(volley_impair(client, 0.01, 0, 0) == VOLLEY_OK);
  REQUIRE(volley_join(client, &options, sizeof options) == VOLLEY_OK);
  while (status.state != VOLLEY_PLAYING) play_frame();
  check_definitions();
  check_world();
  check_spectator(options.url);

  REQUIRE(volley_watch_pool(client, 1) == VOLLEY_OK);
  REQUIRE(volley_set_input(client, &walking, sizeof walking) == VOLLEY_OK);
  for (int seen = 0; seen != everything; seen |= look()) play_frame();

  REQUIRE(volley_send(client, "goodbye", "[1,2]") == VOLLEY_OK);
  while (status.state != VOLLEY_ENDED) play_frame();
  REQUIRE(status.ending == VOLLEY_ENDING_MATCH_OVER);
  puts(status.result);
  REQUIRE(volley_leave(client) != VOLLEY_FAILED);
  volley_destroy(client);
  return 0;
}
