// The inspector: polls the server, and hands what it reads to the views.
import { readPicture, readStats } from './api.js';
import { byId, setText } from './dom.js';
import { count, counted } from './format.js';
import { drawPicture } from './picture.js';
import { showRoom } from './room_view.js';
import { showRoomList, showServer, showState, sortedRooms } from './server_view.js';

const STATS_INTERVAL_MS = 1000;
const PICTURE_INTERVAL_MS = 100;

const filter = /** @type {HTMLInputElement} */ (byId('filter'));
const canvas = /** @type {HTMLCanvasElement} */ (byId('picture'));

/** @type {import('./api.js').Room | undefined} */
let shown;
let latestRefresh = 0;

async function refresh() {
  const turn = ++latestRefresh;
  const asked = new URLSearchParams(location.hash.slice(1)).get('room');
  const find = (/** @type {import('./api.js').Stats} */ stats) =>
    stats.rooms.find((room) => room.sessions);
  try {
    let stats = await readStats(asked ?? shown?.name ?? '');
    // Until a room is chosen, the page shows the first.
    if (asked === null && !find(stats) && stats.rooms.length > 0) {
      stats = await readStats(sortedRooms(stats)[0].name);
    }
    if (turn !== latestRefresh) return;
    shown = find(stats);
    showServer(stats);
    showRoomList(stats, shown?.name ?? '', filter.value);
  } catch {
    showState('unreachable');
    return;
  }
  if (shown) showRoom(shown);
  byId('room').hidden = !shown;
  byId('nothing').hidden = Boolean(shown);
  setText('nothing-title', asked === null ? 'No rooms yet' : `There is no room “${asked}” now`);
}

async function redraw() {
  const room = shown;
  if (!room || document.body.classList.contains('stale')) return;
  // If the room has ended or the server has gone, the next refresh says so.
  const picture = await readPicture(room.name).catch(() => undefined);
  if (!picture || room.name !== shown?.name) return;
  const present = (room.sessions ?? []).filter((session) => !session.left);
  drawPicture(canvas, picture, new Map(present.map(({ seat, name }) => [seat, name])));
  const isSample = picture.bullets.length < picture.bullet_count;
  const parts = [
    `tick ${picture.tick}`,
    counted(picture.bullet_count, 'bullet') +
      (isSample ? ` (${count(picture.bullets.length)} drawn)` : ''),
    counted(picture.enemies.length, 'enemy', 'enemies'),
    counted(picture.pickups.length, 'pickup'),
  ];
  setText('picture-about', parts.join(' · '));
}

/**
 * One request at a time, and none from a tab that nobody sees.
 * @param {() => Promise<void>} task
 * @param {number} intervalMs
 */
async function repeat(task, intervalMs) {
  for (;;) {
    const rest = new Promise((resume) => setTimeout(resume, intervalMs));
    if (!document.hidden) await task();
    await rest;
  }
}

setText('bots-command', `volley-client --server ${new URL('.', location.href)} --bots 8`);
addEventListener('hashchange', refresh);
filter.addEventListener('input', refresh);
repeat(refresh, STATS_INTERVAL_MS);
repeat(redraw, PICTURE_INTERVAL_MS);
