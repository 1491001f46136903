// Follows the player, a little ahead of their aim. A spectator who follows nobody sees the whole arena.
import { type Client, Flag } from 'volley-client';

import type { Focus } from './focus.js';
import type { View } from './painter.js';

const LOOK_AHEAD = 40;
/** The share of the screen that may lie beyond the arena's edge, to keep the player clear of the panels. */
const EDGE_SHARE = 0.18;
const USUAL_VIEW = { long: 1500, short: 840 };
/** A phone shows less, or bullets would be too small to see. */
const LEAST_SCALE = 0.55;
/** How much of the screen the whole arena takes. */
const ARENA_SHARE = 0.94;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** One axis of the centre. The server reports nothing beyond `interest` around the player. */
function goalOf(player: number, ahead: number, half: number, side: number, interest: number): number {
  const nearest = Math.min(half * (1 - 2 * EDGE_SHARE), side / 2);
  const inside = clamp(player + ahead, nearest, side - nearest);
  const slack = Math.max(interest / 2 - half, 0);
  return interest > 0 ? clamp(inside, player - slack, player + slack) : inside;
}

export class Camera {
  readonly view: View = { x: 0, y: 0, scale: 1 };
  #centre: { x: number; y: number } | undefined;
  #shake = 0;

  constructor(readonly client: Client, readonly focus: Focus) {
    client.on('level', () => (this.#centre = undefined));
    client.on('hit', ({ seat }) => {
      if (seat === client.game.ownSeat && !matchMedia('(prefers-reduced-motion)').matches) this.#shake = 6;
    });
  }

  update(seconds: number): void {
    const { game } = this.client;
    const own = this.focus.player;
    if (!own && game.isSpectator) this.#showArena();
    if (!own || !(own.flags & Flag.inView)) return;
    const scale = Math.max(
      Math.max(innerWidth, innerHeight) / USUAL_VIEW.long, Math.min(innerWidth, innerHeight) / USUAL_VIEW.short,
      LEAST_SCALE, game.viewWidth && innerWidth / game.viewWidth, game.viewHeight && innerHeight / game.viewHeight);
    const halfX = innerWidth / 2 / scale;
    const halfY = innerHeight / 2 / scale;
    const x = goalOf(own.x, LOOK_AHEAD * Math.cos(own.angle), halfX, game.width, game.viewWidth);
    const y = goalOf(own.y, LOOK_AHEAD * Math.sin(own.angle), halfY, game.height, game.viewHeight);
    const centre = (this.#centre ??= { x, y });
    const lag = 2 ** (-seconds / 0.09);
    centre.x = x + (centre.x - x) * lag;
    centre.y = y + (centre.y - y) * lag;
    this.#shake *= 2 ** (-seconds / 0.06);
    this.view.x = centre.x - halfX + this.#shake * (2 * Math.random() - 1);
    this.view.y = centre.y - halfY + this.#shake * (2 * Math.random() - 1);
    this.view.scale = scale;
  }

  #showArena(): void {
    const { width, height } = this.client.game;
    const scale = ARENA_SHARE * Math.min(innerWidth / width, innerHeight / height);
    Object.assign(this.view, { x: (width - innerWidth / scale) / 2, y: (height - innerHeight / scale) / 2, scale });
    this.#centre = undefined;
  }
}
