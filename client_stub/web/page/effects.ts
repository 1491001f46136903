// Sparks, waves, beams, trails and damage numbers. None of them matters to the game.
import { type Client, Flag, type Hit, Movement } from 'volley-client';

import { bulletColour } from './bullets.js';
import { FULL_TURN, type Layer, type Painter } from './painter.js';
import { Colour, cool, pickupColour, playerColour, tintOf, warm } from './palette.js';

const MAX_EFFECTS = 2000;
const MAX_NUMBERS = 16;
const TRAIL_INTERVAL = 0.03;

interface Effect {
  shape: 'spark' | 'puff' | 'wave' | 'beam' | 'lightning' | 'number';
  x: number;
  y: number;
  /** A velocity, or the way to the end of a beam. */
  wayX: number;
  wayY: number;
  size: number;
  rgb: number;
  lifetime: number;
  age: number;
}

interface Place { x: number; y: number }

const between = (least: number, most: number) => least + (most - least) * Math.random();

function drawLightning(layer: Layer, { x, y, wayX, wayY, rgb, age }: Effect, opacity: number): void {
  const joints = 6;
  for (let joint = 1, lastX = x, lastY = y; joint <= joints; ++joint) {
    const part = joint / joints;
    const sway = joint < joints ? 0.07 * Math.sin(70 * part + 60 * age + x) : 0;
    const nextX = x + wayX * part - wayY * sway;
    const nextY = y + wayY * part + wayX * sway;
    layer.colour(rgb, 0.4 * opacity).line(lastX, lastY, nextX, nextY, 8)
      .colour(Colour.white, opacity).line(lastX, lastY, nextX, nextY, 2);
    [lastX, lastY] = [nextX, nextY];
  }
}

export class Effects {
  #effects: Effect[] = [];
  #untilTrails = 0;

  constructor(readonly client: Client) {
    client.on('level', () => (this.#effects = []));
    client.on('hit', (hit) => {
      this.#addSparks(hit, 3, 260, this.#colourOf(hit));
      this.#add('puff', hit, 26, Colour.white, 0.1);
      const rgb = hit.seat === client.game.ownSeat ? Colour.danger : Colour.text;
      this.#add('number', { x: hit.x + between(-10, 10), y: hit.y - 20 }, hit.amount, rgb, 0.5, 0, -60);
    });
    client.on('death', (death) => {
      const isPlayer = death.category === 'player';
      this.#add('wave', death, isPlayer ? 120 : 30, this.#colourOf(death), isPlayer ? 0.6 : 0.25);
      if (death.category !== 'pickup') this.#addSparks(death, isPlayer ? 50 : 12, 420, this.#colourOf(death));
    });
    client.on('beam', (beam) => {
      // A beam's bullet lasts one tick. That of a chain's jump has flown before.
      const kind = client.game.bullets[beam.kind];
      const shape = kind.lifetime * client.game.tickRate < 1.5 ? 'beam' : 'lightning';
      this.#add(shape, beam, 0, tintOf(kind, cool(beam.kind)), 0.22, beam.toX - beam.x, beam.toY - beam.y);
    });
    client.on('blast', (blast) => {
      this.#add('puff', blast, 1.6 * blast.radius, Colour.gold, 0.3);
      this.#add('wave', blast, blast.radius, Colour.gold, 0.35);
      this.#addSparks(blast, 16, 5 * blast.radius, Colour.gold);
    });
    client.on('shotRefused', (shot) => shot.refusal === 'cap' && this.#add('wave', shot, 34, Colour.dim, 0.2));
  }

  /** Draws them, and then ages them by that time. */
  draw(painter: Painter, seconds: number): void {
    const { sparks } = painter;
    const drag = 2 ** (-seconds / 0.18);
    let numbers = 0;
    for (const effect of this.#effects) {
      const { shape, x, y, wayX, wayY, size, rgb } = effect;
      const left = 1 - effect.age / effect.lifetime;
      sparks.colour(rgb, 1.3 * left);
      if (shape === 'spark') sparks.line(x, y, x - 0.04 * wayX, y - 0.04 * wayY, size);
      if (shape === 'puff') sparks.colour(rgb, 0.8 * left).shape('glow', x, y, size);
      if (shape === 'wave') sparks.arc(x, y, size * (1 - left * left), 3);
      if (shape === 'lightning') drawLightning(sparks, effect, left);
      if (shape === 'beam') {
        sparks.line(x, y, x + wayX, y + wayY, 9 * left).colour(Colour.white, left).line(x, y, x + wayX, y + wayY, 2);
      }
      if (shape === 'number' && ++numbers <= MAX_NUMBERS) painter.label(String(size), x, y, rgb, 1.5 * left);

      effect.age += seconds;
      if (shape === 'beam' || shape === 'lightning') continue;
      effect.x += wayX * seconds;
      effect.y += wayY * seconds;
      effect.wayX *= drag;
      effect.wayY *= drag;
    }
    this.#effects = this.#effects.filter(({ age, lifetime }) => age < lifetime);
    this.#untilTrails -= seconds;
    if (this.#untilTrails <= 0) this.#addTrails();
  }

  #add(shape: Effect['shape'], { x, y }: Place, size: number, rgb: number, lifetime: number, wayX = 0, wayY = 0) {
    if (this.#effects.length < MAX_EFFECTS) this.#effects.push({ shape, x, y, wayX, wayY, size, rgb, lifetime, age: 0 });
  }

  #addSparks(place: Place, count: number, topSpeed: number, rgb: number): void {
    for (let spark = 0; spark < count; ++spark) {
      const angle = between(0, FULL_TURN);
      const speed = topSpeed * between(0.3, 1);
      this.#add('spark', place, 2, rgb, between(0.25, 0.55), speed * Math.cos(angle), speed * Math.sin(angle));
    }
  }

  // Trails mark the paths of bullets that do not fly straight, and of dashing players.
  #addTrails(): void {
    this.#untilTrails = TRAIL_INTERVAL;
    const { bullets, players, game } = this.client;
    const { count, x, y, radius, height, kind, seat, flags, movement } = bullets;
    for (let at = 0; at < count && this.#effects.length < MAX_EFFECTS / 2; ++at) {
      if (movement[at] < Movement.wave || movement[at] === Movement.cone) continue;
      const rgb = bulletColour(game, kind[at], seat[at], flags[at]);
      this.#add('puff', { x: x[at], y: y[at] - height[at] }, radius[at] + 6, rgb, 0.25);
    }
    for (const player of players) {
      if (player.flags & Flag.dashing) this.#add('puff', player, 2.5 * player.radius, playerColour(player), 0.3);
    }
  }

  #colourOf({ category, seat, kind }: Hit): number {
    const { players, game } = this.client;
    const player = players.find((one) => one.seat === seat);
    if (category === 'player') return player ? playerColour(player) : Colour.white;
    const [kinds, usual] = {
      enemy: [game.enemies, warm(kind)] as const,
      pickup: [game.pickups, pickupColour(kind)] as const,
      entity: [game.entities, Colour.prop] as const,
    }[category];
    // An event may have waited since before the level changed.
    return kinds[kind] ? tintOf(kinds[kind], usual) : usual;
  }
}
