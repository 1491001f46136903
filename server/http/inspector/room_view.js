// The chosen room: its sessions, its pools, and what their verdicts say to change.
import { chart } from './chart.js';
import { badge, byId, element, setText, typedName, update } from './dom.js';
import { brief, count, counted, rate, seatColour, timeShare } from './format.js';

/** @typedef {import('./api.js').Pool} Pool */
/** @typedef {import('./api.js').Session} Session */

// A chart that reached up to a cap this much higher would show a flat line.
const MAX_HEADROOM = 20;
const WORST_FIRST = ['leaking', 'capped', 'churning', 'cold'];

/** @param {Pool} pool */
const refusalsOf = (pool) => Object.values(pool.refused).reduce((sum, n) => sum + n, 0);

/** @param {Session} session */
const nameOf = (session) => (session.left ? `session ${session.id}` : session.name);

/** @param {import('./api.js').Room} room */
export function showRoom(room) {
  const sessions = [...(room.sessions ?? [])].sort((a, b) => a.seat - b.seat || a.id - b.id);
  const ownPools = Object.entries(room.pools).filter(([, pool]) => pool.history);
  const used = ownPools.filter(([, pool]) => pool.taken + refusalsOf(pool) > 0);
  const unused = ownPools.filter((named) => !used.includes(named)).map(([name]) => name);

  setText('room-name', room.name);
  setText(
    'room-about',
    `${room.game} · ${room.players} of ${room.max_players} players · worker ${room.worker}`,
  );
  showTime(room.time);
  update(byId('sessions'), sessions.map(sessionRow));
  update(
    byId('room-pools'),
    used.map(([name, pool]) => poolRow([typedName(name)], pool, '')),
  );
  setText('unused-pools', unused.length > 0 ? `Not used yet: ${unused.join(', ')}` : '');
  showAdvice([
    ...sessions.map((one) => ({ name: nameOf(one), pool: one.pool })),
    ...used.map(([name, pool]) => ({ name, pool })),
  ]);
}

/** @param {import('./api.js').RoomTime} time */
function showTime(time) {
  const whole = timeShare(time.microseconds_per_second);
  const scripts = timeShare(time.script_microseconds_per_second);
  const slowed = `Slowed to ${counted(time.ticks_per_second, 'tick')} a second. `;
  const shares = `It takes ${whole} of its worker’s time, and its scripts alone ${scripts}.`;
  setText('room-time', (time.slowed ? slowed : '') + shares);
  byId('room-time').classList.toggle('slowed', time.slowed);
}

/** @param {Session} session */
function sessionRow(session) {
  const { link, left } = session;
  const dot = element('span', 'seat');
  dot.style.background = seatColour(session.seat);
  const transport = link.transport === 'udp' ? 'UDP' : 'WebSocket';
  const absence = left ? 'has left' : 'reconnecting';
  return poolRow(
    [dot, typedName(nameOf(session))],
    session.pool,
    link.connected ? `${rate(link.bytes_per_second)} · ${link.round_trip_ms} ms · ${transport}` : absence,
  );
}

/**
 * @param {Node[]} who
 * @param {Pool} pool
 * @param {string} link
 */
function poolRow(who, pool, link) {
  const { active, parked, created, taken, reused, history = { active: [], refused: [] } } = pool;
  const caps = [...new Set([pool.hard_cap ?? 0, pool.soft_cap ?? 0])].filter((cap) => cap > 0);
  const capsText = caps.length > 0 ? caps.map(brief).join(' / ') : 'none';
  const peak = Math.max(5, ...history.active);
  const drawn = caps.filter((cap) => cap <= MAX_HEADROOM * peak);
  const occupancy = chart(
    `Active slots. Caps: ${capsText}. Marks below are seconds with refusals.`,
    history.active,
    // A pool far below its cap must not look full.
    { leastTop: drawn.length > 0 ? 1 : 2 * peak, caps: drawn, refusals: history.refused },
  );
  const refused = element('td', 'number', count(refusalsOf(pool)));
  refused.title = Object.entries(pool.refused).map(([why, n]) => `${why}: ${n}`).join('\n');
  return element(
    'tr',
    '',
    element('td', '', ...who),
    element('td', '', `${count(active)} active · ${count(parked)} parked · ${count(created)} created`),
    element('td', '', element('div', 'occupancy', occupancy, element('span', 'faint', capsText))),
    element('td', 'number', taken > 0 ? `${Math.floor((100 * reused) / taken)}%` : ''),
    refused,
    element('td', '', badge(pool.verdict, pool.advice)),
    element('td', 'number faint', link),
  );
}

/** @param {{name: string, pool: Pool}[]} pools */
function showAdvice(pools) {
  /** @type {Map<string, {name: string, pool: Pool}[]>} */
  const byAdvice = new Map();
  const troubled = WORST_FIRST.flatMap((kind) => pools.filter(({ pool }) => pool.verdict === kind));
  for (const one of troubled) {
    byAdvice.set(one.pool.advice, [...(byAdvice.get(one.pool.advice) ?? []), one]);
  }
  const items = [...byAdvice].map(([advice, group]) => {
    const { verdict, setting } = group[0].pool;
    const [before, after] = advice.split(setting ?? '');
    const names = group.flatMap(({ name }) => [', ', element('bdi', '', name)]).slice(1);
    return element(
      'li',
      '',
      badge(verdict),
      element('span', '', before, element('code', '', setting ?? ''), after),
      element('span', 'faint', `${counted(group.length, 'pool')}: `, ...names),
    );
  });
  update(byId('advice'), items);
  byId('no-advice').hidden = items.length > 0;
}
