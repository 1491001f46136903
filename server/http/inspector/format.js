// Numbers as people read them.

const exact = new Intl.NumberFormat('en');
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** @param {number} value */
export const brief = (value) => (value < 10_000 ? exact : compact).format(value);

/** @param {number} value */
export const count = (value) => (value < 100_000 ? exact : compact).format(value);

/** @type {(value: number, noun: string, nouns?: string) => string} */
export const counted = (value, noun, nouns = `${noun}s`) =>
  `${count(value)} ${value === 1 ? noun : nouns}`;

/** @param {number} microseconds */
export const duration = (microseconds) =>
  microseconds < 1000 ? `${microseconds} µs` : `${(microseconds / 1000).toFixed(1)} ms`;

/** @param {number} microseconds in each second */
export const timeShare = (microseconds) =>
  `${(microseconds / 10_000).toFixed(microseconds < 100_000 ? 1 : 0)}%`;

/** @param {number} bytes */
export const rate = (bytes) => (bytes < 1000 ? `${bytes} B/s` : `${(bytes / 1000).toFixed(1)} kB/s`);

/**
 * Steps of the golden ratio keep any number of seats apart. Red is left to the enemies.
 * @param {number} seat -1 for the enemies.
 */
export const seatColour = (seat) =>
  seat < 0 ? '#ff5d6c' : `hsl(${30 + ((175 + seat * 179) % 290)} 80% 62%)`;
