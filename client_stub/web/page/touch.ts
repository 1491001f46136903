// Two thumbs: a stick appears where each lands, on the left to move and on the right to aim and fire.
import { byId } from './dom.js';

const REACH_PIXELS = 48;

export class Stick {
  /** Each from -1 to 1. */
  x = 0;
  y = 0;
  #thumb: PointerEvent | undefined;

  constructor(readonly id: string) {}

  press(event: PointerEvent): void {
    if (this.#thumb) return;
    this.#thumb = event;
    byId(this.id).style.translate = `${event.clientX}px ${event.clientY}px`;
    this.move(event);
  }

  move({ pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== this.#thumb?.pointerId) return;
    const x = clientX - this.#thumb.clientX;
    const y = clientY - this.#thumb.clientY;
    const whole = Math.max(Math.hypot(x, y), REACH_PIXELS);
    this.#show(x / whole, y / whole);
  }

  /** With no event, whichever thumb it has. */
  release(event?: PointerEvent): void {
    if (event && event.pointerId !== this.#thumb?.pointerId) return;
    this.#thumb = undefined;
    this.#show(0, 0);
  }

  #show(x: number, y: number): void {
    [this.x, this.y] = [x, y];
    const base = byId(this.id);
    base.hidden = !this.#thumb;
    (base.firstElementChild as HTMLElement).style.translate = `${x * REACH_PIXELS}px ${y * REACH_PIXELS}px`;
  }
}
