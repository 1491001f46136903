// What the page shows is in its address, so that a link or a reload gives the same view.

/** @returns {{room: string | null, filter: string, isChosen: boolean}} */
export function readView() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const room = fields.get('room');
  return { room, filter: fields.get('filter') ?? '', isChosen: room !== null && !history.state?.isDefault };
}

/**
 * @param {string | null} room
 * @param {string} filter
 */
export const addressOf = (room, filter) =>
  `#${new URLSearchParams({ ...(room !== null && { room }), ...(filter && { filter }) })}`;

/**
 * Adds no step to the browser's history.
 * @param {ReturnType<typeof readView>} view
 */
export function replaceView({ room, filter, isChosen }) {
  history.replaceState({ isDefault: !isChosen }, '', addressOf(room, filter));
}
