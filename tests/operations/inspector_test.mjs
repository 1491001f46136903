// The inspector in headless Chromium. It leaves screenshots in build/screenshots.
/* global document, getComputedStyle, innerHeight, innerWidth */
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

const isOnScreen = (page, selector) => page.locator(selector).first().evaluate((one) => {
  const { top, bottom, left, right } = one.getBoundingClientRect();
  return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
});

function starterWith(t, rules, more = '') {
  const game = temporaryFolder(t);
  writeFileSync(join(game, 'game.toml'), readRepository('server/games/starter/game.toml') + more);
  writeFileSync(join(game, 'rules.lua'), rules);
  return game;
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
  await shows('#sessions tr', /bot-\dcapped\d+\sactive · \d+\sparked.*hard cap 80 · soft cap 100.*kB\/s/);
  await shows('#advice li', /raise pools.session.hard_cap to \d+, pools.session.soft_cap to \d+/);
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
  await shows('#room-pools tr', /enemy:grunt[a-z]+\d+\sactive/);
  await page.reload();
  await shows('#room-name', 'yard');
  await shows('#picture-about', 'tick');
  await shows('#legend', /player.*enemy.*pickup.*wall/);
  await page.emulateMedia({ colorScheme: 'dark' });
  await photograph('yard');

  const isCut = () => [...document.querySelectorAll('th, td')].some((cell) =>
    cell.getBoundingClientRect().right > cell.closest('.card').getBoundingClientRect().right);
  await page.setViewportSize({ width: 1024, height: 768 });
  assert.equal(await page.evaluate(isCut), false);
  await photograph('tablet');

  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.equal(await page.evaluate(isCut), false);
  await page.getByRole('searchbox').fill('');
  await page.getByRole('link', { name: 'duel' }).click();
  await shows('#room-name', 'duel');
  await eventually('the room to be on the screen', () => isOnScreen(page, '#room-name'));
  await page.locator('#sessions .name').first().scrollIntoViewIfNeeded();
  assert.ok(await isOnScreen(page, '#sessions .name') && await isOnScreen(page, '#sessions .badge'));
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
  const leaker = starterWith(t, `events.on("start", function()
    timers.every(1, function() pool.take("junk", nil, 9, 9) end)
  end)`, '[entities.junk]\nradius = 4');
  const server = await startServer(t, ['--game', leaker, '--offer-game', churner]);
  await server.call('POST', '/v1/rooms', { name: 'churn', game: 'skirmish' });
  server.bots('--room', 'leak');
  server.bots('--room', 'churn');

  const { page, shows } = await open(t, server.url);
  await page.getByRole('link', { name: 'leak' }).click();
  await shows('#advice li', /leaking.*set entities\.junk\.lifetime to 20/);
  await page.getByRole('link', { name: 'churn' }).click();
  await shows('#advice li', /churning.*raise pools\.session\.recycle_bin/);
});

test('it names a room that is slowed, with its share of the time', async (t) => {
  const game = starterWith(t, `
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
  await page.setViewportSize({ width: 390, height: 300 });
  await page.locator('#nothing').scrollIntoViewIfNeeded();
  assert.deepEqual([await isOnScreen(page, '#state'), await isOnScreen(page, '#unreachable')], [false, true]);
  assert.deepEqual(faults, []);
});

test('the focus stays with its room, and the address has the room and the filter', async (t) => {
  const server = await startServer(t);
  const makeRoom = (name, game) => server.call('POST', '/v1/rooms', { name, game });
  await makeRoom('m one');
  await makeRoom('n two', 'arena');
  const { page, faults, shows } = await open(t, server.url);
  await shows('#room-name', 'm one');
  assert.match(page.url(), /#room=m\+one$/);

  await page.getByRole('link', { name: 'n two' }).focus();
  await makeRoom('a new');
  await shows('#rooms .entry:first-child', 'a new');
  assert.equal(await page.locator('#room-name').textContent(), 'm one');
  await page.keyboard.press('Enter');
  await shows('#room-name', 'n two');

  await page.getByRole('searchbox').fill('  arena   N ');
  await eventually('one room', async () => (await page.locator('#rooms .entry').count()) === 1);
  await page.reload();
  await shows('#room-name', 'n two');
  assert.equal(await page.getByRole('searchbox').inputValue(), 'arena   N');
  await page.getByRole('searchbox').fill('arena one');
  await shows('#more-rooms', 'No room matches “arena one”');
  assert.deepEqual(faults, []);
});

test('a picture that fails leaves none, and the list counts the bullets that the picture does', async (t) => {
  const game = starterWith(t, `events.on("join", function(player)
    player:fire({ bullet = "bolt", pellets = 3, spread = 9 })
    world.fire({ bullet = "bolt", x = 9, y = 9, pellets = 4, spread = 9 })
    game.pause()
  end)`);
  const server = await startServer(t, ['--game', game]);
  server.bots('--room', 'a');
  await server.call('POST', '/v1/rooms', { name: 'b' });
  await server.hasPlayers(1);
  const { page, shows } = await open(t, `${server.url}/#room=a`);
  await shows('#picture-about', '7 bullets');
  await shows('#rooms .entry', '7 bullets');

  await page.route('**/v1/picture*', (route) => route.fulfill({ status: 503 }));
  await page.locator('#rooms [data-key="b"]').click();
  await shows('#room-name', 'b');
  await shows('#picture-about', 'no picture');
  assert.equal(await page.locator('#picture').evaluate((canvas) => canvas.width), 0);
});

test('it shows a failed reload and a failed script, and which totals are from before a reload', async (t) => {
  const game = starterWith(t, 'events.on("start", function() game.fill_with_bots(2) end)');
  const save = (rules) => writeFileSync(join(game, 'rules.lua'), rules);
  const server = await startServer(t, ['--game', game, '--watch']);
  server.bots('--room', 'r');
  const { page, faults, shows, photograph } = await open(t, server.url);
  await shows('#sessions tr', 'a bot in the server');

  save('local = 1');
  await shows('#failures', /starter was not reloaded.*rules\.lua:1: <name> expected/);
  save('events.on("join", function() timers.after(1, function() error("<b>no</b>") end) end)');
  await shows('#failures', /^failed A script’s failure paused the room r .*rules\.lua:1: <b>no<\/b>/);
  await shows('#rooms .entry', 'failed');
  await shows('#sessions tr', /100 \+100\searlier/);
  await photograph('failed');
  save('');
  await page.locator('#failures').waitFor({ state: 'hidden' });
  assert.deepEqual(faults, []);
});

test('it shows a room that a script has ended', async (t) => {
  const server = await startServer(t, ['--game', starterWith(t, 'events.on("join", function() error("no") end)')]);
  server.bots('--room', 'r');
  await (await open(t, server.url)).shows('#failures', /failure ended the room r .*rules\.lua:1: no/);
});

test('each badge has a contrast of 4.5 to 1, light or dark', async (t) => {
  const server = await startServer(t);
  for (const colorScheme of ['light', 'dark']) {
    const { page, shows } = await open(t, server.url, { colorScheme });
    await shows('#state', 'ready');
    const ratios = await page.evaluate(() => {
      const pen = document.createElement('canvas').getContext('2d');
      const luminanceOf = (colour) => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
          .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      };
      const badge = document.getElementById('state');
      return ['idle', 'healthy', 'cold', 'churning', 'capped', 'leaking'].map((state) => {
        badge.dataset.state = state;
        const { color, backgroundColor } = getComputedStyle(badge);
        const both = [color, backgroundColor].map(luminanceOf);
        return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
      });
    });
    assert.ok(Math.min(...ratios) >= 4.5, `${colorScheme}: ${ratios}`);
  }
});
