// The shapes of what the page reads from the server. openapi.yaml has them in full.

/**
 * @typedef {object} Pool
 * @property {number} active
 * @property {number} parked
 * @property {number} created
 * @property {number} taken
 * @property {number} reused
 * @property {Record<string, number>} refused
 * @property {string} verdict
 * @property {string} advice
 * @property {Record<string, number | boolean>} changes
 * @property {{created: number, taken: number, reused: number, refused: number}} [earlier]
 * @property {number} [hard_cap]
 * @property {number} [soft_cap]
 * @property {{active: number[], refused: number[]}} [history]
 *
 * @typedef {object} Session
 * @property {number} id
 * @property {string} name
 * @property {number} seat
 * @property {boolean} left
 * @property {boolean} bot
 * @property {Pool} pool
 * @property {{connected: boolean, transport: string, round_trip_ms: number,
 *   bytes_per_second: number}} link
 *
 * @typedef {object} RoomTime
 * @property {number} microseconds_per_second
 * @property {number} script_microseconds_per_second
 * @property {number} ticks_per_second
 * @property {boolean} slowed
 *
 * @typedef {object} Room
 * @property {string} name
 * @property {string} game
 * @property {number} worker
 * @property {number} players
 * @property {number} bots
 * @property {number} max_players
 * @property {number} bullets
 * @property {boolean} paused_by_failure
 * @property {RoomTime} time
 * @property {string} verdict
 * @property {Record<string, Pool>} pools
 * @property {Session[]} [sessions]
 *
 * @typedef {object} Worker
 * @property {string} address
 * @property {number} rooms
 * @property {number} players
 * @property {boolean} overloaded
 * @property {{p50: number, p99: number}} tick_microseconds
 *
 * @typedef {object} Failure
 * @property {"reload" | "script"} kind
 * @property {string} game
 * @property {string} [room]
 * @property {string} message
 * @property {number} [seconds_ago]
 *
 * @typedef {object} Stats
 * @property {string} version
 * @property {string} state
 * @property {{name: string, tick_rate: number}} game
 * @property {number} players
 * @property {number} bots
 * @property {Failure[]} failures
 * @property {Worker[]} workers
 * @property {Record<string, number[]>} history
 * @property {Room[]} rooms
 *
 * @typedef {object} Picture
 * @property {number} tick
 * @property {number} width
 * @property {number} height
 * @property {number} bullet_count
 * @property {number[][]} walls left, top, right, bottom
 * @property {number[][]} players x, y, radius, seat, aim in degrees; and so are those below
 * @property {number[][]} enemies
 * @property {number[][]} pickups
 * @property {number[][]} entities
 * @property {number[][]} low_walls
 * @property {number[][]} blockers
 * @property {number[][]} bullets
 */

const PATIENCE_MS = 5000;

/**
 * The path is relative, so that the page also works behind a proxy's prefix.
 * @param {string} path
 * @param {Record<string, string>} query
 */
async function read(path, query) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { signal });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response.json();
}

/** @type {(focus: string) => Promise<Stats>} */
export const readStats = (focus) => read('v1/stats', { focus });

/** @type {(room: string) => Promise<Picture>} */
export const readPicture = (room) => read('v1/picture', { room });
