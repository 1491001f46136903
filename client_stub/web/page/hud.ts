// What is shown over the arena: health, weapons, scores, the rules' messages, and the pool and link.
import { type Client, Flag, type Hit } from 'volley-client';

import { byId, cssColour, element, setChildren, setText, terms } from './dom.js';
import type { Focus } from './focus.js';
import { drawMinimap } from './minimap.js';
import { Colour, playerColour } from './palette.js';
import { figuresOf, wordsOf } from './words.js';

const REFRESH_SECONDS = 0.1;
const BANNER_SECONDS = 3;
const FEED_SECONDS = 4;
const ERROR_VALUE = 'volley:error';
const MOST = { feed: 5, scores: 8, values: 6, choices: 9 };

interface Notice { text: string; until: number }

const percent = (share: number) => `${Math.round(100 * Math.min(share, 1))}%`;
const span = (text: string) => element('span', '', text);

function setBar(id: string, share: number, rgb?: number): void {
  byId(id).style.width = percent(share);
  if (rgb) byId(id).style.background = cssColour(rgb);
}

export class Hud {
  #now = 0;
  #nextRefresh = 0;
  #banner: Notice = { text: '', until: 0 };
  #feed: Notice[] = [];
  #ownFigures: [string, string][] = [];

  constructor(readonly client: Client, readonly focus: Focus) {
    byId('choices').replaceChildren();
    client.on('message', ({ name, value }) => {
      if (name === 'say') this.#banner = { text: wordsOf(value), until: this.#now + BANNER_SECONDS };
      if (name === 'status') this.#ownFigures = figuresOf(value);
      if (name === 'choose') this.#offer(Array.isArray(value) ? value.slice(0, MOST.choices) : []);
    });
    client.on('joined', ({ seat, name }) => seat !== client.game.ownSeat && this.#tell(`${name} is here`));
    client.on('death', (death) => death.category === 'player' && this.#tellOfDeath(death));
    client.on('hit', ({ seat }) => {
      if (seat === client.game.ownSeat) byId('hurt').animate({ opacity: [0.8, 0] }, 350);
    });
  }

  /** Answers the rules' last offer, counting from 1. */
  choose(choice: number): void {
    const cards = byId('choices');
    if (choice <= cards.children.length && this.client.send('choose', choice)) cards.replaceChildren();
  }

  update(now: number): void {
    this.#now = now;
    if (now < this.#nextRefresh) return;
    this.#nextRefresh = now + REFRESH_SECONDS;
    const { client } = this;
    this.#showVitals();
    this.#showWeapons();
    this.#showScores();
    if (!byId('overlay').hidden) this.#showPoolAndLink();
    const values = [...client.values].filter(([name]) => name !== ERROR_VALUE).slice(0, MOST.values);
    setChildren('values', terms(values.map(([name, value]) => [name, wordsOf(value)])));
    setText('error', String(client.values.get(ERROR_VALUE) ?? ''));
    setText('headline', this.#headline());
    setText('banner', now < this.#banner.until ? this.#banner.text : '');
    drawMinimap(client);
  }

  #offer(choices: unknown[]): void {
    byId('choices').replaceChildren(...choices.map((choice, at) => {
      const card = element('button', '', element('b', '', String(at + 1)), wordsOf(choice));
      // A click would not come while another thumb is on a stick.
      card.onpointerdown = () => this.choose(at + 1);
      card.tabIndex = -1;
      return card;
    }));
  }

  #tell(text: string): void {
    this.#feed = [...this.#feed, { text, until: this.#now + FEED_SECONDS }].slice(-MOST.feed);
  }

  #tellOfDeath({ seat, by }: Hit): void {
    const nameOf = (wanted?: number) => this.client.players.find((player) => player.seat === wanted)?.name;
    const [victim, killer] = [nameOf(seat), nameOf(by?.seat)];
    if (victim) this.#tell(killer ? `${killer} shot ${victim}` : `${victim} is down`);
  }

  #headline(): string {
    const { status, own } = this.client;
    if (status.state === 'reconnecting') return 'The connection was lost. Reconnecting…';
    if (this.client.values.has(ERROR_VALUE)) return 'The game’s script has failed. Saving a mend starts the match again.';
    if (status.isPaused) return 'Paused';
    if (own?.health === 0) return 'You are down';
    return status.drainSeconds >= 0 ? 'The server is about to close' : '';
  }

  #showVitals(): void {
    const own = this.focus.player;
    byId('vitals').hidden = !own;
    if (!own) return;
    const share = own.health / own.fullHealth;
    setBar('health-bar', share, share < 0.3 ? Colour.danger : Colour.good);
    setText('health', String(own.health));
    const fields = Object.entries(this.client.fieldsOfPlayer(own.seat)).filter(([, value]) => typeof value === 'number');
    const figures = [['kills', own.kills], ...this.#ownFigures, ...fields];
    setText('figures', figures.map(([name, value]) => `${name}\u00a0${wordsOf(value)}`).join('   '));
  }

  // Only those that have ammunition, charge, or are switched between.
  #showWeapons(): void {
    const { weapons, game } = this.client;
    const switches = weapons.some((weapon) => !weapon.isSelected);
    setChildren('weapons', weapons.flatMap(({ kind, isSelected, ammo, reserve, reload, charge }) => {
      const { name, magazine } = game.weapons[kind];
      if (magazine === 0 && charge === 0 && !switches) return [];
      const shots = (magazine > 0 ? `${ammo} / ${magazine}` : '') + (reserve >= 0 ? ` +${reserve}` : '');
      const row = element('div', 'row panel', span(name), span(shots));
      const done = percent(Math.max(reload, charge));
      row.style.backgroundImage = `linear-gradient(90deg, #ffd45a55 ${done}, transparent ${done})`;
      row.style.opacity = isSelected ? '1' : '0.55';
      return [row];
    }));
  }

  #showScores(): void {
    const ranking = [...this.client.players].sort((a, b) => b.kills - a.kills).slice(0, MOST.scores);
    setChildren('scores', ranking.map((player) => {
      const row = element('li', 'row', span((player.flags & Flag.bot ? '[bot] ' : '') + player.name), span(`${player.kills} / ${player.deaths}`));
      row.style.color = cssColour(playerColour(player));
      row.style.opacity = player.health > 0 ? '1' : '0.5';
      return row;
    }));
    setChildren('feed', this.#feed.filter(({ until }) => this.#now < until).map(({ text }) => element('li', '', text)));
  }

  #showPoolAndLink(): void {
    const { status, bullets, enemies } = this.client;
    const { active, parked, hardCap, softCap, refused } = status.pool;
    const whole = Math.max(softCap, active + parked, 1);
    setText('pool', `${active} active, caps ${hardCap}/${softCap}`);
    setBar('pool-held', (active + parked) / whole);
    setBar('pool-active', active / whole, hardCap > 0 && active >= hardCap ? Colour.danger : Colour.own);
    setBar('pool-cap', hardCap / whole);
    setText('parked', `${parked} parked`);
    setText('refused', `${refused} refused`);
    const rate = `${(status.bytesPerSecond / 1000).toFixed(1)} kB/s`;
    setText('link', `${Math.round(1000 * status.roundTrip)} ms, ${percent(status.loss)} lost, ${rate}`);
    setText('corrections', String(status.corrections));
    setText('counts', `bullets ${bullets.count}, enemies ${enemies.count}`);
  }
}
