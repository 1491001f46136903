// The page: from the menu into a match, and back.
import { type Client, connect, VolleyError } from 'volley-client';

import { drawBackdrop } from './backdrop.js';
import { Controls } from './controls.js';
import { byId } from './dom.js';
import { Match } from './match.js';
import { Menu, type Request } from './menu.js';
import { Painter } from './painter.js';

/** The last match keeps its room's name until all its players have been told the result. */
const CLOSING_ROOM = { tries: 20, pauseMs: 400 };

const arena = byId<HTMLCanvasElement>('arena');
const menu = new Menu((request) => void play(request));
const toggleOverlay = () => (byId('overlay').hidden = !byId('overlay').hidden);
const controls = new Controls(arena, {
  choose: (choice) => match?.hud.choose(choice),
  confirm: () => menu.submit(),
  followNext: () => match?.focus.followNext(),
  toggleOverlay,
});
let match: Match | undefined;

/** `?latency=150&jitter=20&loss=5` shows the game as a distant player sees it. */
function impairment() {
  const query = new URLSearchParams(location.search);
  const given = (name: string) => Number(query.get(name));
  return { latency: given('latency') / 1000, jitter: given('jitter') / 1000, loss: given('loss') / 100 };
}

async function join(request: Request): Promise<Client> {
  const server = new URL('.', location.href);
  for (let tries = 1; ; ++tries) {
    try {
      return await connect({ server, ...request, player: menu.player, watchPool: true, impair: impairment() });
    } catch (failure) {
      const isClosing = failure instanceof VolleyError && (failure.ending === 'closed' || failure.ending === 'matchOver');
      if (!isClosing || request.spectator || tries === CLOSING_ROOM.tries) throw failure;
      menu.becomeNewPlayer();
      await new Promise((resolve) => setTimeout(resolve, CLOSING_ROOM.pauseMs));
    }
  }
}

function setPlaying(isPlaying: boolean): void {
  controls.isPlaying = isPlaying;
  byId('hud').hidden = !isPlaying;
}

async function play(request: Request): Promise<void> {
  menu.showConnecting();
  try {
    const client = await join(request);
    match = new Match(client, controls);
    client.on('ended', ({ ending, reason }) => {
      setPlaying(false);
      if (ending === 'matchOver' || ending === 'closed') menu.becomeNewPlayer();
      menu.showEnding(ending, reason, client.result);
    });
    menu.hide();
    setPlaying(true);
  } catch (failure) {
    menu.showEnding((failure instanceof VolleyError && failure.ending) || 'malformed', (failure as Error).message);
  }
}

function runFrames(painter: Painter): void {
  let last = performance.now();
  requestAnimationFrame(function runFrame(now) {
    requestAnimationFrame(runFrame);
    if (match) {
      match.runFrame(painter, Math.max(now - last, 0) / 1000);
    } else {
      controls.read(0, 0, 1);
      drawBackdrop(painter, matchMedia('(prefers-reduced-motion)').matches ? 0 : now / 1000);
    }
    painter.present();
    last = now;
  });
}

byId('overlay').hidden = innerWidth < 860 || innerHeight < 480;
byId('toggle-overlay').onclick = toggleOverlay;
byId('follow').onclick = () => {
  byId('follow').blur();
  match?.focus.followNext();
};
byId('leave').onclick = () => match?.client.leave();
Painter.create(arena).then(runFrames, () =>
  menu.showFault('This browser cannot draw the game', 'It needs WebGL. Try another browser, or turn WebGL on.'));
