// Draws each frame afresh, with PixiJS particles that it keeps for reuse, and labels over them.
import 'pixi.js/unsafe-eval';
import { Container, Particle, ParticleContainer, type Texture, WebGLRenderer } from 'pixi.js';

import { byId, cssColour, element } from './dom.js';
import { Colour } from './palette.js';
import { paintShapes, type Shape } from './shapes.js';

export const FULL_TURN = 2 * Math.PI;
const MAX_LABELS = 64;

/** What part of the arena is shown: its corner, and the page's pixels to a unit. */
export interface View { x: number; y: number; scale: number }

/** Its shapes take the last `colour`. */
export class Layer {
  readonly container: ParticleContainer;
  readonly #spare: Particle[] = [];
  #used = 0;
  #colour = 0;

  constructor(readonly shapes: Record<Shape, Texture>, blendMode: 'normal' | 'add') {
    this.container = new ParticleContainer({
      texture: shapes.disc,
      blendMode,
      dynamicProperties: { vertex: true, position: true, rotation: true, uvs: true, color: true },
    });
  }

  colour(rgb: number, opacity = 1): this {
    const alpha = Math.round(255 * Math.min(Math.max(opacity, 0), 1));
    this.#colour = (alpha << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
    return this;
  }

  /** `stretch` lengthens it along its angle. */
  shape(shape: Shape, x: number, y: number, radius: number, angle = 0, stretch = 1): this {
    const texture = this.shapes[shape];
    const particle = (this.#spare[this.#used] ??= new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
    this.container.particleChildren[this.#used++] = particle;
    particle.texture = texture;
    particle.x = x;
    particle.y = y;
    particle.scaleY = (2 * radius) / texture.frame.height;
    particle.scaleX = particle.scaleY * stretch;
    particle.rotation = angle;
    particle.color = this.#colour;
    return this;
  }

  line(x: number, y: number, toX: number, toY: number, width: number): this {
    return this.shape('square', (x + toX) / 2, (y + toY) / 2, width / 2, Math.atan2(toY - y, toX - x),
      Math.hypot(toX - x, toY - y) / width);
  }

  box(x: number, y: number, width: number, height: number): this {
    return height > 0 ? this.shape('square', x + width / 2, y + height / 2, height / 2, 0, width / height) : this;
  }

  frame(x: number, y: number, width: number, height: number, edge: number): this {
    return this.box(x, y, width, edge).box(x, y + height - edge, width, edge)
      .box(x, y + edge, edge, height - 2 * edge).box(x + width - edge, y + edge, edge, height - 2 * edge);
  }

  arc(x: number, y: number, radius: number, width: number, from = 0, sweep = FULL_TURN): this {
    const sides = Math.ceil((sweep / FULL_TURN) * Math.min(12 + radius / 3, 48));
    const length = 2 * radius * Math.tan(sweep / sides / 2);
    for (let side = 0; side < sides; ++side) {
      const angle = from + (sweep * (side + 0.5)) / sides;
      this.shape('square', x + radius * Math.cos(angle), y + radius * Math.sin(angle), width / 2,
        angle + FULL_TURN / 4, length / width);
    }
    return this;
  }

  finish(): void {
    this.container.particleChildren.length = this.#used;
    this.container.update();
    this.#used = 0;
  }
}

export class Painter {
  // From the back to the front.
  readonly ground: Layer;
  readonly light: Layer;
  readonly bodies: Layer;
  readonly sparks: Layer;
  readonly front: Layer;
  view: View = { x: 0, y: 0, scale: 1 };

  readonly #stage = new Container();
  readonly #layers: Layer[];
  readonly #labels: HTMLElement[] = [];
  #labelsUsed = 0;

  /** Rejects if the browser has no WebGL. */
  static async create(canvas: HTMLCanvasElement): Promise<Painter> {
    const renderer = new WebGLRenderer();
    await renderer.init({
      canvas, background: Colour.beyond, skipExtensionImports: true,
      resolution: Math.min(devicePixelRatio, 2), antialias: devicePixelRatio < 2,
    });
    return new Painter(renderer);
  }

  private constructor(readonly renderer: WebGLRenderer) {
    const shapes = paintShapes();
    this.#layers = (['normal', 'add', 'normal', 'add', 'normal'] as const).map((blend) => new Layer(shapes, blend));
    [this.ground, this.light, this.bodies, this.sparks, this.front] = this.#layers;
    this.#stage.addChild(...this.#layers.map((layer) => layer.container));
  }

  /** Whether anything within `reach` of that place is in the view. */
  shows(x: number, y: number, reach: number): boolean {
    const { view, renderer: { screen } } = this;
    return x + reach > view.x && y + reach > view.y &&
      x - reach < view.x + screen.width / view.scale && y - reach < view.y + screen.height / view.scale;
  }

  label(text: string, x: number, y: number, rgb: number, opacity = 1): void {
    const left = (x - this.view.x) * this.view.scale;
    const top = (y - this.view.y) * this.view.scale;
    if (!this.shows(x, y, 0) || this.#labelsUsed === MAX_LABELS) return;
    const label = (this.#labels[this.#labelsUsed++] ??= byId('labels').appendChild(element('span', '')));
    if (label.textContent !== text) label.textContent = text;
    label.hidden = false;
    label.style.transform = `translate(${left}px, ${top}px) translate(-50%, -50%)`;
    label.style.color = cssColour(rgb);
    label.style.opacity = String(opacity);
  }

  /** Shows what has been drawn since the last call. */
  present(): void {
    const { renderer, view } = this;
    if (renderer.screen.width !== innerWidth || renderer.screen.height !== innerHeight) {
      renderer.resize(innerWidth, innerHeight);
    }
    for (const layer of this.#layers) layer.finish();
    for (const label of this.#labels.slice(this.#labelsUsed)) label.hidden = true;
    this.#labelsUsed = 0;
    this.#stage.scale.set(view.scale);
    this.#stage.position.set(-view.x * view.scale, -view.y * view.scale);
    renderer.render(this.#stage);
  }
}
