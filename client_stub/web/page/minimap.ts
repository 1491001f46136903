// The whole arena, small.
import { type Client, type Entities, Flag } from 'volley-client';

import { byId, cssColour } from './dom.js';
import { Colour, playerColour } from './palette.js';

const MOST_PIXELS = { width: 198, height: 136 };

export function drawMinimap({ game, entities, pickups, enemies, players }: Client): void {
  const canvas = byId<HTMLCanvasElement>('map');
  const scale = Math.min(MOST_PIXELS.width / game.width, MOST_PIXELS.height / game.height);
  canvas.width = game.width * scale;
  canvas.height = game.height * scale;
  const brush = canvas.getContext('2d') as CanvasRenderingContext2D;
  const dot = (x: number, y: number, half: number) =>
    brush.fillRect(x * scale - half, y * scale - half, 2 * half, 2 * half);

  for (const [walls, rgb] of [[game.lowWalls, Colour.lowWall], [game.walls, Colour.wallEdge]] as const) {
    brush.fillStyle = cssColour(rgb);
    for (const { x, y, width, height } of walls) brush.fillRect(x * scale, y * scale, width * scale, height * scale);
  }
  const groups: [Entities, number][] = [[entities, Colour.prop], [pickups, Colour.good], [enemies, Colour.danger]];
  for (const [{ count, x, y }, rgb] of groups) {
    brush.fillStyle = cssColour(rgb);
    for (let at = 0; at < count; ++at) dot(x[at], y[at], 1);
  }
  for (const player of players) {
    brush.fillStyle = cssColour(player.flags & Flag.own ? Colour.white : playerColour(player));
    if (player.flags & Flag.inView) dot(player.x, player.y, 2);
  }
}
