// Keys and mouse, a gamepad and touch, as one input.
import { Button, type Game, type Input } from 'volley-client';

import { byId, element } from './dom.js';
import { Stick } from './touch.js';

const DEAD_ZONE = 0.25;
const FIRST_EXTRA_BUTTON = 3;
/** For the game's own buttons, in their order. Keys go by their places, whatever the layout. */
const EXTRA_KEYS = ['R', 'Q', 'E', 'F', 'C'];
const BUTTON_OF_KEY = new Map<string, number>([
  ['Space', Button.dash], ['ShiftLeft', Button.dash],
  ...EXTRA_KEYS.map((key, at) => [`Key${key}`, 1 << (FIRST_EXTRA_BUTTON + at)] as const),
]);

// The numbers of a standard gamepad's buttons.
const PAD = {
  a: 0, b: 1, x: 2, y: 3, leftBumper: 4, rightBumper: 5, leftTrigger: 6, rightTrigger: 7, back: 8, start: 9,
  leftStick: 10, up: 12, down: 13, left: 14, right: 15,
};
const BUTTON_OF_PAD = new Map<number, number>([
  [PAD.rightTrigger, Button.fire], [PAD.leftTrigger, Button.altFire], [PAD.a, Button.dash], [PAD.leftBumper, Button.dash],
  ...[PAD.x, PAD.y, PAD.b, PAD.rightBumper, PAD.leftStick].map((pad, at) => [pad, 1 << (FIRST_EXTRA_BUTTON + at)] as const),
]);
const PAD_CHOICES = [PAD.left, PAD.up, PAD.right, PAD.down];

export interface Commands {
  /** Counting from 1. */
  choose(choice: number): void;
  toggleOverlay(): void;
  followNext(): void;
  confirm(): void;
}

export class Controls {
  /** While it is not, keys are the menu's. */
  isPlaying = false;
  readonly #keys = new Set<string>();
  readonly #moveStick = new Stick('move-stick');
  readonly #aimStick = new Stick('aim-stick');
  #mouse: { x: number; y: number } | undefined;
  #heldButtons = 0;
  /** Pressed since the last frame, so that a short press is not missed. */
  #tapped = 0;
  #padPressed: boolean[] = [];
  #aim = 0;

  constructor(arena: HTMLElement, readonly commands: Commands) {
    document.body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
    addEventListener('keydown', (event) => this.#pressKey(event));
    addEventListener('keyup', ({ code }) => this.#keys.delete(code));
    addEventListener('blur', () => this.#releaseAll());
    arena.oncontextmenu = (event) => event.preventDefault();
    arena.onpointerdown = (event) => {
      arena.setPointerCapture(event.pointerId);
      document.body.classList.toggle('touch', event.pointerType === 'touch');
      if (event.pointerType === 'touch') (event.clientX < innerWidth / 2 ? this.#moveStick : this.#aimStick).press(event);
      this.#point(event);
    };
    arena.onpointermove = (event) => this.#point(event);
    arena.onpointerup = arena.onpointercancel = (event) => {
      this.#point(event);
      for (const stick of [this.#moveStick, this.#aimStick]) stick.release(event);
    };
  }

  /** Gives each of the game's buttons but fire one on the screen, for thumbs. */
  showButtons({ buttons, weapons }: Game): void {
    const isUsed = (button: number) => button !== Button.altFire || weapons.some((one) => one.button === button);
    byId('pad').replaceChildren(...buttons.slice(1).filter(({ button }) => isUsed(button)).map(({ name, button }) => {
      const key = element('button', '', name.replace('_', ' '));
      key.onpointerdown = () => (this.#tapped |= this.#heldButtons |= button);
      key.onpointerup = key.onpointercancel = key.onpointerleave = () => (this.#heldButtons &= ~button);
      key.oncontextmenu = (event) => event.preventDefault();
      return key;
    }));
  }

  helpFor({ buttons }: Game): string {
    if (document.body.classList.contains('touch')) return 'Left thumb moves. Right thumb aims and fires.';
    const extras = buttons.slice(FIRST_EXTRA_BUTTON).map(({ name }, at) => `${EXTRA_KEYS[at]} ${name}`);
    return ['WASD moves', 'the mouse aims and fires', 'Space dashes', ...extras]
      .map((hint) => hint.replaceAll(' ', '\u00a0')).join(' · ');
  }

  /** `x` and `y` are the player's place on the page, which has `scale` pixels to a unit. */
  read(x: number, y: number, scale: number): Input {
    const held = (...codes: string[]) => Number(codes.some((code) => this.#keys.has(code)));
    const pad = navigator.getGamepads?.().find((one) => one?.connected);
    const [padX = 0, padY = 0, padAimX = 0, padAimY = 0] = pad?.axes ?? [];
    const padMoves = Number(Math.hypot(padX, padY) > DEAD_ZONE);
    let buttons = this.#heldButtons | this.#tapped | this.#readPadButtons(pad?.buttons ?? []);
    this.#tapped = 0;
    for (const code of this.#keys) buttons |= BUTTON_OF_KEY.get(code) ?? 0;

    const aimX = padAimX + this.#aimStick.x;
    const aimY = padAimY + this.#aimStick.y;
    if (Math.hypot(aimX, aimY) > DEAD_ZONE) {
      this.#mouse = undefined;
      this.#aim = Math.atan2(aimY, aimX);
      buttons |= Button.fire;
    }
    const mouse = this.#mouse;
    if (mouse) this.#aim = Math.atan2(mouse.y - y, mouse.x - x);
    return {
      moveX: held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft') + padX * padMoves + this.#moveStick.x,
      moveY: held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp') + padY * padMoves + this.#moveStick.y,
      aim: this.#aim,
      aimDistance: mouse ? Math.hypot(mouse.x - x, mouse.y - y) / scale : 0,
      buttons,
    };
  }

  #pressKey(event: KeyboardEvent): void {
    const { code } = event;
    if (!this.isPlaying || event.ctrlKey || event.metaKey || event.altKey) return;
    if (code === 'Tab' || code === 'Space' || code.startsWith('Arrow')) event.preventDefault();
    if (event.repeat) return;
    this.#keys.add(code);
    this.#tapped |= BUTTON_OF_KEY.get(code) ?? 0;
    if (code === 'Tab') this.commands.toggleOverlay();
    if (code === 'Space') this.commands.followNext();
    if (/^Digit[1-9]$/.test(code)) this.commands.choose(Number(code.at(-1)));
  }

  #point(event: PointerEvent): void {
    if (event.pointerType === 'touch') {
      for (const stick of [this.#moveStick, this.#aimStick]) stick.move(event);
      return;
    }
    this.#mouse = { x: event.clientX, y: event.clientY };
    // The left and right buttons have the same bits as fire and its alternative.
    this.#tapped |= this.#heldButtons = event.buttons & (Button.fire | Button.altFire);
  }

  #readPadButtons(states: readonly GamepadButton[]): number {
    let buttons = 0;
    states.forEach(({ pressed }, number) => {
      if (pressed) buttons |= BUTTON_OF_PAD.get(number) ?? 0;
      if (!pressed || this.#padPressed[number]) return;
      if (PAD_CHOICES.includes(number)) this.commands.choose(PAD_CHOICES.indexOf(number) + 1);
      if (number === PAD.back) this.commands.toggleOverlay();
      if (number === PAD.a) this.commands.followNext();
      if (number === PAD.start) this.commands.confirm();
    });
    this.#padPressed = states.map(({ pressed }) => pressed);
    return buttons;
  }

  #releaseAll(): void {
    this.#keys.clear();
    this.#heldButtons = 0;
    for (const stick of [this.#moveStick, this.#aimStick]) stick.release();
  }
}
