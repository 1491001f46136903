// Shows a list of structs as one typed array for each field. Only what a frame reads is copied.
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

class Column {
  #bits = new Int32Array(0);
  #values;
  #frame = -1;

  constructor(readonly list: List, readonly field: Field) {
    this.#values = new field.type(this.#bits.buffer);
  }

  valuesIn(frame: number) {
    if (this.#frame !== frame) this.#copy();
    this.#frame = frame;
    return this.#values;
  }

  #copy(): void {
    const { count, words, core } = this.list;
    if (this.#bits.length < count) {
      this.#bits = new Int32Array(2 * count);
      this.#values = new this.field.type(this.#bits.buffer);
    }
    const { word, left, right } = this.field;
    const from = core.integers;
    const to = this.#bits;
    for (let item = 0, at = this.list.wordOf(0) + word; item < count; ++item, at += words) {
      to[item] = (from[at] << left) >> right;
    }
  }
}

/** `currentFrame` gives a number that changes with each update. */
export function columnsOf<Table extends Things>(
  list: List, layout: Layout<Table>, currentFrame: () => number,
): Table {
  let filled = -1;
  const fill = () => {
    if (filled !== currentFrame()) list.fill();
    return (filled = currentFrame());
  };
  const table = {
    get count() {
      fill();
      return list.count;
    },
  };
  for (const [name, field] of Object.entries<Field>(layout)) {
    const column = new Column(list, field);
    Object.defineProperty(table, name, { enumerable: true, get: () => column.valuesIn(fill()) });
  }
  return table as Table;
}
