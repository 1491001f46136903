// One session on the screen: in each frame it reads the controls, updates the client and draws.
import type { Client } from 'volley-client';

import { drawBullets } from './bullets.js';
import { Camera } from './camera.js';
import type { Controls } from './controls.js';
import { setText } from './dom.js';
import { Effects } from './effects.js';
import { Focus } from './focus.js';
import { Hud } from './hud.js';
import type { Painter } from './painter.js';
import { drawArena, drawEnemies, drawEntities, drawPickups, drawPlayer } from './scene.js';

const HELP_SECONDS = 12;

export class Match {
  readonly focus: Focus;
  readonly hud: Hud;
  readonly #camera: Camera;
  readonly #effects: Effects;
  #age = 0;

  constructor(readonly client: Client, readonly controls: Controls) {
    this.focus = new Focus(client);
    this.hud = new Hud(client, this.focus);
    this.#camera = new Camera(client, this.focus);
    document.body.classList.toggle('spectator', client.game.isSpectator);
    this.#effects = new Effects(client);
    client.on('level', (game) => {
      controls.showButtons(game);
      document.title = `${game.name} · ${game.room}`;
    });
  }

  runFrame(painter: Painter, seconds: number): void {
    const { client } = this;
    const { view } = this.#camera;
    const now = (this.#age += seconds);
    const { x = 0, y = 0 } = client.own ?? {};
    client.setInput(this.controls.read((x - view.x) * view.scale, (y - view.y) * view.scale, view.scale));
    client.update();
    this.hud.update(now);
    setText('help', this.#help());

    this.#camera.update(seconds);
    painter.view = view;
    drawArena(painter, client.game);
    drawEntities(painter, client);
    drawPickups(painter, client, now);
    drawEnemies(painter, client, now);
    drawBullets(painter, client);
    for (const player of client.players) drawPlayer(painter, player, client.game, now);
    this.#effects.draw(painter, seconds);
  }

  #help(): string {
    const { game } = this.client;
    if (game.isSpectator) return `Watching ${this.focus.player?.name ?? 'the room'}`;
    return this.#age < HELP_SECONDS ? this.controls.helpFor(game) : '';
  }
}
