/* Volley's client library, for any engine that can call C. docs/embedding.md is the manual.
 *
 * Each frame: volley_set_input, volley_update, then the volley_get functions. No call blocks,
 * throws or starts a thread. Clients share nothing; use each from one thread at a time.
 *
 * Lengths are world units, with x to the right and y downward. Angles are radians from +x towards
 * +y, and times are seconds. Text is UTF-8. Text that the library gives out is never null, and
 * lasts until that client's next update, join, connect or destroy.
 *
 * Structs only ever grow at the end, so each call takes the `sizeof` that its caller was compiled
 * with. Fields that only one side knows read as zero. Skip enum values that you do not know. */
#ifndef VOLLEY_H
#define VOLLEY_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VOLLEY_EXPORTS)
#define VOLLEY_API __declspec(dllexport)
#elif defined(VOLLEY_EXPORTS)
#define VOLLEY_API __attribute__((visibility("default")))
#else
#define VOLLEY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct volley_client volley_client;

/* After any result but VOLLEY_OK, volley_error describes the cause. */
typedef enum volley_result {
  VOLLEY_OK = 0,
  VOLLEY_BAD_ARGUMENT = 1,
  VOLLEY_WRONG_STATE = 2,
  VOLLEY_SHORT_BUFFER = 3,
  VOLLEY_NOT_SENT = 4,
  VOLLEY_FAILED = 5 /* The system is out of memory or descriptors. */
} volley_result;

/* The value of a seat (a player's slot in the room) that means an enemy, or nobody. */
#define VOLLEY_NO_SEAT (-1)

/* ---- Connecting ---- */

typedef struct volley_join_options {
  const char* url;      /* http://host:port. The rest may be null. */
  const char* room;     /* If null, the server chooses. */
  const char* name;     /* Shown to other players. Shortened to 64 bytes. */
  const char* player;   /* A private id that regains a seat. If null, a random one. */
  const char* api_key;  /* Never ship one to players: give them tokens. */
  int32_t is_spectator; /* To watch the room, which must be named, and not to play. */
} volley_join_options;

/* Returns the library's version, such as "0.2.0". */
VOLLEY_API const char* volley_version(void);
/* Returns null only if memory has run out. */
VOLLEY_API volley_client* volley_create(void);
/* Leaves any session, and frees the client. Null is allowed. */
VOLLEY_API void volley_destroy(volley_client* client);
/* Returns why the client's last failed call failed. The text is valid until the next failure. */
VOLLEY_API const char* volley_error(const volley_client* client);

/* volley_join and volley_connect start a session, when the state is idle or ended. They return at
 * once, and later calls of volley_update make the connection. */
VOLLEY_API volley_result volley_join(volley_client* client, const volley_join_options* options,
                                     size_t size);
/* The token is 2,048 bytes, raw or in base64, as /v1/join returns it. */
VOLLEY_API volley_result volley_connect(volley_client* client, const void* token, size_t size);
/* Answers `wants_token`, with a new token for the same room and player. */
VOLLEY_API volley_result volley_renew_token(volley_client* client, const void* token, size_t size);
/* Sends what volley_send has accepted, without waiting for an answer. Then ends the session and
 * gives up the seat. */
VOLLEY_API volley_result volley_leave(volley_client* client);
/* Simulates a bad network; call it before a session starts. Adds `latency` to the round trip and
 * up to `jitter` each way, and loses a share of the datagrams, from 0 to 1. */
VOLLEY_API volley_result volley_impair(volley_client* client, double latency, double jitter,
                                       double loss);

/* ---- Your own transport: Steam's sockets, a console's, or a browser's ---- */

/* Each attempt to connect is a channel, for which you open a socket. Two may be open at once. */
typedef struct volley_datagram {
  const void* data;
  uint32_t size;    /* 0 means that the channel has ended: close its socket. */
  uint32_t channel; /* From 1 up. 0 if there is nothing more to take. */
  uint8_t ip[16];   /* Of the server that the token names, in network order. IPv4 takes four. */
  int32_t port;
  int32_t is_ipv6;
} volley_datagram;

/* Sets whether later sessions leave their datagrams to you, and open no socket for them. */
VOLLEY_API volley_result volley_use_own_transport(volley_client* client, int32_t on);
/* Takes the next datagram to send. Take all after each volley_update, and after volley_leave. Its
 * data lasts until the next call. Datagrams may be lost, repeated or reordered on their way. */
VOLLEY_API volley_result volley_take_datagram(volley_client* client, volley_datagram* datagram,
                                              size_t size);
/* Copies a datagram from the server, for the next volley_update. */
VOLLEY_API volley_result volley_give_datagram(volley_client* client, uint32_t channel,
                                              const void* data, size_t size);

/* ---- Playing ---- */

/* A game may have five more, up to 128. volley_get_kinds names them. */
enum volley_button { VOLLEY_FIRE = 1, VOLLEY_ALT_FIRE = 2, VOLLEY_DASH = 4 };

typedef struct volley_input {
  float move_x, move_y; /* A length of 1 or more is full speed. */
  float aim;
  float aim_distance; /* Where a lob should land. 0 is as far as it goes. */
  uint32_t buttons;   /* volley_button bits. */
} volley_input;

/* The input applies until it is set again. A press shorter than a tick still counts. */
VOLLEY_API volley_result volley_set_input(volley_client* client, const volley_input* input,
                                          size_t size);
/* Receives, predicts and sends. `now` is from any clock that never goes back. Call it every frame,
 * and at least 30 times a second. */
VOLLEY_API volley_result volley_update(volley_client* client, double now);
/* Sends a message to the game's rules, reliably and in order. The JSON is at most 3,900 bytes. */
VOLLEY_API volley_result volley_send(volley_client* client, const char* name, const char* json);
/* Sets whether the status reports on the player's bullet pool, which costs a little bandwidth. */
VOLLEY_API volley_result volley_watch_pool(volley_client* client, int32_t on);
/* Has a spectator sent what the player in that seat sees. With VOLLEY_NO_SEAT, as at the start, or
 * while the seat is empty, they are sent the whole arena. It does nothing for a player. */
VOLLEY_API volley_result volley_follow(volley_client* client, int32_t seat);

/* ---- The connection ---- */

enum volley_state {
  VOLLEY_IDLE = 0,
  VOLLEY_CONNECTING = 1,
  VOLLEY_PLAYING = 2,
  VOLLEY_RECONNECTING = 3,
  VOLLEY_ENDED = 4
};

enum volley_ending {
  VOLLEY_ENDING_NONE = 0,
  VOLLEY_ENDING_LEFT = 1,
  VOLLEY_ENDING_MATCH_OVER = 2,
  VOLLEY_ENDING_UNREACHABLE = 3, /* No socket, or no answer to the join or the handshake. */
  VOLLEY_ENDING_REFUSED = 4,     /* The token, the API key or the join. */
  VOLLEY_ENDING_ROOM_FULL = 5,
  VOLLEY_ENDING_SERVER_FULL = 6, /* Or it takes no new players. */
  VOLLEY_ENDING_WRONG_VERSION = 7,
  VOLLEY_ENDING_LOST = 8,     /* The connection broke, and the seat was not regained. */
  VOLLEY_ENDING_REPLACED = 9, /* The same player has connected from elsewhere. */
  VOLLEY_ENDING_KICKED = 10,
  VOLLEY_ENDING_CLOSED = 11,   /* The room or the server. */
  VOLLEY_ENDING_MALFORMED = 12 /* One end sent what the other cannot read. */
};

typedef struct volley_status {
  int32_t state;       /* volley_state */
  int32_t ending;      /* volley_ending */
  const char* reason;  /* Describes the ending. After a kick, it may be the rules' words. */
  const char* result;  /* JSON once the match is over, and empty until then. */
  int32_t wants_token; /* To reconnect, after volley_connect: call volley_renew_token. */
  int32_t is_paused;
  int32_t drain_seconds; /* The server's advance notice of closing the room, or -1. */
  uint32_t tick;         /* The newest tick received from the server. */

  float round_trip;
  float loss;             /* From 0 to 1. */
  float bytes_per_second; /* Of payload received. */
  uint32_t corrections;   /* How often the server has moved the predicted player. */
  uint32_t reconnections;

  int32_t has_pool; /* See volley_watch_pool. */
  uint32_t pool_active, pool_parked, pool_hard_cap, pool_soft_cap, pool_created, pool_refused;
} volley_status;

/* May be called in any state. */
VOLLEY_API volley_result volley_get_status(volley_client* client, volley_status* status,
                                           size_t size);

/* ---- The game: read it again at each VOLLEY_EVENT_LEVEL ---- */

typedef struct volley_game {
  const char* name;
  const char* level;
  const char* room;
  int32_t own_seat; /* A spectator's is `seats` or above, which no player has. */
  int32_t seats;
  int32_t tick_rate;
  int32_t player_health; /* This and the radius are of the first class. */
  float player_radius;
  float width, height;
  float view_width, view_height; /* The area of interest around the player. 0 if unlimited. */
  int32_t is_spectator;
} volley_game;

typedef struct volley_wall {
  float x, y, width, height;
} volley_wall;

enum volley_category {
  VOLLEY_PLAYER = 1, /* Its kinds are the teams. A free-for-all has none. */
  VOLLEY_ENEMY = 2,
  VOLLEY_PICKUP = 3,
  VOLLEY_BULLET = 4,
  VOLLEY_WEAPON = 5,
  VOLLEY_ENTITY = 6, /* From the game's [entities]: doors, crates, traps, turrets and the like. */
  VOLLEY_CLASS = 7,  /* Of player. */
  VOLLEY_BUTTON = 8  /* Kind n is the input's bit 1 << n. */
};

typedef struct volley_kind {
  const char* name;
  float radius;
  float lifetime;      /* Of a bullet. */
  int32_t health;      /* When full. 0 if it cannot be hit. */
  int32_t bullet;      /* The kind that a weapon fires. */
  const char* data;    /* The game's constant data for clients, as a JSON object. */
  float width, height; /* Of a box. 0 for a circle. */
  int32_t magazine;    /* Of a weapon. 0 if it needs no ammunition. */
  uint32_t button; /* The bit that fires a weapon, or 0 if it is automatic. A button's own bit. */
} volley_kind;

/* Returns VOLLEY_WRONG_STATE until the session has first reached VOLLEY_PLAYING. */
VOLLEY_API volley_result volley_get_game(volley_client* client, volley_game* game, size_t size);

/* Every function that takes a `capacity` fills the caller's array with items of `size` bytes, and
 * sets `count` to how many there are. If that is more than fit, it writes those that do and returns
 * VOLLEY_SHORT_BUFFER. With a capacity of 0 the array may be null. Until the session has played,
 * every list is empty. */
VOLLEY_API volley_result volley_get_walls(volley_client* client, volley_wall* walls, size_t size,
                                          size_t capacity, size_t* count);
/* These stop bodies, but neither bullets nor sight. */
VOLLEY_API volley_result volley_get_low_walls(volley_client* client, volley_wall* walls,
                                              size_t size, size_t capacity, size_t* count);
/* The `kind` of a thing is an index into its category's list. */
VOLLEY_API volley_result volley_get_kinds(volley_client* client, int32_t category,
                                          volley_kind* kinds, size_t size, size_t capacity,
                                          size_t* count);

/* ---- The frame: everything as it should be drawn at the last update ---- */

enum volley_movement {
  VOLLEY_MOVEMENT_STRAIGHT = 0,
  VOLLEY_MOVEMENT_ACCELERATE = 1,
  VOLLEY_MOVEMENT_WAVE = 2,
  VOLLEY_MOVEMENT_LOB = 3,
  VOLLEY_MOVEMENT_STEERED = 4,
  VOLLEY_MOVEMENT_ORBIT = 5, /* A sword from the position, `length` back against the angle. */
  VOLLEY_MOVEMENT_CONE = 6,  /* From the position, `length` long and `arc` wide. */
  VOLLEY_MOVEMENT_CURVE = 7
};

enum volley_flag {
  VOLLEY_OWN = 1,
  VOLLEY_HOSTILE = 2,       /* Can hurt the local player, or its shooter is known to have left. */
  VOLLEY_PREDICTED = 4,     /* A bullet that the server has yet to send. It has its shot's id. */
  VOLLEY_IN_VIEW = 8,       /* A player without this flag has no position. */
  VOLLEY_INVULNERABLE = 16, /* A player. */
  VOLLEY_DASHING = 32,      /* A player. */
  VOLLEY_BLOCKS_BODIES = 64,
  VOLLEY_BLOCKS_BULLETS = 128,
  VOLLEY_SENSOR = 256,
  VOLLEY_BOT = 512 /* A player that the game's rules have added. */
};

typedef struct volley_bullet {
  float x, y, angle, radius;
  float speed;
  float height; /* Of a lob, above its position. */
  float length, arc;
  float age;
  uint32_t id; /* The same from the bullet's launch to its death. */
  uint16_t kind;
  int16_t seat;
  uint8_t phase;
  uint8_t movement; /* volley_movement */
  uint16_t flags;   /* volley_flag bits. */
} volley_bullet;

/* An enemy, a pickup or another entity. */
typedef struct volley_entity {
  float x, y, angle, radius;
  uint32_t id; /* What scripts get from `get_net_id`. */
  int32_t kind;
  int32_t health;
  float width, height; /* Of a box, which is upright and has the position at its centre. */
  int32_t seat;        /* Of the player who owns it. */
  uint32_t flags;      /* volley_flag bits. */
  int32_t team;        /* -1 unless it is on one of the players' teams. */
} volley_entity;

typedef struct volley_player {
  float x, y, angle, radius;
  const char* name;
  int32_t seat;
  int32_t team;
  int32_t health; /* 0 while dead. */
  int32_t kills, deaths;
  uint32_t flags;       /* volley_flag bits. */
  int32_t player_class; /* A kind of VOLLEY_CLASS. */
  int32_t full_health;
} volley_player;

/* One that the local player holds, as predicted. */
typedef struct volley_weapon {
  int32_t kind;
  int32_t is_selected; /* 0 while its switch button has selected another. */
  int32_t ammo;        /* The shots in its magazine. */
  int32_t reserve;     /* The shots that reloading draws on, or -1 if they never run out. */
  float reload;        /* How much of a reload is still to do, from 1 down to 0. */
  float charge;        /* From 0 up to 1. */
} volley_weapon;

enum volley_field_type {
  VOLLEY_FIELD_BOOLEAN = 0, /* `number` is 0 or 1. */
  VOLLEY_FIELD_NUMBER = 1,
  VOLLEY_FIELD_CHOICE = 2, /* `text`, and its index in `number`. */
  VOLLEY_FIELD_TEXT = 3
};

/* A replicated field of an entity or a player. */
typedef struct volley_field {
  const char* name;
  const char* text;
  double number;
  int32_t type;       /* volley_field_type */
  int32_t is_private; /* Only its owner is sent it. */
} volley_field;

/* One of the room's replicated values. */
typedef struct volley_value {
  const char* name;
  const char* json;
} volley_value;

/* Each type sets the fields that it names. Other seats are VOLLEY_NO_SEAT, and the rest are 0. */
enum volley_event_type {
  VOLLEY_EVENT_LEVEL = 1,  /* name. The game and the map are new, and all earlier ids are void. */
  VOLLEY_EVENT_JOINED = 2, /* seat, name. After a level event, for everyone who is there. */
  VOLLEY_EVENT_LEFT = 3,   /* seat */
  /* category, x, y, amount, `bullet` and the by_ fields; seat for a player, or else id and kind. */
  VOLLEY_EVENT_HIT = 4,
  /* As a hit. What is taken, expires or is removed dies too, with no amount and no attacker. */
  VOLLEY_EVENT_DEATH = 5,
  VOLLEY_EVENT_BEAM = 6,  /* kind of bullet, x, y, to_x, to_y; seat and id if it is predicted. */
  VOLLEY_EVENT_BLAST = 7, /* kind of bullet, x, y, radius */
  /* id, kind of weapon, x, y. The local player's, as predicted. A reason means that it will be
   * refused, and has no bullets. */
  VOLLEY_EVENT_SHOT = 8,
  VOLLEY_EVENT_SHOT_REFUSED = 9, /* The same, and the reason. */
  VOLLEY_EVENT_MESSAGE = 10,     /* name, json */
  VOLLEY_EVENT_VALUE = 11,       /* name, json. "null" means that the value was removed. */
  VOLLEY_EVENT_RESULT = 12       /* json. The match is over. */
};

enum volley_refusal {
  VOLLEY_REFUSAL_CAP = 1, /* The player's bullet pool was at its cap. */
  VOLLEY_REFUSAL_COOLDOWN = 2,
  VOLLEY_REFUSAL_DEAD = 3,
  VOLLEY_REFUSAL_DISCONNECTED = 4,
  VOLLEY_REFUSAL_RULES = 5 /* A script cancelled it. */
};

typedef struct volley_event {
  const char* name;
  const char* json;
  int32_t type;     /* volley_event_type */
  int32_t category; /* volley_category */
  int32_t kind;
  uint32_t id;
  int32_t seat, by_seat; /* `by_seat` gets the credit, also for what their turret does. */
  int32_t amount;
  int32_t reason; /* volley_refusal */
  float x, y, to_x, to_y, radius;
  uint32_t by_id;      /* Of an attacker that is no player, while it exists. */
  int32_t by_category; /* Of the attacker. 0 if there is none. */
  int32_t by_kind;     /* Of an attacker that is no player. */
  int32_t bullet;      /* The kind that hit, or -1 for a touch or a script's damage. */
} volley_event;

VOLLEY_API volley_result volley_get_bullets(volley_client* client, volley_bullet* bullets,
                                            size_t size, size_t capacity, size_t* count);
VOLLEY_API volley_result volley_get_enemies(volley_client* client, volley_entity* enemies,
                                            size_t size, size_t capacity, size_t* count);
VOLLEY_API volley_result volley_get_pickups(volley_client* client, volley_entity* pickups,
                                            size_t size, size_t capacity, size_t* count);
/* Those of VOLLEY_ENTITY. */
VOLLEY_API volley_result volley_get_entities(volley_client* client, volley_entity* entities,
                                             size_t size, size_t capacity, size_t* count);
/* Everyone in the room, by seat. */
VOLLEY_API volley_result volley_get_players(volley_client* client, volley_player* players,
                                            size_t size, size_t capacity, size_t* count);
/* The local player's. */
VOLLEY_API volley_result volley_get_weapons(volley_client* client, volley_weapon* weapons,
                                            size_t size, size_t capacity, size_t* count);
/* The fields of one thing, sorted by name, without those that are private to another player. `id`
 * is a seat if the category is VOLLEY_PLAYER. A thing that is not in the frame has none. */
VOLLEY_API volley_result volley_get_fields(volley_client* client, int32_t category, uint32_t id,
                                           volley_field* fields, size_t size, size_t capacity,
                                           size_t* count);
/* The room's replicated values, sorted by name. */
VOLLEY_API volley_result volley_get_values(volley_client* client, volley_value* values, size_t size,
                                           size_t capacity, size_t* count);
/* What happened in the last update. */
VOLLEY_API volley_result volley_get_events(volley_client* client, volley_event* events, size_t size,
                                           size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */
#endif
