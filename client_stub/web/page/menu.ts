// The form before and between matches: a name, a room and its link, and what happened last.
import type { Ending } from 'volley-client';

import { byId, setChildren, setText, terms } from './dom.js';
import { figuresOf } from './words.js';

const TITLES: Record<Ending, string> = {
  left: 'Volley',
  matchOver: 'Match over',
  unreachable: 'No answer from the server',
  refused: 'The server said no',
  roomFull: 'This room is full',
  serverFull: 'The server is full',
  wrongVersion: 'This page is out of date',
  lost: 'The connection was lost',
  replaced: 'You are playing elsewhere',
  kicked: 'You were removed',
  closed: 'The room has closed',
  malformed: 'Something went wrong',
};

/** For the other endings, the reason is shown. */
const ADVICE: Partial<Record<Ending, string>> = {
  left: '',
  matchOver: '',
  unreachable: 'It may have stopped, or you may be offline.',
  roomFull: 'Type another room, or try again.',
};

const randomHex = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Returns what is kept under that name, after keeping `value` if there is one. */
function remembered(storage: 'localStorage' | 'sessionStorage', name: string, value?: string): string | null {
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return window[storage].getItem(name);
  } catch {
    // Storage is forbidden in some frames and private windows.
    return value ?? null;
  }
}

export interface Request { name: string; room: string; spectator: boolean }

export class Menu {
  /** It outlasts a reload, which so regains the seat. */
  player = remembered('sessionStorage', 'volley-player') ?? randomHex(16);
  readonly #name = byId<HTMLInputElement>('name');
  readonly #room = byId<HTMLInputElement>('room-name');
  readonly #link = byId<HTMLInputElement>('room-link');
  readonly #play = byId<HTMLButtonElement>('play');
  readonly #watch = byId<HTMLButtonElement>('watch');

  constructor(onSubmit: (request: Request) => void) {
    remembered('sessionStorage', 'volley-player', this.player);
    this.#name.value = remembered('localStorage', 'volley-name') ?? '';
    this.#room.value = new URLSearchParams(location.search).get('room') || `room-${randomHex(3)}`;
    this.#room.oninput = () => this.#showLink();
    this.#showLink();
    for (const id of ['copy', 'invite']) byId(id).onclick = () => this.#copyLink(byId(id));
    byId('form').onsubmit = (event) => {
      event.preventDefault();
      const name = this.#name.value.trim();
      remembered('localStorage', 'volley-name', name);
      this.#showLink();
      onSubmit({ name, room: this.#roomName(), spectator: event.submitter === this.#watch });
    };
    if (matchMedia('(pointer: fine)').matches) this.#name.focus();
  }

  /** The server would tell the old id of its last match again. */
  becomeNewPlayer(): void {
    remembered('sessionStorage', 'volley-player', (this.player = randomHex(16)));
  }

  submit(): void {
    if (!byId('menu').hidden) this.#play.click();
  }

  showConnecting(): void {
    this.#show('Connecting…', '', 'Play');
    this.#play.disabled = this.#watch.disabled = true;
  }

  showEnding(ending: Ending, reason: string, result?: unknown): void {
    const isOver = ending === 'matchOver' || ending === 'left';
    this.#show(TITLES[ending], ADVICE[ending] ?? reason.replace(/[^.!?]$/, '$&.'), isOver ? 'Play again' : 'Try again', result);
    this.#play.focus({ preventScroll: true });
    byId('menu').scrollTop = 0;
  }

  showFault(title: string, message: string): void {
    this.#show(title, message, 'Play');
    this.#play.disabled = this.#watch.disabled = true;
  }

  hide(): void {
    byId('menu').hidden = true;
  }

  #show(title: string, message: string, action: string, result?: unknown): void {
    setText('title', title);
    setText('message', message);
    setText('play', action);
    setChildren('result', terms(figuresOf(result)));
    this.#play.disabled = this.#watch.disabled = byId('menu').hidden = false;
  }

  #roomName(): string {
    return this.#room.value.trim() || (this.#room.placeholder ||= `room-${randomHex(3)}`);
  }

  #showLink(): void {
    const url = new URL(location.href);
    url.searchParams.set('room', this.#roomName());
    history.replaceState(null, '', url);
    url.search = `?${new URLSearchParams({ room: this.#roomName() })}`;
    this.#link.value = url.href;
  }

  // Only a secure page may write to the clipboard.
  #copyLink(button: HTMLElement): void {
    button.blur();
    const label = (button.dataset.label ??= button.textContent ?? '');
    const copy = async () => navigator.clipboard.writeText(this.#link.value);
    copy().then(() => {
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = label), 1500);
    }, () => prompt('Copy this link:', this.#link.value));
  }
}
