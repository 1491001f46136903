// The white shapes that everything is drawn with, painted once onto one texture.
import { CanvasSource, Rectangle, Texture } from 'pixi.js';

/** In pixels of the texture. */
const SHAPE_RADIUS = 56;
const CELL = 128;

type Brush = CanvasRenderingContext2D;

function circle(brush: Brush, radius: number): void {
  brush.beginPath();
  brush.arc(0, 0, radius, 0, 2 * Math.PI);
}

/** Corners at those distances from the middle, spread evenly and starting to the right. */
function outline(brush: Brush, distances: number[], opacity = 0.28): void {
  brush.beginPath();
  distances.forEach((distance, at) => {
    const angle = (2 * Math.PI * at) / distances.length;
    brush.lineTo(0.92 * distance * Math.cos(angle), 0.92 * distance * Math.sin(angle));
  });
  brush.closePath();
  brush.stroke();
  brush.globalAlpha = opacity;
  brush.fill();
}

const polygon = (corners: number) => (brush: Brush) => outline(brush, Array(corners).fill(1));

const PAINTERS = {
  square: (brush: Brush) => brush.fillRect(-1.1, -1.1, 2.2, 2.2),
  disc(brush: Brush) {
    circle(brush, 1);
    brush.fill();
  },
  bubble: polygon(32),
  glow(brush: Brush) {
    const light = (brush.fillStyle = brush.createRadialGradient(0, 0, 0, 0, 0, 1));
    for (let step = 0; step <= 8; ++step) {
      light.addColorStop(step / 8, `rgb(255 255 255 / ${(1 - step / 8) ** 2.2})`);
    }
    brush.fillRect(-1, -1, 2, 2);
  },
  triangle: polygon(3),
  diamond: polygon(4),
  pentagon: polygon(5),
  hexagon: polygon(6),
  star: (brush: Brush) => outline(brush, Array(6).fill([1, 0.55]).flat()),
  cross(brush: Brush) {
    brush.fillRect(-1, -0.22, 2, 0.44);
    brush.fillRect(-0.22, -1, 0.44, 2);
  },
  ship(brush: Brush) {
    const hull = new Path2D('M0.92 0L-0.7 0.66L-0.34 0L-0.7 -0.66Z');
    brush.stroke(hull);
    brush.globalAlpha = 0.6;
    brush.fill(hull);
  },
};

export type Shape = keyof typeof PAINTERS;

export function paintShapes(): Record<Shape, Texture> {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = 4 * CELL;
  const brush = canvas.getContext('2d') as Brush;
  const source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true });
  const entries = Object.entries(PAINTERS).map(([name, paint], at) => {
    const x = ((at % 4) + 0.5) * CELL;
    const y = (Math.floor(at / 4) + 0.5) * CELL;
    brush.save();
    brush.setTransform(SHAPE_RADIUS, 0, 0, SHAPE_RADIUS, x, y);
    Object.assign(brush, { fillStyle: '#fff', strokeStyle: '#fff', lineWidth: 0.15, lineJoin: 'round' });
    paint(brush);
    brush.restore();
    // Of the square only the middle is used, so that it stays solid however it is stretched.
    const half = name === 'square' ? 1 : SHAPE_RADIUS;
    const frame = new Rectangle(x - half, y - half, 2 * half, 2 * half);
    return [name, new Texture({ source, frame })];
  });
  return Object.fromEntries(entries);
}
