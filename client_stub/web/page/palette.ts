// Whatever can hurt the player is warm, and whatever cannot is cool.
import { Flag, type Kind, type Player } from 'volley-client';

export const Colour = {
  beyond: 0x04050a, ground: 0x0b0f1e, grid: 0x161e3a, wall: 0x1a2347, wallEdge: 0x4a63c8,
  lowWall: 0x10284a, prop: 0xc9a36b, white: 0xffffff, text: 0xe6ecff, dim: 0x8b97bd, own: 0x4de8ff,
  good: 0x58f09a, gold: 0xffd45a, danger: 0xff4560,
} as const;

const WARM = [0xff4d6d, 0xff9a3c, 0xff52d9, 0xffcf40, 0xff6b3d, 0xff5c9e];
const COOL = [0x45c8ff, 0x5cf5b0, 0x9a8cff, 0xa8f060, 0x5a8cff, 0x40f0e0, 0xc0d8ff];
const PICKUPS = [0x6affe6, 0xd8ff6a, Colour.good];

export const warm = (number: number) => WARM[number % WARM.length];
export const cool = (number: number) => COOL[number % COOL.length];
export const pickupColour = (kind: number) => PICKUPS[kind % PICKUPS.length];

const tints = new WeakMap<Kind, number | null>();

/** The kind's `data.tint`, if it has one. */
export function tintOf(kind: Kind, usual: number): number {
  if (!tints.has(kind)) {
    const { tint } = kind.data;
    const isColour = typeof tint === 'string' && /^#[0-9a-f]{6}$/i.test(tint);
    tints.set(kind, isColour ? parseInt(tint.slice(1), 16) : null);
  }
  return tints.get(kind) ?? usual;
}

export function playerColour({ flags, seat }: Player): number {
  if (flags & Flag.own) return Colour.own;
  return flags & Flag.hostile ? warm(seat) : cool((seat % 4) + 1);
}
