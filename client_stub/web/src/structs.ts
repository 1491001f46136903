// Reads volley.h's structs. `at` is the index of a struct's first word.
import type { Core } from './core.js';
import { VolleyError } from './error.js';
import { List } from './list.js';
import type {
  Category, Ending, Events, Fields, Game, Hit, Kind, Player, Shot, State, Status, Wall, Weapon,
} from './types.js';

/** The sizes of the structs, in words. */
export const Words = {
  input: 5, status: 20, game: 13, wall: 4, kind: 10, entity: 12, player: 13, weapon: 6,
  field: 6, value: 2, event: 19, datagram: 3,
} as const;

/** As volley_category. */
export const CategoryCode = {
  player: 1, enemy: 2, pickup: 3, bullet: 4, weapon: 5, entity: 6, class: 7, button: 8,
} as const;

const CATEGORIES: Record<number, Category> = { 1: 'player', 2: 'enemy', 3: 'pickup', 6: 'entity' };
const STATES: State[] = ['connecting', 'connecting', 'playing', 'reconnecting', 'ended'];
const ENDINGS: (Ending | null)[] = [
  null, 'left', 'matchOver', 'unreachable', 'refused', 'roomFull', 'serverFull', 'wrongVersion', 'lost',
  'replaced', 'kicked', 'closed', 'malformed',
];
const REFUSALS: Shot['refusal'][] = [null, 'cap', 'cooldown', 'dead', 'disconnected', 'rules'];
export const EVENT_TYPES = [
  undefined, 'level', 'joined', 'left', 'hit', 'death', 'beam', 'blast', 'shot', 'shotRefused',
  'message', 'value', 'result',
] as const;

export type CoreEvent = NonNullable<(typeof EVENT_TYPES)[number]>;

/** Null for what is not JSON, which only a faulty server sends. */
function jsonAt(core: Core, word: number): unknown {
  try {
    return JSON.parse(core.textAt(word));
  } catch {
    return null;
  }
}

/** Returns whether the core wants a token. */
export function readStatus(core: Core, status: Status): boolean {
  core.check(core.api.volley_get_status(core.client, core.scratch, 4 * Words.status));
  const { integers, floats } = core;
  const at = core.scratch >> 2;
  status.state = STATES[integers[at]];
  status.ending = ENDINGS[integers[at + 1]];
  if (status.ending) status.reason = core.textAt(at + 2);
  status.isPaused = integers[at + 5] !== 0;
  status.drainSeconds = integers[at + 6];
  status.tick = integers[at + 7] >>> 0;
  status.roundTrip = floats[at + 8];
  status.loss = floats[at + 9];
  status.bytesPerSecond = floats[at + 10];
  status.corrections = integers[at + 11];
  status.reconnections = integers[at + 12];
  const { pool } = status;
  pool.active = integers[at + 14];
  pool.parked = integers[at + 15];
  pool.hardCap = integers[at + 16];
  pool.softCap = integers[at + 17];
  pool.created = integers[at + 18];
  pool.refused = integers[at + 19];
  return integers[at + 4] !== 0;
}

function readKind(core: Core, at: number): Kind {
  const { integers, floats } = core;
  return {
    name: core.textAt(at), radius: floats[at + 1], lifetime: floats[at + 2], health: integers[at + 3],
    bullet: integers[at + 4], data: (jsonAt(core, at + 5) ?? {}) as Kind['data'],
    width: floats[at + 6], height: floats[at + 7], magazine: integers[at + 8], button: integers[at + 9],
  };
}

function readWall({ floats }: Core, at: number): Wall {
  return { x: floats[at], y: floats[at + 1], width: floats[at + 2], height: floats[at + 3] };
}

export function readGame(core: Core): Game {
  const { api, client } = core;
  const walls = (get: typeof api.volley_get_walls) =>
    List.once(core, Words.wall, get.bind(null, client), (at) => readWall(core, at));
  const kinds = (category: number) =>
    List.once(core, Words.kind, api.volley_get_kinds.bind(null, client, category),
      (at) => readKind(core, at));

  core.check(api.volley_get_game(client, core.scratch, 4 * Words.game));
  const { integers, floats } = core;
  const at = core.scratch >> 2;
  return {
    name: core.textAt(at), level: core.textAt(at + 1), room: core.textAt(at + 2),
    ownSeat: integers[at + 3], seats: integers[at + 4], tickRate: integers[at + 5],
    width: floats[at + 8], height: floats[at + 9], viewWidth: floats[at + 10], viewHeight: floats[at + 11],
    isSpectator: integers[at + 12] !== 0,
    // These come last, since they overwrite the scratch.
    walls: walls(api.volley_get_walls), lowWalls: walls(api.volley_get_low_walls),
    teams: kinds(CategoryCode.player), enemies: kinds(CategoryCode.enemy),
    pickups: kinds(CategoryCode.pickup), bullets: kinds(CategoryCode.bullet),
    weapons: kinds(CategoryCode.weapon), entities: kinds(CategoryCode.entity),
    classes: kinds(CategoryCode.class), buttons: kinds(CategoryCode.button),
  };
}

export function readValues(core: Core): [string, unknown][] {
  return List.once(core, Words.value, core.api.volley_get_values.bind(null, core.client),
    (at) => [core.textAt(at), jsonAt(core, at + 1)]);
}

export function readFields(core: Core, category: number, id: number): Fields {
  if (!Number.isInteger(id)) throw new VolleyError('give an id or a seat, which is a whole number');
  const get = core.api.volley_get_fields.bind(null, core.client, category, id);
  return Object.fromEntries(List.once(core, Words.field, get, (at) => {
    const number = new Float64Array(core.bytes.buffer, 4 * (at + 2), 1)[0];
    return [core.textAt(at), [number !== 0, number][core.integers[at + 4]] ?? core.textAt(at + 1)];
  }));
}

/** All but the name. */
export function readPlayer({ integers, floats }: Core, at: number, player: Player): void {
  player.x = floats[at];
  player.y = floats[at + 1];
  player.angle = floats[at + 2];
  player.radius = floats[at + 3];
  player.seat = integers[at + 5];
  player.team = integers[at + 6];
  player.health = integers[at + 7];
  player.kills = integers[at + 8];
  player.deaths = integers[at + 9];
  player.flags = integers[at + 10];
  player.playerClass = integers[at + 11];
  player.fullHealth = integers[at + 12];
}

export function readWeapon({ integers, floats }: Core, at: number, weapon: Weapon): void {
  weapon.kind = integers[at];
  weapon.isSelected = integers[at + 1] !== 0;
  weapon.ammo = integers[at + 2];
  weapon.reserve = integers[at + 3];
  weapon.reload = floats[at + 4];
  weapon.charge = floats[at + 5];
}

export function typeOfEvent(core: Core, at: number): CoreEvent | undefined {
  return EVENT_TYPES[core.integers[at + 2]];
}

function readHit({ integers, floats }: Core, at: number): Hit {
  const attacker = CATEGORIES[integers[at + 16]];
  return {
    category: CATEGORIES[integers[at + 3]], kind: integers[at + 4], id: integers[at + 5] >>> 0,
    seat: integers[at + 6], amount: integers[at + 8], x: floats[at + 10], y: floats[at + 11],
    bullet: integers[at + 18],
    by: attacker
      ? { category: attacker, seat: integers[at + 7], id: integers[at + 15] >>> 0, kind: integers[at + 17] }
      : null,
  };
}

export function readEvent(core: Core, at: number, type: CoreEvent): Events[CoreEvent] {
  const { integers, floats } = core;
  const place = { kind: integers[at + 4], x: floats[at + 10], y: floats[at + 11] };
  switch (type) {
    case 'level': return readGame(core);
    case 'joined': return { seat: integers[at + 6], name: core.textAt(at) };
    case 'left': return { seat: integers[at + 6] };
    case 'hit':
    case 'death': return readHit(core, at);
    case 'beam': return { ...place, toX: floats[at + 12], toY: floats[at + 13] };
    case 'blast': return { ...place, radius: floats[at + 14] };
    case 'shot':
    case 'shotRefused': return { ...place, id: integers[at + 5] >>> 0, refusal: REFUSALS[integers[at + 9]] };
    case 'message':
    case 'value': return { name: core.textAt(at), value: jsonAt(core, at + 1) };
    case 'result': return jsonAt(core, at + 1);
  }
}
