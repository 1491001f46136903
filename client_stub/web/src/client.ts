// One player's session: its connection, and what to draw in each frame.
import { Socket } from '#environment';
import { Channels } from './channels.js';
import { BULLET, bulletsOf, columnsOf, ENTITY, itemsOf } from './columns.js';
import { Core, Result } from './core.js';
import { VolleyError } from './error.js';
import { openJoin } from './join.js';
import { List } from './list.js';
import {
  CategoryCode, EVENT_TYPES, readEvent, readFields, readPlayer, readStatus, readValues, readWeapon,
  typeOfEvent, Words,
} from './structs.js';
import type {
  Admission, Bullets, ConnectOptions, Ending, Entities, Events, Fields, Game, Input, Player, Status,
  Weapon,
} from './types.js';

type EventType = keyof Events;
type Listener = (event: never) => void;

/** The client runs by itself if it is left for this long, as in a tab in the background. */
const LONGEST_GAP_SECONDS = 0.05;
/** After this long with no `update`, the player lets go of the controls. */
const ABSENCE_SECONDS = 1;
const TOKEN_RETRY_SECONDS = 0.5;
const TOKEN_TIMEOUT_SECONDS = 6;
/** Longer than the silence after which the core reconnects. */
const CHECK_AFTER_CLOSE_MS = 2000;
const MAX_WAITING_EVENTS = 4096;
const EVENTS = [...EVENT_TYPES.slice(1), 'state', 'ended'];
/** These only make effects, so they are not kept for a player who is away. */
const FLEETING = new Set<EventType>(['hit', 'death', 'beam', 'blast', 'shot', 'shotRefused']);

/** Resolves once the player is in the room, and otherwise rejects with a `VolleyError` or what `getToken` threw. */
export async function connect(options: ConnectOptions): Promise<Client> {
  const getToken = options?.getToken ?? (options?.server && openJoin(options.server, options));
  if (typeof getToken !== 'function') throw new VolleyError('connect needs `server` or `getToken`, a function');
  const client = new Client(await Core.create(), getToken, options);
  await client.start();
  return client;
}

export class Client {
  /** Replaced at each `level` event. */
  game!: Game;
  readonly status: Status = {
    state: 'connecting', ending: null, reason: '', isPaused: false, drainSeconds: -1, tick: 0,
    roundTrip: 0, loss: 0, bytesPerSecond: 0, corrections: 0, reconnections: 0,
    pool: { active: 0, parked: 0, hardCap: 0, softCap: 0, created: 0, refused: 0 },
  };
  /** The match's, once it is over. */
  result: unknown;
  /** What the game's rules have published. */
  readonly values = new Map<string, unknown>();

  readonly bullets: Bullets;
  readonly enemies: Entities;
  readonly pickups: Entities;
  /** From the game's `[entities]`: doors, crates, traps, turrets and the like. */
  readonly entities: Entities;
  /** Everyone in the room, in the order of their seats. The objects are filled anew by each update. */
  readonly players: Player[] = [];
  /** The local player, as predicted. */
  own: Player | undefined;
  readonly weapons: Weapon[] = [];

  readonly #core: Core;
  readonly #getToken: () => Promise<Admission>;
  readonly #clock: () => number;
  readonly #channels: Channels;
  readonly #lists: Record<'players' | 'weapons' | 'events', List>;
  readonly #listeners = new Map<EventType, Set<Listener>>();
  readonly #waitingEvents: [EventType, unknown][] = [];
  readonly #names: string[] = [];
  #frame = 0;
  #lastStep = -Infinity;
  #lastUpdate = -Infinity;
  #nextTokenAt = -Infinity;
  #timer: ReturnType<typeof setInterval> | undefined;
  #onFirstOutcome: (() => void) | undefined;

  /** @internal */
  constructor(core: Core, getToken: () => Promise<Admission>, options: ConnectOptions) {
    const { api, client } = (this.#core = core);
    this.#getToken = getToken;
    this.#clock = options.clock ?? (() => performance.now() / 1000);
    this.#channels = new Channels(core, options.WebSocket ?? Socket);

    const list = (words: number, get: typeof api.volley_get_players) =>
      new List(core, words, (items, size, capacity, count) => get(client, items, size, capacity, count));
    const frame = () => this.#frame;
    this.bullets = columnsOf(bulletsOf(core), BULLET, frame);
    this.enemies = columnsOf(itemsOf(list(Words.entity, api.volley_get_enemies)), ENTITY, frame);
    this.pickups = columnsOf(itemsOf(list(Words.entity, api.volley_get_pickups)), ENTITY, frame);
    this.entities = columnsOf(itemsOf(list(Words.entity, api.volley_get_entities)), ENTITY, frame);
    this.#lists = {
      players: list(Words.player, api.volley_get_players),
      weapons: list(Words.weapon, api.volley_get_weapons),
      events: list(Words.event, api.volley_get_events),
    };

    const { latency = 0, jitter = 0, loss = 0 } = options.impair ?? {};
    core.check(api.volley_impair(client, latency, jitter, loss));
    core.check(api.volley_watch_pool(client, options.watchPool ? 1 : 0));
  }

  /** The input applies until it is set again. */
  setInput(input: Input): void {
    const core = this.#core;
    const { floats } = core;
    const at = core.scratch >> 2;
    floats[at] = input.moveX ?? 0;
    floats[at + 1] = input.moveY ?? 0;
    floats[at + 2] = input.aim ?? 0;
    floats[at + 3] = input.aimDistance ?? 0;
    core.integers[at + 4] = input.buttons ?? 0;
    core.check(core.api.volley_set_input(core.client, core.scratch, 4 * Words.input));
  }

  /** Receives, predicts and sends, and then calls the listeners. Call it in every frame. */
  update(): void {
    this.#lastUpdate = this.#clock();
    this.#step();
    for (let next; (next = this.#waitingEvents.shift()); ) {
      for (const listener of this.#listeners.get(next[0]) ?? []) listener(next[1] as never);
    }
  }

  /** Listeners are called only by `update`, so none misses the first events. Returns what removes it. */
  on<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): () => void {
    if (!EVENTS.includes(type) || typeof listener !== 'function') {
      throw new VolleyError(`on takes a function, and one of: ${EVENTS.join(', ')}`);
    }
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** Sends to the game's rules, reliably. False unless it is playing, or if too many are waiting. */
  send(name: string, value: unknown = null): boolean {
    const core = this.#core;
    // Half of a surrogate pair is no text to the server, which would disconnect.
    const json = (JSON.stringify(value) ?? 'null')
      .replace(/\\(ud[89a-f]..|.)/g, (escape) => (escape.length > 2 ? '\ufffd' : escape));
    const result = core.api.volley_send(core.client, core.put(name)[0], core.put(json, 1)[0]);
    if (result === Result.wrongState || result === Result.notSent) return false;
    core.check(result);
    return true;
  }

  /** The replicated fields of an enemy, a pickup or an entity. One that is not in the frame has none. */
  fieldsOf(id: number): Fields {
    return readFields(this.#core, CategoryCode.entity, id);
  }

  fieldsOfPlayer(seat: number): Fields {
    return readFields(this.#core, CategoryCode.player, seat);
  }

  /** Has a spectator sent what the player in that seat sees, or with -1 the whole arena. */
  follow(seat: number): void {
    if (this.status.state !== 'ended') this.#core.check(this.#core.api.volley_follow(this.#core.client, seat));
  }

  /** Ends the session, and gives up the seat. */
  leave(): void {
    this.#giveUp('left', 'left the room');
  }

  /** @internal */
  async start(): Promise<void> {
    this.#useToken(await this.#getToken(), this.#core.api.volley_connect);
    // Timers are slowed in the background, but a socket's messages are not.
    this.#channels.onArrival = () => this.#keepAlive();
    this.#channels.onClose = ({ reason }) => {
      if (this.status.state !== 'connecting') {
        setTimeout(() => this.#keepAlive(), CHECK_AFTER_CLOSE_MS);
        return;
      }
      const why = reason ? `closed the connection: ${reason}` : 'does not answer, or does not allow this page';
      this.#giveUp(reason ? 'refused' : 'unreachable', `${this.#channels.url} ${why}`);
    };
    await new Promise<void>((resolve) => {
      this.#onFirstOutcome = resolve;
      this.#timer = setInterval(() => this.#keepAlive(), 1000 * LONGEST_GAP_SECONDS / 2);
      this.#step();
    });
    if (!this.game) throw new VolleyError(this.status.reason, this.status.ending ?? undefined);
  }

  #useToken(admission: Admission, give: (...numbers: number[]) => number): void {
    if (typeof admission?.token !== 'string') {
      const given = String(JSON.stringify(admission)).slice(0, 200);
      throw new VolleyError(`getToken must give { token, websocket }, and gave ${given}`, 'refused');
    }
    if (!/^wss?:\/\//.test(admission.websocket)) {
      throw new VolleyError('the token comes with no `websocket` address; a server with --web-port gives one', 'refused');
    }
    this.#channels.url = admission.websocket;
    this.#core.check(give(this.#core.client, ...this.#core.put(admission.token)));
  }

  async #renewToken(): Promise<void> {
    this.#nextTokenAt = this.#clock() + TOKEN_TIMEOUT_SECONDS;
    try {
      const admission = await this.#getToken();
      if (this.status.state !== 'ended') this.#useToken(admission, this.#core.api.volley_renew_token);
      this.#keepAlive();
    } catch (failure) {
      // Anything but a refusal is tried again, for as long as the server keeps the seat.
      const isFinal = failure instanceof VolleyError && failure.ending !== 'unreachable';
      if (isFinal && failure.ending && this.status.state === 'reconnecting') {
        this.#giveUp(failure.ending, failure.message);
      }
    }
    this.#nextTokenAt = this.#clock() + TOKEN_RETRY_SECONDS;
  }

  #keepAlive(): void {
    const now = this.#clock();
    if (this.status.state === 'playing' && now - this.#lastStep < LONGEST_GAP_SECONDS) return;
    if (now - this.#lastUpdate > ABSENCE_SECONDS) this.setInput({ aim: this.own?.angle });
    this.#step();
  }

  #step(): void {
    const core = this.#core;
    const { status } = this;
    const before = status.state;
    if (before === 'ended') return;
    this.#lastStep = this.#clock();
    core.check(core.api.volley_update(core.client, this.#lastStep));
    ++this.#frame;
    const wantsToken = readStatus(core, status);
    this.#takeEvents();
    this.#readPlayers();
    const failure = this.#channels.flush();
    if (status.state !== before) this.#noteState();
    if (failure) this.#giveUp('unreachable', failure.message);
    if (wantsToken && status.state === 'reconnecting' && this.#lastStep >= this.#nextTokenAt) void this.#renewToken();
  }

  #takeEvents(): void {
    const core = this.#core;
    const events = this.#lists.events.fill();
    const isAway = this.#lastStep - this.#lastUpdate > ABSENCE_SECONDS;
    for (let item = 0; item < events.count; ++item) {
      const type = typeOfEvent(core, events.wordOf(item));
      if (!type || (FLEETING.has(type) && (isAway || !this.#listeners.get(type)?.size))) continue;
      const event = readEvent(core, events.wordOf(item), type);
      if (type === 'level') this.game = event as Game;
      if (type === 'result') this.result = event;
      if (type === 'joined') {
        const { seat, name } = event as Events['joined'];
        this.#names[seat] = name;
      }
      if (type === 'level' || type === 'value') {
        this.values.clear();
        for (const [name, value] of readValues(core)) this.values.set(name, value);
      }
      this.#queue(type, event);
    }
  }

  #readPlayers(): void {
    const { players } = this;
    this.#lists.players.fillInto(players, readPlayer);
    this.#lists.weapons.fillInto(this.weapons, readWeapon);
    this.own = undefined;
    for (let at = 0; at < players.length; ++at) {
      players[at].name = this.#names[players[at].seat] ?? '';
      if (players[at].seat === this.game.ownSeat) this.own = players[at];
    }
  }

  #queue(type: EventType, event: unknown): void {
    if (this.#waitingEvents.push([type, event]) > MAX_WAITING_EVENTS) this.#waitingEvents.shift();
  }

  #giveUp(ending: Ending, reason: string): void {
    if (this.status.state === 'ended') return;
    this.#core.api.volley_leave(this.#core.client);
    this.#channels.flush();
    Object.assign(this.status, { state: 'ended', ending, reason });
    this.#noteState();
  }

  #noteState(): void {
    const { state, ending, reason } = this.status;
    this.#queue('state', state);
    this.#onFirstOutcome?.();
    if (state !== 'ended') return;
    this.#queue('ended', { ending, reason });
    clearInterval(this.#timer);
    this.#channels.closeAll();
  }
}
