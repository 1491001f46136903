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
  const bots = room.bots > 0 ? ` and ${counted(room.bots, 'bot')}` : '';
  setText(
    'room-about',
    `${room.game} · ${room.players} of ${room.max_players} players${bots} · worker ${room.worker}`,
  );
  showTime(room.time);
  update(byId('sessions'), sessions.map(sessionRow));
  update(
    byId('room-pools'),
    used.map(([name, pool]) => poolRow([typedName(name)], pool, '')),
  );
  setText('unused-pools', unused.length > 0 ? `Not used yet: ${unused.join(', ')}` : '');
  byId('earlier').hidden = ![...sessions.map((one) => one.pool), ...used.map(([, pool]) => pool)]
    .some((pool) => pool.earlier);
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
  const absence = (left && 'has left') || (session.bot ? 'a bot in the server' : 'reconnecting');
  return poolRow(
    [dot, typedName(nameOf(session))],
    session.pool,
    link.connected ? `${rate(link.bytes_per_second)} · ${link.round_trip_ms}\u00a0ms · ${transport}` : absence,
  );
}

/**
 * A narrow screen has no heads to its columns, and shows `label` in the cell.
 * @param {string} className
 * @param {string} label
 * @param {...(Node | string)} children
 */
function cell(className, label, ...children) {
  const made = element('td', className, ...children);
  made.dataset.label = label;
  return made;
}

/** @type {(total: number, earlier: number) => (Node | string)[]} */
const sinceEarlier = (total, earlier) =>
  [count(total - earlier), ...(earlier > 0 ? [element('span', 'faint', ` +${count(earlier)}\u00a0earlier`)] : [])];

/** @param {Pool} pool */
function occupancyOf({ hard_cap: hard = 0, soft_cap: soft = 0, history = { active: [], refused: [] } }) {
  const caps = [...new Set([hard, soft])].filter((cap) => cap > 0);
  const words = ['no cap', `cap ${brief(soft)}`, `hard cap ${brief(hard)} · soft cap ${brief(soft)}`][caps.length];
  const peak = Math.max(5, ...history.active);
  const drawn = caps.filter((cap) => cap <= MAX_HEADROOM * peak);
  const occupancy = chart(
    `Active slots, with ${words}. Marks below are seconds with refusals.`,
    history.active,
    // A pool far below its cap must not look full.
    { leastTop: drawn.length > 0 ? 1 : 2 * peak, caps: drawn, refusals: history.refused },
  );
  return element('div', 'occupancy', occupancy, element('span', 'faint', words));
}

/**
 * @param {Node[]} who
 * @param {Pool} pool
 * @param {string} link
 */
function poolRow(who, pool, link) {
  const { active, parked, created, earlier = { created: 0, taken: 0, reused: 0, refused: 0 } } = pool;
  const taken = pool.taken - earlier.taken;
  const refused = cell('number', 'refused', ...sinceEarlier(refusalsOf(pool), earlier.refused));
  refused.title = Object.entries(pool.refused).map(([why, n]) => `${why}: ${n}`).join('\n');
  return element(
    'tr',
    '',
    cell('who', '', ...who),
    cell('verdict', '', badge(pool.verdict, pool.advice)),
    cell('wide', '', `${count(active)}\u00a0active · ${count(parked)}\u00a0parked`),
    cell('wide', '', occupancyOf(pool)),
    cell('number', 'created', ...sinceEarlier(created, earlier.created)),
    cell('number', 'reused', taken > 0 ? `${Math.floor((100 * (pool.reused - earlier.reused)) / taken)}%` : '–'),
    refused,
    cell('number faint wide', '', link),
  );
}

/** @param {Pool} pool */
function adviceOf({ advice, changes }) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let rest = advice;
  for (const key of Object.keys(changes).sort((a, b) => advice.indexOf(`${a} to`) - advice.indexOf(`${b} to`))) {
    const at = rest.indexOf(`${key} to`);
    if (at < 0) continue;
    parts.push(rest.slice(0, at), element('code', '', key));
    rest = rest.slice(at + key.length);
  }
  return element('span', '', ...parts, rest);
}

/** @param {{name: string, pool: Pool}[]} pools */
function showAdvice(pools) {
  /** @type {Map<string, {name: string, pool: Pool}[]>} */
  const byAdvice = new Map();
  const troubled = WORST_FIRST.flatMap((kind) => pools.filter(({ pool }) => pool.verdict === kind));
  for (const one of troubled) {
    byAdvice.set(one.pool.advice, [...(byAdvice.get(one.pool.advice) ?? []), one]);
  }
  const items = [...byAdvice.values()].map((group) => {
    const names = group.flatMap(({ name }) => [', ', element('bdi', '', name)]).slice(1);
    return element(
      'li',
      '',
      badge(group[0].pool.verdict),
      adviceOf(group[0].pool),
      element('span', 'faint', `${counted(group.length, 'pool')}: `, ...names),
    );
  });
  update(byId('advice'), items);
  byId('no-advice').hidden = items.length > 0;
}
