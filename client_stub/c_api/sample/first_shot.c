/* Joins a server, walks, fires, and exits once the server has launched the bullet.
 * usage: first_shot [http://127.0.0.1:9777] */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): POSIX names it. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <time.h>
#include <volley.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { max_players = 128, max_bullets = 8192 };

/* In a game, the engine's own frame pacing and clock. */
static double wait_for_frame(void) {
#ifdef _WIN32
  Sleep(15);
  return (double)GetTickCount64() / 1e3;
#else
  struct timespec time = {0, 1000000000 / 60};
  nanosleep(&time, NULL);
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
#endif
}

static const volley_player* own_player(volley_client* client) {
  static volley_player players[max_players];
  size_t count = 0;
  volley_get_players(client, players, sizeof players[0], max_players, &count);
  for (size_t index = 0; index < count; ++index) {
    if (players[index].flags & VOLLEY_OWN) return &players[index];
  }
  return NULL;
}

static const volley_bullet* own_confirmed_bullet(volley_client* client) {
  static volley_bullet bullets[max_bullets];
  size_t count = 0;
  volley_get_bullets(client, bullets, sizeof bullets[0], max_bullets, &count);
  for (size_t index = 0; index < count && index < max_bullets; ++index) {
    if ((bullets[index].flags & (VOLLEY_OWN | VOLLEY_PREDICTED)) == VOLLEY_OWN)
      return &bullets[index];
  }
  return NULL;
}

/* Null, or why it failed. */
static const char* play(volley_client* client, const char* url) {
  const volley_join_options options = {.url = url, .name = "first shot"};
  if (volley_join(client, &options, sizeof options) != VOLLEY_OK) return volley_error(client);

  volley_input input = {0};
  float start_x = 0;
  for (int frame = 0; frame < 60 * 60; ++frame) {
    volley_status status;
    volley_game game;
    volley_set_input(client, &input, sizeof input);
    volley_update(client, wait_for_frame());
    volley_get_status(client, &status, sizeof status);
    if (status.state == VOLLEY_ENDED) return status.reason;
    const volley_player* player = own_player(client);
    if (player == NULL || volley_get_game(client, &game, sizeof game) != VOLLEY_OK) continue;

    if (input.move_x == 0) {
      printf("joined %s in %s at %.0f, %.0f\n", game.name, game.room, player->x, player->y);
      start_x = player->x;
      input.move_x = player->x < game.width / 2 ? 1 : -1;
      input.aim = input.move_x > 0 ? 0 : 3.14159F;
    }
    if ((player->x - start_x) * input.move_x < 40) continue;
    input.buttons = VOLLEY_FIRE;
    const volley_bullet* bullet = own_confirmed_bullet(client);
    if (bullet == NULL) continue;
    printf("moved to %.0f, %.0f\n", player->x, player->y);
    printf("the server has my bullet %lu, at %.0f, %.0f\n", (unsigned long)bullet->id, bullet->x,
           bullet->y);
    return NULL;
  }
  return "no bullet within a minute";
}

int main(int argc, char** argv) {
  volley_client* client = volley_create();
  const char* failure = play(client, argc > 1 ? argv[1] : "http://127.0.0.1:9777");
  if (failure != NULL) fprintf(stderr, "first_shot: %s\n", failure);
  volley_destroy(client);
  return failure != NULL;
}
