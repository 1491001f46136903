import { type Core, Result } from './core.js';

type Getter = (items: number, size: number, capacity: number, count: number) => number;

/** An array of structs in the core's memory, which one of the volley_get functions fills. */
export class List {
  count = 0;
  #address = 0;
  #capacity = 0;

  /** `words` is the size of a struct, in fours of bytes. */
  constructor(readonly core: Core, readonly words: number, readonly get: Getter) {}

  fill(): this {
    const { core } = this;
    for (;;) {
      const result = this.get(this.#address, 4 * this.words, this.#capacity, core.scratch);
      this.count = core.integers[core.scratch >> 2];
      if (result !== Result.shortBuffer) {
        core.check(result);
        return this;
      }
      core.api.free(this.#address);
      this.#capacity = 2 * this.count;
      this.#address = core.api.malloc(4 * this.words * this.#capacity);
    }
  }

  /** The index of an item's first word, in the core's `integers` and `floats`. */
  wordOf(item: number): number {
    return (this.#address >> 2) + item * this.words;
  }

  /** Reads a list that is not needed again. */
  static once<Item>(core: Core, words: number, get: Getter, read: (word: number) => Item): Item[] {
    const list = new List(core, words, get).fill();
    const items = Array.from({ length: list.count }, (_, item) => read(list.wordOf(item)));
    core.api.free(list.#address);
    return items;
  }

  /** Reads each item into an object of `items`, which gains or loses some to match. */
  fillInto<Item>(items: Item[], read: (core: Core, word: number, item: Item) => void): void {
    if (items.length !== this.fill().count) items.length = this.count;
    for (let item = 0; item < this.count; ++item) {
      read(this.core, this.wordOf(item), (items[item] ??= {} as Item));
    }
  }
}
