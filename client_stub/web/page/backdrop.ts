// A spiral of bullets behind the menu, until there is a match to show.
import { FULL_TURN, type Painter } from './painter.js';
import { cool, warm } from './palette.js';

const ARMS = 9;
const SPACING = 46;

export function drawBackdrop(painter: Painter, now: number): void {
  painter.view = { x: -innerWidth / 2, y: -innerHeight / 2, scale: 1 };
  const farthest = Math.hypot(innerWidth, innerHeight) / 2;
  for (let arm = 0; arm < ARMS; ++arm) {
    const rgb = arm % 3 === 0 ? cool(arm) : warm(arm);
    for (let distance = (30 * now) % SPACING; distance < farthest; distance += SPACING) {
      const angle = (FULL_TURN * arm) / ARMS + distance / 330;
      const [x, y] = [distance * Math.cos(angle), distance * Math.sin(angle)];
      painter.light.colour(rgb).shape('glow', x, y, 24);
      painter.front.colour(rgb).shape('disc', x, y, 5);
    }
  }
}
