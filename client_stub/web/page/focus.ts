// Whom the page shows: the local player, or the one that a spectator follows.
import type { Client, Player } from 'volley-client';

const NOBODY = -1;

export class Focus {
  #followed = NOBODY;

  constructor(readonly client: Client) {}

  /** Undefined while a spectator sees the whole arena. */
  get player(): Player | undefined {
    const { own, players } = this.client;
    return own ?? players.find(({ seat }) => seat === this.#followed);
  }

  /** Goes from the whole arena to each player in turn, and back. */
  followNext(): void {
    if (!this.client.game.isSpectator) return;
    this.#followed = this.client.players.find(({ seat }) => seat > this.#followed)?.seat ?? NOBODY;
    this.client.follow(this.#followed);
  }
}
