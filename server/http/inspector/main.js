// The inspector: polls the server, and hands what it reads to the views.
import { readPicture, readStats } from './api.js';
import { byId, setText } from './dom.js';
import { clearPicture, showLegend, showPicture } from './picture.js';
import { showRoom } from './room_view.js';
import { showRoomList, showServer, showState, sortedRooms } from './server_view.js';
import { readView, replaceView } from './view.js';

const STATS_INTERVAL_MS = 1000;
const PICTURE_INTERVAL_MS = 100;

const filter = /** @type {HTMLInputElement} */ (byId('filter'));

/** @type {import('./api.js').Room | undefined} */
let shown;
let latestRefresh = 0;
let mustReveal = false;

/** @param {import('./api.js').Stats} stats */
const focusOf = (stats) => stats.rooms.find((room) => room.sessions);

async function refresh() {
  const turn = ++latestRefresh;
  const view = readView();
  let stats;
  try {
    stats = await readStats(view.room ?? '');
    // Until a room is chosen, the page shows the first.
    if (!view.isChosen && !focusOf(stats) && stats.rooms.length > 0) {
      stats = await readStats(sortedRooms(stats)[0].name);
    }
  } catch {
    if (turn === latestRefresh) showState('unreachable');
    return;
  }
  if (turn !== latestRefresh) return;
  if (focusOf(stats)?.name !== shown?.name) clearPicture('');
  shown = focusOf(stats);
  const name = shown?.name ?? null;
  if (!view.isChosen && view.room !== name) replaceView({ ...view, room: name });

  showServer(stats);
  showRoomList(stats, name, view.filter);
  if (shown) showRoom(shown);
  byId('room').hidden = !shown;
  byId('nothing').hidden = Boolean(shown);
  setText('nothing-title', view.isChosen ? `There is no room “${view.room}” now` : 'No rooms yet');
  if (mustReveal) revealRoom();
}

// On a narrow screen the room is below the list.
function revealRoom() {
  mustReveal = false;
  if (byId('main').offsetTop > byId('lists').offsetTop) byId('main').scrollIntoView();
}

async function redraw() {
  const room = shown;
  if (!room || document.body.classList.contains('stale')) return;
  const picture = await readPicture(room.name).catch(() => undefined);
  if (room.name !== shown?.name) return;
  if (picture) showPicture(picture, room);
  else clearPicture('The server has given no picture of this room.');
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
showLegend();
filter.value = readView().filter;
filter.addEventListener('input', () => {
  replaceView({ ...readView(), filter: filter.value.trim() });
  refresh();
});
addEventListener('hashchange', () => {
  if (readView().filter !== filter.value.trim()) filter.value = readView().filter;
  refresh();
});
byId('rooms').addEventListener('click', ({ target }) => {
  const key = /** @type {Element} */ (target).closest('a')?.dataset.key;
  if (key === undefined) return;
  mustReveal = true;
  // The address does not change if that room was shown by default.
  if (key !== readView().room) return;
  replaceView({ ...readView(), isChosen: true });
  revealRoom();
});
repeat(refresh, STATS_INTERVAL_MS);
repeat(redraw, PICTURE_INTERVAL_MS);
