// The parts of the page that are about the whole server: its tiles, its rooms and its workers.
import { chart } from './chart.js';
import { badge, byId, element, setText, typedName, update, updateByKey } from './dom.js';
import { count, counted, duration, rate, timeShare } from './format.js';
import { addressOf } from './view.js';

/** @typedef {import('./api.js').Stats} Stats */

const MAX_LISTED_ROOMS = 200;
const withBots = (/** @type {number} */ bots) => (bots > 0 ? `, with ${counted(bots, 'bot')}` : '');
const collator = new Intl.Collator('en', { numeric: true });

/** @param {string} state */
export function showState(state) {
  byId('state').dataset.state = state;
  setText('state', state);
  document.body.classList.toggle('stale', state === 'unreachable');
  byId('unreachable').hidden = state !== 'unreachable';
}

/** @param {Stats} stats */
export function showServer(stats) {
  showState(stats.state.replaceAll('_', ' '));
  setText('about', `${stats.game.name} · ${stats.game.tick_rate} ticks a second · ${stats.version}`);
  update(byId('tiles'), tiles(stats));
  update(byId('workers'), stats.workers.map(workerEntry));
  update(byId('failures'), [...stats.failures].reverse().map((failure) => failureEntry(failure, stats)));
}

/**
 * @param {import('./api.js').Failure} failure
 * @param {Stats} stats
 */
function failureEntry({ kind, game, room = '', message, seconds_ago: seconds = 0 }, { rooms }) {
  const isPaused = rooms.some((one) => one.name === room && one.paused_by_failure);
  const ago = seconds < 120 ? counted(seconds, 'second') : counted(Math.floor(seconds / 60), 'minute');
  const title = kind === 'reload'
    ? ['The game ', typedName(game), ' was not reloaded, and the old one goes on']
    : [`A script’s failure ${isPaused ? 'paused' : 'ended'} the room `, typedName(room), ` ${ago} ago`];
  return element('div', 'card', element('h2', '', badge('failed'), ' ', ...title), element('pre', '', message));
}

/** @param {Stats} stats */
function tiles({ history, workers, rooms, players, bots, game }) {
  /** @type {(title: string, values: number[], text: (n: number) => string, note: string) => Node} */
  const tile = (title, values, text, note) =>
    element(
      'div',
      'card',
      element('span', 'faint', title),
      element('strong', '', text(values.at(-1) ?? 0)),
      element('span', 'faint', note),
      chart(`${title}, over the last minute`, values),
    );
  const p99 = Math.max(...workers.map((worker) => worker.tick_microseconds.p99));
  const period = Math.round(1e6 / game.tick_rate);
  return [
    tile('Players', history.players, () => count(players),
      `in ${counted(rooms.length, 'room')}${withBots(bots)}`),
    tile(
      'Tick time',
      history.mean_tick_microseconds,
      duration,
      `p99 ${duration(p99)} of ${duration(period)}`,
    ),
    tile('Bytes per client', history.bytes_per_client, rate, 'snapshot payload'),
    tile('Refusals', history.refused_takes, (n) => `${count(n)}/s`, 'takes stopped by a cap'),
  ];
}

/** @param {import('./api.js').Worker} worker */
function workerEntry({ address, overloaded, rooms, players, tick_microseconds: { p99 } }) {
  return element(
    'div',
    'entry',
    element('span', 'name', address),
    badge(overloaded ? 'overloaded' : 'on time'),
    element(
      'span',
      'faint',
      `${counted(rooms, 'room')} · ${counted(players, 'player')} · p99 ${duration(p99)}`,
    ),
  );
}

/** @param {import('./api.js').Room} room */
function stateOf(room) {
  if (room.paused_by_failure) return 'failed';
  return room.time.slowed ? 'slowed' : room.verdict;
}

/** @param {Stats} stats */
export const sortedRooms = (stats) =>
  [...stats.rooms].sort((a, b) => collator.compare(a.name, b.name));

/**
 * @param {Stats} stats
 * @param {string | null} chosen
 * @param {string} filter
 */
export function showRoomList(stats, chosen, filter) {
  const words = filter.toLowerCase().split(/\s+/);
  const rooms = sortedRooms(stats).filter((room) => {
    const about = `${room.name} ${room.game} ${room.verdict} ${stateOf(room)}`.toLowerCase();
    return words.every((word) => about.includes(word));
  });
  const entries = rooms.slice(0, MAX_LISTED_ROOMS).map((room) => {
    const bullets = counted(room.bullets, 'bullet');
    const seats = `${room.players}/${room.max_players}${withBots(room.bots)}`;
    const time = `${timeShare(room.time.microseconds_per_second)}\u00a0time`;
    const entry = element(
      'a',
      'entry',
      typedName(room.name),
      badge(stateOf(room)),
      element('span', 'faint', `${room.game} · ${seats} · ${bullets} · ${time}`),
    );
    entry.setAttribute('href', addressOf(room.name, filter));
    entry.dataset.key = room.name;
    entry.setAttribute('aria-current', String(room.name === chosen));
    return entry;
  });
  updateByKey(byId('rooms'), entries);
  setText('room-count', count(stats.rooms.length));
  const more = rooms.length - entries.length;
  const none = rooms.length === 0 && filter ? `No room matches “${filter}”` : '';
  setText('more-rooms', more > 0 ? `and ${count(more)} more; filter to find them` : none);
}
