// Lengths are world units, with x to the right and y downward. Angles are radians from +x towards +y,
// and times are seconds. A seat is a player's place in the room, or -1 for nobody.

/** An answer of `POST /v1/join`. */
export interface Admission {
  token: string;
  /** The `ws://` or `wss://` address of the server's web port. */
  websocket: string;
}

/** Give `server` or `getToken`. */
export interface ConnectOptions {
  /** The web port of a server whose joining is open, such as `http://127.0.0.1:8777`. */
  server?: string | URL;
  /** Without it, the server chooses. */
  room?: string;
  name?: string;
  /** A private id that regains a seat. Without it, a random one. */
  player?: string;
  /** To watch `room`, and not to play. With `getToken`, the token decides. */
  spectator?: boolean;
  /** Asks your backend. It is called again to reconnect, for the same room and player. */
  getToken?: () => Promise<Admission>;
  /** Whether `status.pool` is kept up to date, which costs a little bandwidth. */
  watchPool?: boolean;
  /** Simulates a bad network. `latency` adds to the round trip, and `loss` is from 0 to 1. */
  impair?: { latency?: number; jitter?: number; loss?: number };
  /** In place of the environment's, such as for tests. */
  WebSocket?: typeof WebSocket;
  /** In place of `performance.now`, in seconds. It must never go back. */
  clock?: () => number;
}

/** A game may have five more, which `game.buttons` names. */
export const Button = { fire: 1, altFire: 2, dash: 4 } as const;

/** What is left out is 0. */
export interface Input {
  /** A length of 1 or more is full speed. */
  moveX?: number;
  moveY?: number;
  aim?: number;
  /** Where a lob should land. 0 is as far as it goes. */
  aimDistance?: number;
  /** `Button` bits. A press shorter than a tick still counts. */
  buttons?: number;
}

export type State = 'connecting' | 'playing' | 'reconnecting' | 'ended';

export type Ending =
  | 'left' | 'matchOver' | 'unreachable' | 'refused' | 'roomFull' | 'serverFull' | 'wrongVersion'
  | 'lost' | 'replaced' | 'kicked' | 'closed' | 'malformed';

export interface Status {
  state: State;
  ending: Ending | null;
  /** Describes the ending. After a kick, it may be the rules' words. */
  reason: string;
  isPaused: boolean;
  /** The server's advance notice of closing the room, or -1. */
  drainSeconds: number;
  /** The newest from the server. */
  tick: number;
  roundTrip: number;
  /** From 0 to 1. */
  loss: number;
  bytesPerSecond: number;
  /** How often the server has moved the predicted player. */
  corrections: number;
  reconnections: number;
  /** The player's bullet pool on the server. All 0 without `watchPool`. */
  pool: Record<'active' | 'parked' | 'hardCap' | 'softCap' | 'created' | 'refused', number>;
}

export interface Kind {
  name: string;
  radius: number;
  /** Of a bullet. */
  lifetime: number;
  /** When full. 0 if it cannot be hit. */
  health: number;
  /** Of a box. 0 for a circle. */
  width: number;
  height: number;
  /** The kind that a weapon fires. */
  bullet: number;
  /** Of a weapon. 0 if it needs no ammunition. */
  magazine: number;
  /** The bit that fires a weapon, or a button's own. */
  button: number;
  /** The game's constant data for clients. */
  data: Record<string, unknown>;
}

export interface Wall { x: number; y: number; width: number; height: number }

/** A thing's `kind` is an index into the list for its category. */
export interface Game {
  name: string;
  level: string;
  room: string;
  /** A spectator's is one that no player has. */
  ownSeat: number;
  isSpectator: boolean;
  seats: number;
  tickRate: number;
  width: number;
  height: number;
  /** The area around the player that the server reports on. 0 if unlimited. */
  viewWidth: number;
  viewHeight: number;
  walls: Wall[];
  /** These stop bodies, but not bullets. */
  lowWalls: Wall[];
  teams: Kind[];
  enemies: Kind[];
  pickups: Kind[];
  bullets: Kind[];
  weapons: Kind[];
  entities: Kind[];
  classes: Kind[];
  buttons: Kind[];
}

export const Flag = {
  own: 1,
  /** It can hurt the local player. */
  hostile: 2,
  /** A bullet that the server has yet to send. Its id will change. */
  predicted: 4,
  /** A player without it has no position. */
  inView: 8,
  invulnerable: 16,
  dashing: 32,
  blocksBodies: 64,
  blocksBullets: 128,
  sensor: 256,
  /** A player that the game's rules have added. */
  bot: 512,
} as const;

export const Movement = {
  straight: 0, accelerate: 1, wave: 2, lob: 3, steered: 4, orbit: 5, cone: 6, curve: 7,
} as const;

/** Columns, of which the first `count` items hold until the next update. Take them anew after it. */
export interface Things {
  readonly count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly angle: Float32Array;
  readonly radius: Float32Array;
  readonly id: Uint32Array;
  readonly kind: Int32Array;
  /** Of its owner. */
  readonly seat: Int32Array;
  /** `Flag` bits. */
  readonly flags: Int32Array;
}

/** In no order: a bullet's index can change from frame to frame, and its `id` does not. */
export interface Bullets extends Things {
  readonly speed: Float32Array;
  /** Of a lob, above its position. */
  readonly height: Float32Array;
  /** An orbit's sword goes this far back against its angle, and a cone this far ahead. */
  readonly length: Float32Array;
  /** The width of a cone. */
  readonly arc: Float32Array;
  readonly age: Float32Array;
  readonly phase: Int32Array;
  /** A `Movement`. */
  readonly movement: Int32Array;
}

export interface Entities extends Things {
  readonly health: Int32Array;
  /** Of a box, which is upright and has the position at its centre. */
  readonly width: Float32Array;
  readonly height: Float32Array;
  /** -1 unless it is on one of the players' teams. */
  readonly team: Int32Array;
}

export interface Player {
  x: number;
  y: number;
  angle: number;
  radius: number;
  name: string;
  seat: number;
  team: number;
  /** 0 while dead. */
  health: number;
  fullHealth: number;
  kills: number;
  deaths: number;
  flags: number;
  playerClass: number;
}

/** One that the local player holds, as predicted. */
export interface Weapon {
  kind: number;
  isSelected: boolean;
  ammo: number;
  /** The shots that reloading draws on, or -1 if they never run out. */
  reserve: number;
  /** How much of a reload is still to do, from 1 down to 0. */
  reload: number;
  /** From 0 up to 1. */
  charge: number;
}

/** A thing's replicated fields. A choice is its text. */
export type Fields = Record<string, boolean | number | string>;

export type Category = 'player' | 'enemy' | 'pickup' | 'entity';

export interface Hit {
  category: Category;
  /** Of a player. The others have an `id` and a `kind`. */
  seat: number;
  id: number;
  kind: number;
  x: number;
  y: number;
  amount: number;
  /** The kind that hit, or -1 for a touch or a script's damage. */
  bullet: number;
  /** Null if nobody did it. `seat` gets the credit, also for what their turret does. */
  by: { category: Category; seat: number; id: number; kind: number } | null;
}

/** One of the local player's. `kind` is a weapon's. */
export interface Shot {
  id: number;
  kind: number;
  x: number;
  y: number;
  refusal: 'cap' | 'cooldown' | 'dead' | 'disconnected' | 'rules' | null;
}

export interface Events {
  /** First of all, and after a new level or a reconnection. All earlier ids are void. */
  level: Game;
  /** After `level`, for everyone who is there. */
  joined: { seat: number; name: string };
  left: { seat: number };
  hit: Hit;
  /** What is taken, expires or is removed dies too, by nobody. */
  death: Hit;
  beam: { kind: number; x: number; y: number; toX: number; toY: number };
  blast: { kind: number; x: number; y: number; radius: number };
  /** As it is predicted. */
  shot: Shot;
  shotRefused: Shot;
  message: { name: string; value: unknown };
  /** Null removes it. */
  value: { name: string; value: unknown };
  /** The match is over. */
  result: unknown;
  state: State;
  ended: { ending: Ending; reason: string };
}
