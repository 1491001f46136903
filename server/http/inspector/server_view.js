// The parts of the page that are about the whole server: its tiles, its rooms and its workers.
import { chart } from './chart.js';
import { badge, byId, element, setText, typedName, update } from './dom.js';
import { count, counted, duration, rate, timeShare } from './format.js';

/** @typedef {import('./api.js').Stats} Stats */

const MAX_LISTED_ROOMS = 200;
const collator = new Intl.Collator('en', { numeric: true });

/** @param {string} state */
export function showState(state) {
  byId('state').dataset.state = state;
  setText('state', state);
  document.body.classList.toggle('stale', state === 'unreachable');
}

/** @param {Stats} stats */
export function showServer(stats) {
  showState(stats.state.replaceAll('_', ' '));
  setText('about', `${stats.game.name} · ${stats.game.tick_rate} ticks a second · ${stats.version}`);
  update(byId('tiles'), tiles(stats));
  update(byId('workers'), stats.workers.map(workerEntry));
}

/** @param {Stats} stats */
function tiles({ history, workers, rooms, players, game }) {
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
    tile('Players', history.players, () => count(players), `in ${counted(rooms.length, 'room')}`),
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
const stateOf = (room) => (room.time.slowed ? 'slowed' : room.verdict);

/** @param {Stats} stats */
export const sortedRooms = (stats) =>
  [...stats.rooms].sort((a, b) => collator.compare(a.name, b.name));

/**
 * @param {Stats} stats
 * @param {string} chosen
 * @param {string} filter
 */
export function showRoomList(stats, chosen, filter) {
  const rooms = sortedRooms(stats).filter((room) =>
    `${room.name} ${room.verdict} ${stateOf(room)}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const entries = rooms.slice(0, MAX_LISTED_ROOMS).map((room) => {
    const bullets = counted(room.pools.player_bullets.active, 'bullet');
    const seats = `${room.players}/${room.max_players}`;
    const time = `${timeShare(room.time.microseconds_per_second)}\u00a0time`;
    const entry = element(
      'a',
      'entry',
      typedName(room.name),
      badge(stateOf(room)),
      element('span', 'faint', `${room.game} · ${seats} · ${bullets} · ${time}`),
    );
    entry.setAttribute('href', `#${new URLSearchParams({ room: room.name })}`);
    entry.setAttribute('aria-current', String(room.name === chosen));
    return entry;
  });
  update(byId('rooms'), entries);
  setText('room-count', count(stats.rooms.length));
  const more = rooms.length - entries.length;
  setText('more-rooms', more > 0 ? `and ${count(more)} more; filter to find them` : '');
}
