// A bullet's kind sets its colour, and the way that it moves sets its shape.
import { type Client, Flag, type Game, Movement } from 'volley-client';

import type { Painter } from './painter.js';
import { Colour, cool, tintOf, warm } from './palette.js';

/** Anything smaller would be hard to see coming. */
const LEAST_RADIUS = 3;
const ORB_RADIUS = 9;
const ZONE_RADIUS = 24;

/** The one that is being drawn. */
const bullet = {
  x: 0, y: 0, angle: 0, radius: 0, speed: 0, height: 0, length: 0, arc: 0, age: 0, phase: 0, rgb: 0, opacity: 1,
};

function drawShot({ light, front }: Painter): void {
  const { x, y, angle, radius, rgb, opacity } = bullet;
  const stretch = Math.min(Math.max(bullet.speed / 300, 1), 3);
  light.colour(rgb, 0.75 * opacity).shape('glow', x, y, 3.6 * radius, angle, stretch);
  front.colour(rgb, opacity).shape('disc', x, y, radius, angle, stretch)
    .colour(Colour.white, opacity).shape('disc', x, y, 0.55 * radius, angle, stretch);
}

function drawOrb({ light, front }: Painter): void {
  const { x, y, radius, age, rgb, opacity } = bullet;
  light.colour(rgb, 0.7 * opacity).shape('glow', x, y, 3 * radius);
  front.colour(rgb, opacity).shape('bubble', x, y, radius)
    .colour(Colour.white, opacity).shape('disc', x, y, radius * (0.45 + 0.1 * Math.sin(12 * age)));
}

function drawSnake({ light, front }: Painter): void {
  const { x, y, radius, age, rgb, opacity } = bullet;
  light.colour(rgb, 0.7 * opacity).shape('glow', x, y, 3 * radius);
  front.colour(rgb, opacity).shape('diamond', x, y, 1.5 * radius, 6 * age)
    .colour(Colour.white, opacity).shape('disc', x, y, 0.45 * radius);
}

function drawMissile({ light, front }: Painter): void {
  const { x, y, angle, radius, rgb, opacity } = bullet;
  light.colour(rgb, 0.7 * opacity).shape('glow', x, y, 3 * radius);
  front.colour(rgb, opacity).shape('ship', x, y, radius + 4, angle, 1.3);
}

function drawLob({ light, front }: Painter): void {
  const { x, y, radius, height, age, rgb, opacity } = bullet;
  light.colour(rgb, 0.7 * opacity).shape('glow', x, y - height, 3 * radius);
  front.colour(rgb, 0.55 * opacity).arc(x, y, 1.6 * radius, 1.5).shape('cross', x, y, 0.7 * radius)
    .colour(rgb, opacity).shape('hexagon', x, y - height, radius + height / 20, 8 * age);
}

function drawSword({ light, front }: Painter): void {
  const { angle, radius, length, rgb, opacity } = bullet;
  const x = bullet.x - (length / 2) * Math.cos(angle);
  const y = bullet.y - (length / 2) * Math.sin(angle);
  const stretch = 1 + length / 2 / radius;
  light.colour(rgb, 0.7 * opacity).shape('glow', x, y, 3 * radius, angle, 1 + length / radius / 5);
  front.colour(rgb, opacity).shape('disc', x, y, 0.9 * radius, angle, stretch)
    .colour(Colour.white, opacity).shape('disc', x, y, 0.35 * radius, angle, 2 * stretch);
}

function drawFlame({ light }: Painter): void {
  const { x, y, angle, length, arc, age, rgb, opacity } = bullet;
  const tongues = Math.ceil(6 * arc) + 1;
  light.colour(rgb, 0.6 * opacity);
  for (let tongue = 0; tongue < tongues; ++tongue) {
    const way = angle + arc * ((tongue + 0.5) / tongues - 0.5);
    light.shape('glow', x + 0.55 * length * Math.cos(way), y + 0.55 * length * Math.sin(way), length / 5, way, 3);
  }
  for (let front = 0; front < 3; ++front) {
    const gone = (3 * age + front / 3) % 1;
    light.colour(rgb, (0.8 - 0.6 * gone) * opacity).arc(x, y, length * gone, 4, angle - arc / 2, arc);
  }
}

function drawZone({ light }: Painter): void {
  const { x, y, radius, age, rgb, opacity } = bullet;
  const ripple = age % 1;
  light.colour(rgb, 0.13 * opacity).shape('disc', x, y, radius)
    .colour(rgb, 0.6 * opacity).arc(x, y, radius, 2)
    .colour(rgb, 0.4 * (1 - ripple) * opacity).arc(x, y, radius * ripple, 2);
}

// Each later phase, such as being armed and then triggered, beats faster.
function drawMine({ light, front }: Painter): void {
  const { x, y, radius, age, phase, rgb, opacity } = bullet;
  const beat = ((age * (1 + phase)) / 2) % 1;
  light.colour(rgb, (1 - 0.6 * beat) * opacity).shape('glow', x, y, radius * (3 + 2 * beat));
  front.colour(rgb, opacity).shape('star', x, y, 1.5 * radius, age)
    .colour(Colour.white, 1 - beat).shape('disc', x, y, 0.4 * radius);
}

function drawerOf(movement: number): (painter: Painter) => void {
  switch (movement) {
    case Movement.wave: return drawSnake;
    case Movement.steered: return drawMissile;
    case Movement.lob: return drawLob;
    case Movement.orbit: return drawSword;
    case Movement.cone: return drawFlame;
  }
  if (bullet.speed === 0) return bullet.radius >= ZONE_RADIUS ? drawZone : drawMine;
  return bullet.radius >= ORB_RADIUS ? drawOrb : drawShot;
}

export function bulletColour(game: Game, kind: number, seat: number, flags: number): number {
  return flags & Flag.hostile ? warm(seat < 0 ? kind : seat) : tintOf(game.bullets[kind], cool(kind));
}

/** The hostile ones are on top, and teammates' are faint. */
export function drawBullets(painter: Painter, { bullets, game }: Client): void {
  const { count, x, y, angle, radius, speed, height, length, arc, age, phase, kind, seat, flags, movement } =
    bullets;
  for (const hostility of [0, Flag.hostile]) {
    for (let at = 0; at < count; ++at) {
      if ((flags[at] & Flag.hostile) !== hostility) continue;
      if (!painter.shows(x[at], y[at], 5 * radius[at] + length[at] + height[at])) continue;
      bullet.x = x[at];
      bullet.y = y[at];
      bullet.angle = angle[at];
      bullet.radius = Math.max(radius[at], LEAST_RADIUS);
      bullet.speed = speed[at];
      bullet.height = height[at];
      bullet.length = length[at];
      bullet.arc = arc[at];
      bullet.age = age[at];
      bullet.phase = phase[at];
      bullet.rgb = bulletColour(game, kind[at], seat[at], flags[at]);
      bullet.opacity = flags[at] & (Flag.own | Flag.hostile) ? 1 : 0.6;
      drawerOf(movement[at])(painter);
    }
  }
}
