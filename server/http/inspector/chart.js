// A minute of one figure, with the newest second on the right.

const SECONDS = 60;
const HEIGHT = 100;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * @param {string} label
 * @param {number[]} values
 * @param {object} [extras]
 * @param {number} [extras.leastTop]
 * @param {number[]} [extras.caps] drawn as dashed lines
 * @param {number[]} [extras.refusals] for each value; the seconds that had any are marked
 */
export function chart(label, values, { leastTop = 1, caps = [], refusals = [] } = {}) {
  const top = Math.max(leastTop, ...values, ...caps);
  const x = (/** @type {number} */ index) => SECONDS - values.length + index;
  const y = (/** @type {number} */ value) => (HEIGHT * (1 - value / top)).toFixed(1);
  const points = values.map((value, index) => `${x(index)},${y(value)}`).join(' ');
  const paths = {
    area: points && `M${x(0)},${HEIGHT} L${points} V${HEIGHT} Z`,
    caps: caps.map((cap) => `M0,${y(cap)} H${SECONDS - 1}`).join(' '),
    line: points && `M${points}`,
    refusals: refusals.map((n, index) => (n > 0 ? `M${x(index)},${HEIGHT} h-1` : '')).join(''),
  };

  const made = shape('svg', {
    class: 'chart',
    viewBox: `0 0 ${SECONDS - 1} ${HEIGHT}`,
    preserveAspectRatio: 'none',
    role: 'img',
  });
  const title = shape('title', {});
  title.textContent = label;
  made.append(title, ...Object.entries(paths).map(([name, d]) => shape('path', { class: name, d })));
  return made;
}
