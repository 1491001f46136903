// The page in Chromium, against the real server.
/* global document, window */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { eventually, inRepository, readRepository, start, temporaryFolder } from '../operations/programs.mjs';
import { launch, open } from './browser.mjs';
import { PARLOUR, startRelay, startWebServer, watchNatively } from './setting.mjs';

const browser = await launch();
after(() => browser.close());

async function enter(t, url, name, options) {
  const opened = await open(t, browser, `${url}${url.includes('?') ? '&' : '?'}room=r`, options);
  await opened.page.getByLabel('Your name').fill(name);
  await opened.page.getByRole('button', { name: 'Play' }).click();
  await opened.shows('#scores li', name);
  return opened;
}

/** Resolves once a native client has seen Ada fire, and walk by `walk(towardsTheRight)`. */
async function isSeenToMoveAndFire(t, server, walk) {
  const seen = watchNatively(t, server, 'r');
  const ada = () => seen().players.find(({ name }) => name === 'Ada');
  const { x, seat } = await eventually('Ada', () => ada()?.x > 0 && ada());
  const way = x < 1024 ? 1 : -1;
  await walk(way > 0);
  await eventually('her walk and her bullets', () =>
    (ada().x - x) * way > 150 && seen().bullets.some((bullet) => bullet.seat === seat));
  return seen;
}

const withKeysAndMouse = (page) => async (right) => {
  await page.mouse.move(500, 100);
  await page.mouse.down();
  await page.keyboard.down(right ? 'd' : 'a');
};

test('a player moves and fires at 150 ms, finishes a match and starts another', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const { page, faults, shows, photograph } = await enter(t, `${server.web}?latency=150`, 'Ada');
  assert.equal(await page.locator('#room-link').inputValue(), `${server.web}?room=r`);
  await isSeenToMoveAndFire(t, server, withKeysAndMouse(page));
  await shows('#link', /^(1[5-9]\d|[2-9]\d\d) ms/);
  await shows('#pool', '40 active, caps 40/50');
  await shows('#values', 'wave1');
  await photograph('parlour');

  await page.keyboard.press('2');
  await page.mouse.up();
  await shows('#title', 'Match over');
  await shows('#result', 'chose2');
  await photograph('match-over');
  await page.getByRole('button', { name: 'Play again' }).click();
  await page.locator('#menu').waitFor({ state: 'hidden' });
  await shows('#choices button', 'Right');
  assert.deepEqual(faults, []);
});

test('a spectator sees the room, follows a player, and takes no seat', async (t) => {
  const game = temporaryFolder(t);
  writeFileSync(join(game, 'game.toml'), readRepository('server/example_backend/game/game.toml'));
  writeFileSync(join(game, 'rules.lua'), `events.on("join", function(player)
    if player.name == "Eve" then player:kick("<b>Not</b> today.") end
  end)`);
  const server = await startWebServer(t, game);
  const { page, faults, shows, photograph } = await open(t, browser, `${server.web}?room=r`);
  const watch = page.getByRole('button', { name: 'Watch' });
  await watch.click();
  await shows('#message', 'no room "r".');
  server.bots('--room', 'r', '--bots', '2', '--style', 'hunt');
  await server.hasPlayers(2);
  await page.getByLabel('Your name').fill('Eve');
  await page.getByRole('button', { name: 'Try again' }).click();
  await shows('#message', '<b>Not</b> today.');
  await photograph('turned-away');

  await watch.click();
  await shows('#help', 'Watching the room');
  await shows('#scores li', 'bot-2');
  await photograph('spectator');
  await page.keyboard.press('Space');
  await shows('#help', /Watching bot-\d/);
  await page.locator('#vitals').waitFor({ state: 'visible' });
  await photograph('spectator-following');
  for (let press = 0; press < 2; ++press) await page.getByRole('button', { name: 'Next player' }).click();
  await shows('#help', 'Watching the room');
  const [{ players, spectators }] = (await server.stats()).rooms;
  assert.deepEqual([players, spectators.length], [2, 1]);
  assert.deepEqual(faults.filter((fault) => !String(fault).includes('404')), []);
});

test('a player who is cut off, frozen in the background or reloads regains the seat', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const relay = await startRelay(t, server.web);
  const { page, faults, shows } = await enter(t, relay.url, 'Ada');
  const isBack = (times) => eventually(`return ${times}`, async () => {
    const [{ id, link }, other] = await server.sessions();
    assert.deepEqual([id, other], [1, undefined]);
    return link.connected && link.reconnections >= times && await page.locator('#headline').isHidden();
  });

  relay.cut();
  await shows('#headline', 'Reconnecting');
  relay.mend();
  await isBack(1);

  const tools = await page.context().newCDPSession(page);
  await tools.send('Debugger.enable');
  await tools.send('Debugger.pause');
  await eventually('the server to miss it', async () => !(await server.sessions())[0].link.connected);
  await tools.send('Debugger.disable');
  await isBack(2);

  await page.reload();
  await page.getByRole('button', { name: 'Play' }).click();
  await isBack(3);
  assert.deepEqual(faults, []);
});

test('two thumbs play at 390 x 720', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const { page, faults, shows, photograph } = await enter(t, server.web, 'Ada',
    { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });
  const tools = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    tools.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  const seen = await isSeenToMoveAndFire(t, server, async (right) => {
    await touch('touchStart', [90, 400], [300, 400]);
    await touch('touchMove', [right ? 150 : 30, 400], [300, 340]);
  });
  assert.ok(Math.abs(seen().players[0].angle - 1.5 * Math.PI) < 0.1, 'she aims upward');
  await photograph('thumbs');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await touch('touchEnd');
  await page.getByRole('button', { name: 'Left' }).tap();
  await shows('#result', 'chose1');
  assert.deepEqual(faults, []);
});

test('a gamepad plays', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const { page, shows } = await enter(t, server.web, 'Ada');
  const hold = (axes, button) => page.evaluate((pad) => (window.navigator.getGamepads = () => [null, pad]),
    { connected: true, axes, buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: at === button })) });
  await isSeenToMoveAndFire(t, server, (right) => hold([right ? 1 : -1, 0, 0, 1]));
  await hold([0, 0, 0, 0], 12);
  await shows('#result', 'chose2');
});

test('it says in plain words why it cannot play', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  await server.call('POST', '/v1/rooms', { name: 'r', max_players: 1 });
  server.bots('--room', 'r');
  await server.hasPlayers(1);
  const { page, shows, photograph } = await open(t, browser, `${server.web}?room=r`);
  await photograph('menu');
  await page.getByRole('button', { name: 'Play' }).click();
  await shows('#title', 'This room is full');
  await page.getByLabel('Room', { exact: true }).fill('mine');
  await page.getByRole('button', { name: 'Try again' }).click();
  await shows('#scores li', 'player');
  await server.stop();
  await shows('#message', 'the server shut down');
  await page.getByRole('button', { name: 'Try again' }).click();
  await shows('#title', 'No answer from the server');
});

test('names and the words of a game stay text', async (t) => {
  const markup = '<img src=x><b>';
  const game = temporaryFolder(t);
  writeFileSync(join(game, 'game.toml'), readRepository('tests/embedding/parlour/game.toml'));
  writeFileSync(join(game, 'rules.lua'), `
    events.on("join", function(player)
      timers.every(1, function() game.send("say", player.name) end)
      game.publish(player.name, player.name)
      player:send("status", { [player.name] = player.name })
      player:send("choose", { player.name })
    end)
    events.on("message", function(player) game.finish({ crew = { { name = player.name } } }) end)`);
  const server = await startWebServer(t, game);
  const { page, faults, shows } = await enter(t, server.web, markup);
  for (const place of ['#banner', '#values dt', '#values dd', '#figures', '#choices button']) await shows(place, markup);
  await page.keyboard.press('1');
  await shows('#result', markup);
  assert.equal(await page.locator('img').count(), 0);
  assert.deepEqual(faults, []);
});

test('it draws each bundled game', async (t) => {
  for (const game of ['arsenal', 'dungeon', 'drift', 'horde']) {
    await t.test(game, async (step) => {
      const server = await startWebServer(step, game);
      const { page, faults, shows, photograph } = await enter(step, server.web, 'Ada');
      server.bots('--room', 'r', '--bots', '3', '--style', 'hunt');
      await withKeysAndMouse(page)(true);
      await shows('#counts', /^bullets [1-9]/);
      await sleep(2000);
      await photograph(game);
      assert.deepEqual(faults, []);
    });
  }
});

test("a player plays over wss://, through nginx with the manual's settings", async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const folder = temporaryFolder(t);
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=test',
    '-keyout', 'key.pem', '-out', 'certificate.pem'], { cwd: folder, stdio: 'ignore' });
  const free = createServer().listen(0, '127.0.0.1');
  await once(free, 'listening');
  const { port } = free.address();
  await once(free.close(), 'close');
  const location = readRepository('docs/browser.md').match(/```nginx\n([^]*?)```/)[1]
    .replace('127.0.0.1:8777', new URL(server.web).host);
  writeFileSync(join(folder, 'nginx.conf'), `
    daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http {
      access_log off;
      ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path .;`).join(' ')}
      server { listen 127.0.0.1:${port} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem; ${location} }
    }`);
  const nginx = start(t, inRepository('build/tools/nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  await nginx.logged(/getrlimit/);

  const { page, faults } = await enter(t, `https://127.0.0.1:${port}/`, 'Ada', { ignoreHTTPSErrors: true });
  await isSeenToMoveAndFire(t, server, withKeysAndMouse(page));
  assert.equal((await server.sessions())[0].link.transport, 'websocket');
  assert.deepEqual(faults, []);
  await nginx.stop();
});
