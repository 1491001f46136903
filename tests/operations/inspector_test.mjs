// The inspector in headless Chromium. It leaves screenshots in build/screenshots.
/* global document */
import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';

import { chromium } from 'playwright-core';

import {
  eventually, inRepository, readRepository, startServer, temporaryFolder,
} from './programs.mjs';

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ??
    process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-sync'],
});
after(() => browser.close());

/** `faults` collects script errors, breaches of the security policy, and requests to elsewhere. */
async function open(t, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => line.text().includes('Security Policy') && faults.push(line.text()));
  page.on('request', (sent) => sent.url().startsWith(url) || faults.push(sent.url()));
  await page.goto(url);
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const photograph = (name) =>
    page.screenshot({ path: inRepository(`build/screenshots/${name}.png`), fullPage: true });
  return { page, faults, shows, photograph };
}

test('it goes from rooms to sessions to pools, with verdicts and a live picture', async (t) => {
  const server = await startServer(t, ['--workers', '2']);
  const { page, faults, shows, photograph } = await open(t, server.url);
  await shows('#nothing', 'No rooms yet');
  await photograph('empty');

  server.bots('--room', 'duel', '--bots', '3');
  await shows('#room-name', 'duel');
  await server.call('POST', '/v1/rooms', { name: 'yard', game: 'arsenal' });
  server.bots('--room', 'yard', '--bots', '4');
  await shows('#sessions tr', /bot-\d+ active · \d+ parked · 80 created.*capped.*kB\/s/);
  await shows('#advice li', 'raise pools.session.hard_cap');
  await shows('#tiles', /Players7in 2 rooms.*Tick time[\d.]+ .s.*Bytes per client[1-9]/);
  await eventually('a chart of several seconds', async () =>
    (await page.locator('#sessions .line').first().getAttribute('d')).split(' ').length > 2);
  assert.equal(await page.locator('#workers .entry').count(), 2);

  const frame = () => page.evaluate(() => document.getElementById('picture').toDataURL());
  await shows('#picture-about', /[1-9]\d+ bullets/);
  const first = await frame();
  await eventually('the picture to change', async () => (await frame()) !== first);
  await photograph('duel');

  await page.getByRole('searchbox').fill('yar');
  await page.getByRole('link', { name: 'duel' }).waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'yard' }).click();
  await shows('#room-pools tr', /enemy:grunt\d+ active/);
  await page.reload();
  await shows('#room-name', 'yard');
  await shows('#picture-about', 'tick');
  await page.emulateMedia({ colorScheme: 'dark' });
  await photograph('yard');

  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await photograph('phone');
  assert.deepEqual(faults, []);
});

test('names that look like markup stay text', async (t) => {
  const room = '<img src=x onerror=alert(1)>"&room=#%';
  const name = '</td><script>alert(2)</script> שלום';
  const server = await startServer(t);
  server.bots('--room', room);
  await server.hasPlayers(1);

  const { page, faults, shows } = await open(t, server.url);
  // Bots choose their own names, so this one is changed on its way to the page.
  await page.route('**/v1/stats*', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ body: (await response.text()).replaceAll('bot-1', name) });
  });
  await page.getByRole('link', { name: room }).click();
  await shows('#sessions .name', name);
  await shows('#advice li', name);
  await shows('#picture-about', 'tick');
  assert.equal(await page.locator('#room-name').textContent(), room);
  assert.equal(await page.locator('#columns :is(img, script)').count(), 0);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  assert.deepEqual(faults, []);
});

test('it shows a pool that churns and one that leaks', async (t) => {
  const variant = (changes) => {
    const folder = temporaryFolder(t);
    let text = readRepository('server/games/skirmish/game.toml');
    for (const [key, value] of Object.entries(changes)) {
      text = text.replaceAll(new RegExp(`^${key} = .*`, 'gm'), `${key} = ${value}`);
    }
    writeFileSync(join(folder, 'game.toml'), text);
    return folder;
  };
  const churner = variant({ recycle_bin: 0, shots_per_second: 10 });
  const leaker = variant({ name: '"mines"', speed: 1, lifetime: 60, shots_per_second: 1 });
  const server = await startServer(t, ['--game', leaker, '--offer-game', churner]);
  await server.call('POST', '/v1/rooms', { name: 'churn', game: 'skirmish' });
  server.bots('--room', 'leak');
  server.bots('--room', 'churn');

  const { page, shows } = await open(t, server.url);
  await page.getByRole('link', { name: 'leak' }).click();
  await shows('#advice li', /leaking.*lower bullets\.NAME\.lifetime/);
  await page.getByRole('link', { name: 'churn' }).click();
  await shows('#advice li', /churning.*raise pools\.session\.recycle_bin/);
});

test('it names a room that is slowed, with its share of the time', async (t) => {
  const game = temporaryFolder(t);
  writeFileSync(join(game, 'game.toml'), readRepository('server/games/starter/game.toml'));
  writeFileSync(join(game, 'rules.lua'), `
    local text = ("x"):rep(100000)
    events.on("tick", function() for _ = 1, game.settings.load or 0 do text:upper() end end)`);
  const server = await startServer(t, ['--game', game]);
  server.bots('--room', 'calm');
  // Each room works twice as hard as the last, so that one is too slow on a machine of any speed.
  let load = 16;
  const slowed = await eventually('a slowed room', async () => {
    const name = `load-${(load *= 2)}`;
    await server.call('POST', '/v1/rooms', { name, settings: { load } });
    const bot = server.bots('--room', name);
    const { time } = await eventually('its figures', async () =>
      (await server.stats()).rooms.find((room) => room.name === name && room.tick > 120));
    if (!time.slowed) await bot.stop();
    return time.slowed && name;
  });

  const { page, faults, shows, photograph } = await open(t, server.url);
  await shows('#room-time', /^It takes [\d.]+% of its worker’s time/);
  await page.getByRole('searchbox').fill('slowed');
  await page.getByRole('link', { name: slowed }).click();
  await shows('#room-time', /^Slowed to \d+ ticks a second\. It takes \d\d% .* scripts alone \d\d%/);
  await shows('#rooms .entry', /slowed.*\d\d%\stime/);
  await photograph('slowed');
  const metrics = await (await server.call('GET', '/metrics')).text();
  assert.match(metrics, new RegExp(`^volley_room_slowed\\{room="${slowed}"\\} 1$`, 'm'));
  assert.deepEqual(faults, []);
});

test('it says when the room ends, the server drains, and the server has gone', async (t) => {
  const server = await startServer(t);
  server.bots('--room', 'stays');
  await server.call('POST', '/v1/rooms', { name: 'goes' });
  await server.hasPlayers(1);
  const { page, faults, shows } = await open(t, server.url);
  await page.getByRole('link', { name: 'goes' }).click();
  await shows('#state', 'ready');

  await server.call('POST', '/v1/drain');
  await shows('#state', 'draining');
  await shows('#nothing', 'There is no room “goes” now');
  await server.stop();
  await shows('#state', 'unreachable');
  assert.deepEqual(faults, []);
});
