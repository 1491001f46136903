// Draws a room from above.
import { byId, element, setText, update } from './dom.js';
import { count, counted, seatColour } from './format.js';

const FLOOR = '#090c12';
const WALL = '#39445a';
const LOW_WALL = '#1c2a40';
const ENTITY = '#a8865a';
const PICKUP = '#f7e06e';
const MAX_NAME_PIXELS = 90;

const canvas = /** @type {HTMLCanvasElement} */ (byId('picture'));

export function showLegend() {
  const entries = [
    ['player', seatColour(0), 'player'], ['bullet', seatColour(0), 'their bullet'],
    ['disc', seatColour(-1), 'enemy'], ['bullet', seatColour(-1), 'any other bullet'],
    ['frame', PICKUP, 'pickup'], ['ring', ENTITY, 'entity'], ['box', ENTITY, 'blocker'],
    ['box', WALL, 'wall'], ['box', LOW_WALL, 'low wall'],
  ];
  update(byId('legend'), entries.map(([shape, colour, name]) => {
    const mark = element('span', shape);
    mark.style.color = colour;
    return element('li', '', element('span', 'swatch', mark), name);
  }));
}

/** @param {string} why */
export function clearPicture(why) {
  canvas.width = 0;
  setText('picture-about', why);
}

/**
 * @param {import('./api.js').Picture} picture
 * @param {import('./api.js').Room} room
 */
export function showPicture(picture, room) {
  const present = (room.sessions ?? []).filter((session) => !session.left);
  draw(picture, new Map(present.map(({ seat, name }) => [seat, name])));
  const isSample = picture.bullets.length < picture.bullet_count;
  const parts = [
    `tick ${picture.tick}`,
    counted(picture.bullet_count, 'bullet') +
      (isSample ? ` (${count(picture.bullets.length)} drawn)` : ''),
    counted(picture.enemies.length, 'enemy', 'enemies'),
    counted(picture.pickups.length, 'pickup'),
  ];
  setText('picture-about', parts.join(' · '));
}

/**
 * @param {import('./api.js').Picture} picture
 * @param {Map<number, string>} names by seat
 */
function draw(picture, names) {
  const pen = canvas.getContext('2d');
  if (pen === null) return;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const scale = Math.min(canvas.width / picture.width, canvas.height / picture.height);
  const pixel = devicePixelRatio / scale;
  pen.setTransform(scale, 0, 0, scale, (canvas.width - picture.width * scale) / 2, 0);
  pen.rect(0, 0, picture.width, picture.height);
  pen.clip();

  pen.fillStyle = FLOOR;
  pen.fill();
  /** @type {(boxes: number[][], colour: string) => void} */
  const fill = (boxes, colour) => {
    pen.fillStyle = colour;
    for (const [left, top, right, bottom] of boxes) {
      pen.fillRect(left, top, right - left, bottom - top);
    }
  };
  fill(picture.low_walls, LOW_WALL);
  fill(picture.walls, WALL);
  fill(picture.blockers, ENTITY);

  /** @type {(mark: number[], leastPixels: number) => void} */
  const disc = ([x, y, radius, seat], leastPixels) => {
    pen.fillStyle = seatColour(seat);
    pen.beginPath();
    pen.arc(x, y, Math.max(radius, leastPixels * pixel), 0, 2 * Math.PI);
    pen.fill();
  };
  pen.strokeStyle = PICKUP;
  pen.lineWidth = pixel;
  for (const [x, y] of picture.pickups) {
    pen.strokeRect(x - 2.5 * pixel, y - 2.5 * pixel, 5 * pixel, 5 * pixel);
  }
  pen.strokeStyle = ENTITY;
  for (const [x, y, radius] of picture.entities) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
  for (const mark of picture.bullets) {
    // Zones and blasts would hide what is under them.
    pen.globalAlpha = mark[2] > 4 * pixel ? 0.25 : 0.9;
    disc(mark, 1.2);
  }
  pen.globalAlpha = 1;
  for (const mark of picture.enemies) disc(mark, 3);

  pen.font = `${11 * pixel}px system-ui, sans-serif`;
  pen.textAlign = 'center';
  pen.strokeStyle = 'white';
  pen.lineWidth = 1.5 * pixel;
  for (const mark of picture.players) {
    const [x, y, trueRadius, seat, degrees] = mark;
    const radius = Math.max(trueRadius, 4.5 * pixel);
    const aim = (degrees * Math.PI) / 180;
    disc(mark, 4.5);
    pen.moveTo(x, y);
    pen.lineTo(x + 2 * radius * Math.cos(aim), y + 2 * radius * Math.sin(aim));
    pen.stroke();
    pen.fillStyle = 'white';
    const name = names.get(seat) ?? '';
    const half = Math.min(pen.measureText(name).width, MAX_NAME_PIXELS * pixel) / 2;
    const above = y - radius - 5 * pixel;
    pen.fillText(
      name,
      Math.min(Math.max(x, half), picture.width - half),
      above > 11 * pixel ? above : y + radius + 13 * pixel,
      MAX_NAME_PIXELS * pixel,
    );
  }
}
