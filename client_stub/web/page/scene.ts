// The arena, and everything in it but the bullets.
import { type Client, Flag, type Game, type Player } from 'volley-client';

import { FULL_TURN, type Layer, type Painter } from './painter.js';
import { Colour, pickupColour, playerColour, tintOf, warm } from './palette.js';

const GRID_SPACING = 64;
const BOSS_RADIUS = 32;
const ENEMY_SHAPES = ['triangle', 'diamond', 'hexagon', 'star', 'pentagon'] as const;
const EMBLEMS = ['diamond', 'star', 'cross'] as const;
/** Pickups that are smaller or more numerous than this are plain gems. */
const NAMED_PICKUPS = { leastRadius: 10, most: 5 };

function drawHealth(layer: Layer, x: number, y: number, height: number, share: number, rgb: number): void {
  const half = Math.max(height, 12);
  const top = y - 1.25 * height - 8;
  layer.colour(Colour.white, 0.15).box(x - half, top, 2 * half, 3)
    .colour(rgb).box(x - half, top, 2 * half * share, 3);
}

export function drawArena({ ground, view }: Painter, { width, height, walls, lowWalls }: Game): void {
  ground.colour(Colour.wallEdge).frame(-4, -4, width + 8, height + 8, 4)
    .colour(Colour.ground).box(0, 0, width, height).colour(Colour.grid);
  const line = 1 / view.scale;
  for (let x = GRID_SPACING; x < width; x += GRID_SPACING) ground.box(x, 0, line, height);
  for (let y = GRID_SPACING; y < height; y += GRID_SPACING) ground.box(0, y, width, line);
  ground.colour(Colour.lowWall);
  for (const wall of lowWalls) ground.box(wall.x, wall.y, wall.width, wall.height);
  // All the edges go first, so that walls which touch look like one.
  ground.colour(Colour.wallEdge);
  for (const wall of walls) ground.box(wall.x - 2, wall.y - 2, wall.width + 4, wall.height + 4);
  ground.colour(Colour.wall);
  for (const wall of walls) ground.box(wall.x, wall.y, wall.width, wall.height);
}

// What blocks is solid, and what does not is a mark on the floor.
export function drawEntities(painter: Painter, client: Client): void {
  const { ground } = painter;
  const { count, x, y, angle, radius, width, height, id, kind, seat, flags, health } = client.entities;
  for (let at = 0; at < count; ++at) {
    if (!painter.shows(x[at], y[at], radius[at] + width[at] + height[at])) continue;
    const definition = client.game.entities[kind[at]];
    const owner = client.players.find((player) => player.seat === seat[at]);
    const usual = flags[at] & Flag.hostile ? warm(kind[at]) : Colour.prop;
    const rgb = owner ? playerColour(owner) : tintOf(definition, usual);
    const { active = true, label } = client.fieldsOf(id[at]);
    const opacity = active ? 1 : 0.3;
    const blocks = flags[at] & (Flag.blocksBodies | Flag.blocksBullets);
    const half = height[at] / 2 || radius[at];
    if (width[at] > 0) {
      const left = x[at] - width[at] / 2;
      const top = y[at] - half;
      ground.colour(rgb, opacity * (blocks ? 0.35 : 0.07)).box(left, top, width[at], height[at])
        .colour(rgb, opacity * (blocks ? 1 : 0.45)).frame(left, top, width[at], height[at], 2);
      if (health[at] > 0) {
        ground.line(left, top, left + width[at], top + height[at], 1.5)
          .line(left + width[at], top, left, top + height[at], 1.5);
      }
    } else if (health[at] === 0) {
      ground.colour(rgb, opacity * (blocks ? 0.35 : 0.12)).shape('disc', x[at], y[at], half)
        .colour(rgb, 0.7 * opacity).arc(x[at], y[at], half, 2);
    } else {
      ground.colour(rgb, opacity).shape('hexagon', x[at], y[at], 1.15 * half, angle[at]);
      const barrel = owner ? 1.6 * half : 0;
      ground.line(x[at], y[at], x[at] + barrel * Math.cos(angle[at]), y[at] + barrel * Math.sin(angle[at]), 4);
    }
    if (health[at] < definition.health) drawHealth(ground, x[at], y[at], half, health[at] / definition.health, rgb);
    if (label) painter.label(String(label), x[at], y[at] + half + 14, rgb);
  }
}

export function drawPickups(painter: Painter, { pickups, game }: Client, now: number): void {
  const { count, x, y, radius, kind } = pickups;
  const counts = game.pickups.map(() => 0);
  for (let at = 0; at < count; ++at) ++counts[kind[at]];
  for (let at = 0; at < count; ++at) {
    const rgb = tintOf(game.pickups[kind[at]], pickupColour(kind[at]));
    painter.light.colour(rgb, 0.35).shape('glow', x[at], y[at], 2.6 * radius[at]);
    const bodies = painter.bodies.colour(rgb);
    if (counts[kind[at]] > NAMED_PICKUPS.most || radius[at] < NAMED_PICKUPS.leastRadius) {
      bodies.shape('diamond', x[at], y[at], 0.8 * Math.min(radius[at], 12), FULL_TURN / 4, 1.4);
      continue;
    }
    const size = Math.min(radius[at], 16) * (1 + 0.08 * Math.sin(5 * now));
    bodies.shape('bubble', x[at], y[at], size).shape(EMBLEMS[kind[at] % EMBLEMS.length], x[at], y[at], 0.55 * size);
    painter.label(game.pickups[kind[at]].name, x[at], y[at] + 29, rgb);
  }
}

export function drawEnemies(painter: Painter, { enemies, game }: Client, now: number): void {
  const { bodies } = painter;
  const { count, x, y, angle, radius, kind, health } = enemies;
  for (let at = 0; at < count; ++at) {
    const size = radius[at];
    if (!painter.shows(x[at], y[at], 3 * size)) continue;
    const definition = game.enemies[kind[at]];
    const rgb = tintOf(definition, warm(kind[at]));
    painter.light.colour(rgb, 0.45).shape('glow', x[at], y[at], 2.6 * size);
    bodies.colour(rgb).shape(ENEMY_SHAPES[kind[at] % ENEMY_SHAPES.length], x[at], y[at], 1.25 * size, angle[at])
      .shape('disc', x[at] + (size / 4) * Math.cos(angle[at]), y[at] + (size / 4) * Math.sin(angle[at]), size / 5);
    if (size >= BOSS_RADIUS) {
      for (let third = 0; third < 3; ++third) {
        bodies.arc(x[at], y[at], 0.55 * size, 3, 2 * now + (third * FULL_TURN) / 3, 1.4);
      }
      painter.label(definition.name, x[at], y[at] - 1.25 * size - 22, rgb);
    }
    if (health[at] < definition.health) drawHealth(bodies, x[at], y[at], size, health[at] / definition.health, rgb);
  }
}

export function drawPlayer(painter: Painter, player: Player, { classes }: Game, now: number): void {
  const { front } = painter;
  const { x, y, radius, flags } = player;
  if (!(flags & Flag.inView)) return;
  const rgb = playerColour(player);
  if (player.health > 0) {
    painter.light.colour(rgb).shape('glow', x, y, 2.6 * radius);
    front.colour(rgb).shape('ship', x, y, 1.5 * radius, player.angle)
      .colour(tintOf(classes[player.playerClass], Colour.white))
      .shape('disc', x, y, radius * (classes.length > 1 ? 0.4 : 0.22));
    if (flags & Flag.own) front.colour(Colour.white, 0.55).arc(x, y, 1.7 * radius, 2);
    drawHealth(front, x, y, 1.3 * radius, player.health / player.fullHealth, rgb);
  } else {
    front.colour(rgb, 0.6).shape('cross', x, y, radius, FULL_TURN / 8);
  }
  if (flags & Flag.invulnerable) front.colour(rgb, 0.6 + 0.3 * Math.sin(14 * now)).arc(x, y, 2 * radius, 3);
  if (!(flags & Flag.own)) painter.label(player.name, x, y - 1.6 * radius - 22, rgb);
}
