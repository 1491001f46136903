openapi: 3.1.0
info:
  title: Volley
  version: "1"
  description: |
    The HTTP routes of volley-server. Keep this port private: it has no TLS.

    Any request may also get an Error with status 400 (not HTTP), 408 (over 10 seconds), 413 (a body
    over 4 KiB, or 256 KiB where it may have a profile), 431 (headers over 8 KiB) or 503
    (`too_many_connections`, `starting`).
    Responses may gain fields.
servers:
  - url: http://127.0.0.1:9777
security: []

paths:
  /v1/join:
    post:
      operationId: join
      summary: Get a connect token, and make the room if needed
      description: It needs no key with --open-join, or on loopback without --api-key-file.
      security: [{apiKey: []}, {}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                room: {$ref: "#/components/schemas/Label", description: Or a public room with space.}
                name:
                  type: [string, "null"]
                  description: Shown to other players. No control characters. Shortened to 64 bytes.
                player: {$ref: "#/components/schemas/Label", description: A private id, or a random one.}
                profile: {$ref: "#/components/schemas/Profile"}
                spectator:
                  type: [boolean, "null"]
                  description: To watch a room that exists. It needs the key unless the game says not.
      responses:
        "200":
          description: The token admits one connection within 30 seconds.
          content:
            application/json:
              schema:
                type: object
                required: [token, room, player]
                properties:
                  token: {type: string, contentEncoding: base64}
                  room: {type: string}
                  player: {type: string}
                  websocket: {type: string, description: "With --web-port: where a browser connects."}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/profiles:
    post:
      operationId: setProfile
      summary: Set a profile ahead, for a token that the backend mints
      security: [{apiKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [room, player, profile]
              properties:
                room: {$ref: "#/components/schemas/Label"}
                player: {$ref: "#/components/schemas/Label"}
                profile: {$ref: "#/components/schemas/Profile"}
                wait_seconds:
                  type: integer
                  minimum: 1
                  maximum: 3600
                  default: 600
                  description: The profile is dropped if its player has not come by then.
      responses:
        "200":
          description: The player's token must name this address.
          content:
            application/json:
              schema:
                type: object
                required: [room, address]
                properties:
                  room: {type: string}
                  address: {$ref: "#/components/schemas/Address"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rooms:
    get:
      operationId: listRooms
      summary: List the rooms and who is in them
      security: [{apiKey: []}]
      responses:
        "200":
          description: Every room.
          content:
            application/json:
              schema:
                type: object
                required: [rooms]
                properties:
                  rooms: {type: array, items: {$ref: "#/components/schemas/ListedRoom"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      operationId: createRoom
      summary: Make a room on the least loaded worker
      security: [{apiKey: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {$ref: "#/components/schemas/Label", description: Or a random one.}
                game:
                  $ref: "#/components/schemas/Label"
                  description: A bundled game or one of --offer-game. Left out, --game.
                settings: {type: object, description: For the game's rules.}
                max_players: {type: integer, minimum: 1, description: At most the game's.}
                max_spectators: {type: integer, minimum: 0, description: In place of the game's.}
                seed: {type: integer, minimum: 0}
                wait_seconds:
                  type: integer
                  minimum: 1
                  maximum: 3600
                  default: 60
                  description: The room ends if no player has come by then.
      responses:
        "201":
          description: The room starts to run when its first player comes.
          content:
            application/json:
              schema:
                type: object
                required: [name, game, worker, address, max_players]
                properties:
                  name: {type: string}
                  game: {type: string}
                  worker: {type: integer}
                  address: {$ref: "#/components/schemas/Address"}
                  max_players: {type: integer}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rooms/{room}:
    delete:
      operationId: closeRoom
      summary: Close a room, let its rules finish, and tell its players
      security: [{apiKey: []}]
      parameters: [{$ref: "#/components/parameters/Room"}]
      responses:
        "200":
          description: The room has ended.
          content:
            application/json:
              schema: {type: object, required: [closed], properties: {closed: {type: string}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/rooms/{room}/sessions/{session}:
    delete:
      operationId: kick
      summary: End a session, keep no seat for it, and void its player's unused tokens
      security: [{apiKey: []}]
      parameters:
        - {$ref: "#/components/parameters/Room"}
        - {name: session, in: path, required: true, schema: {type: integer, minimum: 1}}
      responses:
        "200":
          description: The session has ended.
          content:
            application/json:
              schema: {type: object, required: [kicked], properties: {kicked: {type: integer}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/drain:
    post:
      operationId: drain
      summary: Take no new players, and exit once the matches are over
      security: [{apiKey: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                timeout_seconds:
                  type: integer
                  minimum: 0
                  maximum: 86400
                  description: Left out, --drain-timeout. A later call can only shorten the drain.
      responses:
        "202":
          description: The drain has begun.
          content:
            application/json:
              schema:
                type: object
                required: [seconds_left, sessions]
                properties: {seconds_left: {type: integer}, sessions: {type: integer}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /v1/stats:
    get:
      operationId: getStats
      summary: Every worker, room, session and pool, with verdicts
      parameters:
        - name: focus
          in: query
          schema: {type: string}
          description: Adds the last minute, and leaves out the sessions and own pools of other rooms.
      responses:
        "200":
          description: A copy of the figures that is at most a tenth of a second old.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stats"}
        "400": {$ref: "#/components/responses/BadRequest"}

  /v1/picture:
    get:
      operationId: getPicture
      summary: Where everything in a room is, in whole world units
      parameters: [{name: room, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: Of over 4,095 bullets, an even sample.
          content:
            application/json:
              schema:
                type: object
                required: [tick, width, height, bullet_count, walls, low_walls, blockers, players,
                           enemies, pickups, entities, bullets]
                properties:
                  tick: {type: integer}
                  width: {type: integer}
                  height: {type: integer}
                  bullet_count: {type: integer}
                  walls: {$ref: "#/components/schemas/Boxes"}
                  low_walls: {$ref: "#/components/schemas/Boxes"}
                  blockers: {$ref: "#/components/schemas/Boxes"}
                  players: {$ref: "#/components/schemas/Marks"}
                  enemies: {$ref: "#/components/schemas/Marks"}
                  pickups: {$ref: "#/components/schemas/Marks"}
                  entities: {$ref: "#/components/schemas/Marks"}
                  bullets: {$ref: "#/components/schemas/Marks"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics for Prometheus
      responses:
        "200": {description: The text format., content: {text/plain: {schema: {type: string}}}}

  /healthz:
    get:
      operationId: getHealth
      summary: Whether every worker has ticked within the last second
      responses:
        "200": {description: Healthy., content: {text/plain: {schema: {type: string}}}}
        "503": {$ref: "#/components/responses/Unavailable"}

  /readyz:
    get:
      operationId: getReadiness
      summary: Whether new players are taken
      responses:
        "200": {description: Ready., content: {text/plain: {schema: {type: string}}}}
        "503": {$ref: "#/components/responses/Unavailable"}

  /:
    get:
      operationId: getInspector
      summary: The pool inspector
      responses:
        "200": {description: A page., content: {text/html: {schema: {type: string}}}}

  /openapi.yaml:
    get:
      operationId: getOpenApi
      summary: This description
      responses:
        "200": {description: OpenAPI 3.1., content: {application/yaml: {schema: {type: string}}}}

components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer, description: What is in --api-key-file.}

  parameters:
    Room: {name: room, in: path, required: true, schema: {type: string}}

  responses:
    BadRequest:
      description: "`bad_request`: the message says what is wrong."
      content: &error
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unauthorized:
      description: "`unauthorized`: the key is missing or wrong."
      content: *error
    Forbidden:
      description: >-
        `no_api_key`: the server was started without --api-key-file. Or `spectators_not_allowed`.
      content: *error
    TooLarge:
      description: "`profile_too_large` or `body_too_large`."
      content: *error
    NotFound:
      description: "`no_such_room` or `no_such_session`."
      content: *error
    Conflict:
      description: "`room_full`, `room_closed` or `room_exists`."
      content: *error
    Unavailable:
      description: >-
        `server_full`, `overloaded`, `draining`, `out_of_memory`, `results_waiting`, `reports_waiting`,
        `profiles_waiting`, `busy`, `stalled` or `starting`.
      content: *error

  schemas:
    Error:
      type: object
      required: [error, message]
      properties:
        error: {type: string, description: A code for programs.}
        message: {type: string, description: Words for people.}

    Label:
      type: [string, "null"]
      maxLength: 64
      description: At most 64 bytes of UTF-8, with no control characters.

    Profile:
      type: [object, "null"]
      description: For the game's rules alone. Up to 64 KiB and 16 levels. It always needs the key.

    Spectators:
      type: array
      items:
        type: object
        required: [id, name]
        properties: {id: {type: integer, description: Of the session.}, name: {type: string}}

    Address:
      type: string
      description: The UDP address that a token must name.
      examples: ["203.0.113.5:7777", "[2001:db8::5]:7777"]

    Series:
      type: array
      description: One value a second, the newest last.
      maxItems: 60
      items: {type: integer}

    Boxes:
      type: array
      description: Each is left, top, right and bottom.
      items: {type: array, items: {type: integer}, minItems: 4, maxItems: 4}

    Marks:
      type: array
      description: Each is x, y, radius, the owner's seat or -1, and a player's aim in degrees.
      items: {type: array, items: {type: integer}, minItems: 5, maxItems: 5}

    Verdict:
      type: string
      enum: [idle, healthy, cold, churning, capped, leaking]

    ListedRoom:
      type: object
      required: [name, game, worker, address, players, max_players, over, sessions]
      properties:
        name: {type: string}
        game: {type: string}
        worker: {type: integer}
        address: {$ref: "#/components/schemas/Address"}
        players: {type: integer, description: Without the bots.}
        bots: {type: integer, description: Those that the game's rules have added.}
        max_players: {type: integer}
        over: {type: boolean, description: Its match has ended.}
        spectators: {$ref: "#/components/schemas/Spectators"}
        sessions:
          type: array
          items:
            type: object
            required: [id, name, seat, team, connected]
            properties:
              id: {type: integer, description: Never used again by this process.}
              name: {type: string}
              seat: {type: integer}
              bot: {type: boolean}
              team: {type: [string, "null"]}
              connected: {type: boolean}

    Stats:
      type: object
      required: [version, state, game, ticks, players, workers, pools, rooms]
      properties:
        version: {type: string}
        state:
          type: string
          enum: [ready, server_full, overloaded, draining, out_of_memory, results_waiting,
                 reports_waiting, busy]
        game:
          type: object
          required: [name, tick_rate, snapshot_rate, max_players]
          properties:
            name: {type: string}
            tick_rate: {type: integer}
            snapshot_rate: {type: integer}
            max_players: {type: integer}
        ticks: {type: integer}
        players: {type: integer}
        bots: {type: integer}
        failures: {type: array, items: {$ref: "#/components/schemas/Failure"}}
        workers: {type: array, items: {$ref: "#/components/schemas/Worker"}}
        history:
          type: object
          properties:
            players: {$ref: "#/components/schemas/Series"}
            bytes_per_client: {$ref: "#/components/schemas/Series"}
            mean_tick_microseconds: {$ref: "#/components/schemas/Series"}
            refused_takes: {$ref: "#/components/schemas/Series"}
        pools: {type: object, additionalProperties: {$ref: "#/components/schemas/Pool"}}
        rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}

    Failure:
      type: object
      description: >-
        A reload that has failed, until one works. Or one of the last 8 scripts on each worker to
        have failed, until its game is reloaded.
      required: [kind, game, message]
      properties:
        kind: {type: string, enum: [reload, script]}
        game: {type: string}
        room: {type: string}
        message: {type: string}
        seconds_ago: {type: integer}

    Changes:
      type: object
      description: Keys of game.toml, such as pools.session.hard_cap, with their advised values.
      additionalProperties: {type: [integer, boolean]}

    Worker:
      type: object
      required: [address, rooms, players, overloaded, ticks, late_ticks, tick_microseconds]
      properties:
        address: {$ref: "#/components/schemas/Address"}
        rooms: {type: integer}
        players: {type: integer}
        overloaded: {type: boolean}
        ticks: {type: integer}
        late_ticks: {type: integer}
        tick_microseconds:
          type: object
          description: Of the last 600 ticks.
          required: [p50, p99, max]
          properties: {p50: {type: integer}, p99: {type: integer}, max: {type: integer}}

    Room:
      type: object
      required:
        [name, game, worker, address, players, max_players, over, tick, wave, time, verdict, pools]
      properties:
        name: {type: string}
        game: {type: string}
        worker: {type: integer}
        address: {$ref: "#/components/schemas/Address"}
        players: {type: integer}
        bots: {type: integer}
        max_players: {type: integer}
        over: {type: boolean}
        spectators: {$ref: "#/components/schemas/Spectators"}
        paused_by_failure: {type: boolean, description: Only under --watch.}
        bullets: {type: integer, description: "In flight, of all owners."}
        advice: {$ref: "#/components/schemas/Changes"}
        tick: {type: integer}
        wave: {type: integer}
        time:
          description: The room's use of its worker, over the last second.
          type: object
          required: [microseconds_per_second, script_microseconds_per_second, ticks_per_second, slowed]
          properties:
            microseconds_per_second: {type: integer}
            script_microseconds_per_second: {type: integer, description: A part of the above.}
            ticks_per_second: {type: integer}
            slowed: {type: boolean, description: It goes without ticks so that others keep theirs.}
        verdict: {$ref: "#/components/schemas/Verdict"}
        pools: {type: object, additionalProperties: {$ref: "#/components/schemas/Pool"}}
        sessions: {type: array, items: {$ref: "#/components/schemas/Session"}}

    Session:
      type: object
      required: [id, name, seat, team, left, health, kills, deaths, pool, link]
      properties:
        id: {type: integer}
        name: {type: string}
        seat: {type: integer}
        team: {type: [string, "null"]}
        bot: {type: boolean}
        left: {type: boolean}
        health: {type: integer}
        kills: {type: integer}
        deaths: {type: integer}
        pool: {$ref: "#/components/schemas/Pool"}
        link:
          type: object
          properties:
            connected: {type: boolean}
            transport: {type: string, enum: [udp, websocket]}
            reconnections: {type: integer}
            round_trip_ms: {type: integer}
            loss_percent: {type: integer}
            sent_bytes: {type: integer}
            received_bytes: {type: integer}
            bytes_per_second: {type: integer}
            budget_bytes_per_second: {type: integer}
            deferred_records: {type: integer}

    Pool:
      type: object
      description: A sum of pools has the worst of their verdicts, and no peak, caps or history.
      required:
        [active, parked, created, taken, reused, released, discarded, refused, verdict, setting, advice]
      properties:
        active: {type: integer}
        parked: {type: integer}
        created: {type: integer}
        taken: {type: integer}
        reused: {type: integer}
        released: {type: integer}
        discarded: {type: integer}
        refused:
          type: object
          properties: {hard_cap: {type: integer}, soft_cap: {type: integer}, room_cap: {type: integer}}
        verdict: {$ref: "#/components/schemas/Verdict"}
        setting: {type: [string, "null"], description: The key of game.toml that matters most.}
        advice: {type: string}
        changes: {$ref: "#/components/schemas/Changes"}
        earlier:
          type: object
          description: The part of its totals that is from before the last reload or change of level.
          properties:
            created: {type: integer}
            taken: {type: integer}
            reused: {type: integer}
            refused: {type: integer}
        peak: {type: integer}
        hard_cap: {type: integer}
        soft_cap: {type: integer}
        history:
          type: object
          properties:
            active: {$ref: "#/components/schemas/Series"}
            refused: {$ref: "#/components/schemas/Series"}
