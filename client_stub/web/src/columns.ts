// Shows a list of structs as one typed array for each field. Only what a frame reads is copied.
import type { Core } from './core.js';
import type { List } from './list.js';
import type { Bullets, Entities, Things } from './types.js';

interface Field {
  type: new (buffer: ArrayBuffer) => Float32Array | Int32Array | Uint32Array;
  word: number;
  /** Shifting the word left and then right by these leaves the field. */
  left: number;
  right: number;
}

type Layout<Table> = Record<Exclude<keyof Table, 'count'>, Field>;

const float = (word: number): Field => ({ type: Float32Array, word, left: 0, right: 0 });
const id = (word: number): Field => ({ type: Uint32Array, word, left: 0, right: 0 });
const integer = (word: number, firstBit = 0, bits = 32): Field =>
  ({ type: Int32Array, word, left: 32 - firstBit - bits, right: 32 - bits });

const PLACE = { x: float(0), y: float(1), angle: float(2), radius: float(3) };

/** As volley_bullet. */
export const BULLET: Layout<Bullets> = {
  ...PLACE, speed: float(4), height: float(5), length: float(6), arc: float(7), age: float(8),
  id: id(9), kind: integer(10, 0, 16), seat: integer(10, 16, 16),
  phase: integer(11, 0, 8), movement: integer(11, 8, 8), flags: integer(11, 16, 16),
};

/** As volley_entity. */
export const ENTITY: Layout<Entities> = {
  ...PLACE, id: id(4), kind: integer(5), health: integer(6), width: float(7), height: float(8),
  seat: integer(9), flags: integer(10), team: integer(11),
};

/** Where a table's words are, in the core's memory. */
interface Source {
  readonly core: Core;
  /** From one item's word to the next one's. */
  readonly stride: number;
  /** Returns how many items the frame has. */
  update(): number;
  /** It may write the words at `scratch`. */
  addressOf(word: number, scratch: number): number;
}

export function bulletsOf(core: Core): Source {
  return { core, stride: 1, update: () => core.api.update_bullets(core.client), addressOf: core.api.bullet_words };
}

export function itemsOf(list: List): Source {
  return {
    core: list.core, stride: list.words, update: () => list.fill().count, addressOf: (word) => 4 * (list.wordOf(0) + word),
  };
}

/** Where a table's columns are put together, in the core's memory. */
class Staging {
  #address = 0;
  #capacity = 0;
  #view = new Int32Array(0);

  constructor(readonly source: Source) {}

  /** The result is longer than `count`, and valid until the next call on the core. */
  gather({ word, left, right }: Field, count: number): Int32Array {
    const { source } = this;
    const { api } = source.core;
    if (this.#capacity <= count) {
      api.free(this.#address);
      this.#capacity = count + (count >> 3) + 64;
      this.#address = api.malloc(4 * this.#capacity);
    }
    api.copy_field(this.#address, source.addressOf(word, this.#address), source.stride, count, left, right);
    // A view is emptied when the memory grows.
    if (this.#view.length !== this.#capacity) this.#view = new Int32Array(api.memory.buffer, this.#address, this.#capacity);
    return this.#view;
  }
}

class Column {
  #bits = new Int32Array(0);
  #values;
  #frame = -1;

  constructor(readonly staging: Staging, readonly field: Field) {
    this.#values = new field.type(this.#bits.buffer);
  }

  valuesIn(frame: number, count: number) {
    if (this.#frame !== frame) this.#copy(this.staging.gather(this.field, count));
    this.#frame = frame;
    return this.#values;
  }

  #copy(bits: Int32Array): void {
    if (this.#bits.length !== bits.length) {
      this.#bits = new Int32Array(bits.length);
      this.#values = new this.field.type(this.#bits.buffer);
    }
    this.#bits.set(bits);
  }
}

/** `currentFrame` gives a number that changes with each update. */
export function columnsOf<Table extends Things>(
  source: Source, layout: Layout<Table>, currentFrame: () => number,
): Table {
  let frame = -1;
  let count = 0;
  const update = () => {
    if (frame !== currentFrame()) count = source.update();
    frame = currentFrame();
    return count;
  };
  const staging = new Staging(source);
  const table = Object.defineProperty({}, 'count', { enumerable: true, get: update });
  for (const [name, field] of Object.entries<Field>(layout)) {
    const column = new Column(staging, field);
    Object.defineProperty(table, name, { enumerable: true, get: () => column.valuesIn(currentFrame(), update()) });
  }
  return table as Table;
}
