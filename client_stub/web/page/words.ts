// Puts any JSON from a game's rules into words.

const MAX_LETTERS = 120;
const MAX_FIGURES = 12;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function allWordsOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsOf).join(', ');
  if (isRecord(value)) {
    const { name, ...rest } = value;
    const parts = Object.entries(rest).map(([key, part]) => `${key} ${wordsOf(part)}`);
    return (name === undefined ? parts : [wordsOf(name), ...parts]).join(', ');
  }
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(typeof value === 'number' ? Math.round(value * 100) / 100 : (value ?? ''));
}

export function wordsOf(value: unknown): string {
  const letters = [...allWordsOf(value)];
  return letters.slice(0, MAX_LETTERS).join('') + (letters.length > MAX_LETTERS ? '…' : '');
}

/** Names and values. A list of objects, such as one for each player, comes last as a row for each. */
export function figuresOf(value: unknown): [string, string][] {
  if (!isRecord(value)) return value === undefined || value === null ? [] : [['result', wordsOf(value)]];
  const figures: [string, string][] = [];
  const rows: [string, string][] = [];
  for (const [key, part] of Object.entries(value)) {
    if (Array.isArray(part) && part.length > 0 && part.every(isRecord)) {
      for (const { name = key, ...rest } of part) rows.push([wordsOf(name), wordsOf(rest)]);
    } else {
      figures.push([key, wordsOf(part)]);
    }
  }
  return [...figures, ...rows].slice(0, MAX_FIGURES);
}
