import type { Ending } from './types.js';

/** Why `connect` failed, or with no `ending`, a mistake in a call. */
export class VolleyError extends Error {
  override name = 'VolleyError';

  constructor(message: string, readonly ending?: Ending) {
    super(message);
  }
}
