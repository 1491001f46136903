// The npm package in Node, installed from its .tgz.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

import { eventually, inRepository, readRepository } from '../operations/programs.mjs';
import { NATIVE_FRAMES, newProject, PARLOUR, startRelay, startWebServer, watchNatively } from './setting.mjs';

const project = newProject({ after });
writeFileSync(join(project, 'main.js'), "export * from 'volley-client';");
const { Button, connect, VolleyError } = await import(join(project, 'main.js'));

async function play(t, options) {
  const client = await connect(options);
  t.after(() => client.leave());
  const heard = [];
  for (const type of ['level', 'joined', 'hit', 'shot', 'message', 'value', 'result', 'state', 'ended']) {
    client.on(type, (event) => heard.push([type, event]));
  }
  const until = (what, condition) => eventually(what, () => (client.update(), condition()));
  const next = (wanted) => until(wanted, () => {
    const at = heard.findIndex(([type]) => type === wanted);
    return at >= 0 && heard.splice(at, 1)[0][1];
  });
  return { client, until, next };
}

function rowsOf(table) {
  const { count, ...columns } = table;
  return Array.from({ length: count }, (_, at) =>
    Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[at]])));
}

// The package lists bullets in no order.
const sorted = (bullets) => bullets.sort((a, b) => a.id - b.id || a.flags - b.flags || a.angle - b.angle);

test('it reads the conversation of 0.1.0 exactly as the shared library does', async () => {
  const file = 'tests/compatibility/0.1.0/conversation.txt';
  const lines = readRepository(file).split('\n').map((line) => line.split(' '));
  const native = execFileSync(NATIVE_FRAMES, [inRepository(file)], { encoding: 'utf8', maxBuffer: 1 << 28 })
    .trim().split('\n').map((line) => JSON.parse(line));

  let tick = 0;
  let socket;
  let client;
  class Recorded {
    constructor() { socket = this; }
    close() {}
  }
  const token = lines.find(([word]) => word === 'token')[2];
  connect({ getToken: async () => ({ token, websocket: 'ws://unused' }), WebSocket: Recorded, clock: () => tick * 0.016666667 })
    .then((connected) => (client = connected));
  await eventually('its socket', () => socket);

  let compared = 0;
  for (const frame of native) {
    ++tick;
    for (const [word, at, data] of lines) {
      if (word === 'server' && Number(at) === tick) socket.onmessage?.({ data: Buffer.from(data, 'base64') });
    }
    if (!client) {
      // Until it has connected, the client runs when anything arrives.
      socket.onmessage({ data: Buffer.alloc(1) });
      await nextTurn();
    }
    if (!client) continue;
    client.update();
    const { bullets, enemies, pickups, players } = client;
    assert.deepEqual({ bullets: sorted(rowsOf(bullets)), enemies: rowsOf(enemies), pickups: rowsOf(pickups), players },
      { ...frame, bullets: sorted(frame.bullets) }, `in tick ${tick}`);
    compared += frame.bullets.length;
  }
  assert.ok(compared > 1000, `only ${compared} bullets`);
  assert.equal(client.status.ending, 'matchOver');
  assert.deepEqual(client.result, JSON.parse(lines.findLast(([word]) => word === 'seen').join(' ').split('; result ')[1]));
});

for (const game of ['server/games/arsenal', 'server/games/dungeon', 'tests/bench/workloads/curtain']) {
  test(`the bullets that it keeps from frame to frame are those that the C API lists anew, in ${game}`, async (t) => {
    const server = await startWebServer(t, inRepository(game));
    let api;
    let handle;
    const { instantiate } = WebAssembly;
    t.mock.method(WebAssembly, 'instantiate', async (...given) => {
      api = (await instantiate(...given)).exports;
      return { exports: { ...api, volley_create: () => (handle = api.volley_create()) } };
    }, { times: 1 });
    const impair = { latency: 0.05, jitter: 0.04, loss: 0.1 };
    const { client } = await play(t, { server: server.web, room: 'r', impair });
    const other = await play(t, { server: server.web, room: 'r' });
    other.client.setInput({ aim: 1, buttons: Button.fire });

    const capacity = 20_000;
    const items = api.malloc(48 * capacity + 4);
    let compared = 0;
    for (let frame = 0; frame < 600; ++frame) {
      await sleep(12);
      if (frame === 400) other.client.leave();
      other.client.update();
      client.setInput({ moveX: Math.cos(frame / 40), aim: frame / 20, buttons: Button.fire });
      client.update();
      if (frame % 100 > 90) continue;
      assert.equal(api.volley_get_bullets(handle, items, 48, capacity, items + 48 * capacity), 0);
      const view = new DataView(api.memory.buffer, items);
      const listed = Array.from({ length: view.getUint32(48 * capacity, true) }, (_, item) => {
        let at = 48 * item;
        const read = (type, bytes, names) => names.map((name) => [name, view[`get${type}`]((at += bytes) - bytes, true)]);
        return Object.fromEntries([
          ...read('Float32', 4, ['x', 'y', 'angle', 'radius', 'speed', 'height', 'length', 'arc', 'age']),
          ...read('Uint32', 4, ['id']), ...read('Int16', 2, ['kind', 'seat']),
          ...read('Uint8', 1, ['phase', 'movement']), ...read('Uint16', 2, ['flags']),
        ]);
      });
      assert.deepEqual(sorted(rowsOf(client.bullets)), sorted(listed), `in frame ${frame}`);
      compared += listed.length;
    }
    assert.ok(compared > 300, `only ${compared} bullets`);
  });
}

test('it moves and fires where a native client sees it, and has the whole of the game', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const { client, until, next } = await play(t, { server: server.web, room: 'r', name: 'Zoë 💥', watchPool: true });
  const seen = watchNatively(t, server, 'r');
  const game = await next('level');
  assert.deepEqual([game.name, game.room, game.width, game.enemies[0].health, game.entities[0].data, game.buttons[3].name],
    ['parlour', 'r', 2048, 77, { tint: '#ffffff' }, 'wave']);
  assert.deepEqual(await next('joined'), { seat: 0, name: 'Zoë 💥' });
  assert.deepEqual(await next('message'), { name: 'choose', value: ['Left', 'Right'] });

  const start = client.own.x;
  client.setInput({ moveX: start < 1024 ? 1 : -1, buttons: Button.fire | game.buttons[3].button });
  await until('the native client to see it', () =>
    Math.abs(seen().players.find(({ name }) => name === 'Zoë 💥')?.x - start) > 200 &&
    seen().bullets.some(({ seat }) => seat === 0));
  await until('a full pool', () => client.status.pool.active === 40 && client.bullets.count === 40);
  assert.equal((await next('shot')).refusal, null);
  assert.equal(client.weapons[0].reserve, 7);
  assert.deepEqual(client.fieldsOfPlayer(0), { mood: 'glad' });
  assert.deepEqual(client.players.map(({ name }) => name), ['Zoë 💥', 'native']);

  client.send('echo', ['💥'.slice(0, 1), '💥', '\\ud83d']);
  assert.deepEqual((await next('message')).value, ['\ufffd', '💥', '\\ud83d']);
  assert.ok(client.send('furnish'));
  const hit = await next('hit');
  assert.deepEqual([hit.category, hit.seat, hit.amount, hit.by.category], ['player', 0, 5, 'entity']);
  await until('the plate', () => client.entities.count === 1);
  assert.deepEqual(client.fieldsOf(client.entities.id[0]), { weight: 2.5 });
  client.send('publish', { best: [1] });
  await until('the value', () => client.values.has('score'));
  assert.deepEqual([...client.values], [['score', { best: [1] }], ['wave', 1]]);
  client.send('descend');
  assert.equal((await next('level')).width, 512);
  client.send('finish', { won: true });
  assert.deepEqual(await next('result'), { won: true });
  assert.equal((await next('ended')).ending, 'matchOver');
  assert.equal(client.send('echo'), false);
});

test('it keeps its seat while nothing updates it, and regains it after being cut off', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const relay = await startRelay(t, server.web);
  const { client, until, next } = await play(t, { server: relay.url });
  const [{ id }] = await eventually('its session', async () => (await server.sessions())[0] && server.sessions());
  client.send('echo', 'kept');
  // Longer than the link waits.
  await sleep(6000);
  assert.deepEqual([(await next('message')).name, (await next('message')).value], ['choose', 'kept']);
  assert.equal(client.status.reconnections, 0);

  relay.cut();
  await until('it to notice', () => client.status.state === 'reconnecting');
  await sleep(1000);
  relay.mend();
  await until('its seat', () => client.status.state === 'playing');
  assert.equal(client.status.reconnections, 1);
  assert.deepEqual((await server.sessions()).map((session) => session.id), [id]);
});

test('a backend can give the tokens, and each refusal and mistake says what is wrong', async (t) => {
  const server = await startWebServer(t, PARLOUR);
  const getToken = async () => (await server.call('POST', '/v1/join', { room: 'one' })).json();
  await server.call('POST', '/v1/rooms', { name: 'one', max_players: 1 });
  const admission = await getToken();
  const { client } = await play(t, { getToken: async () => admission });

  const closed = await startRelay(t, server.web);
  closed.cut();
  for (const [options, ending, words] of [
    [{}, undefined, /`server` or `getToken`/],
    [{ server: 'localhost:8777' }, undefined, /use an address such as/],
    [{ server: closed.url }, 'unreachable', /does not answer/],
    [{ server: server.web, room: 'one' }, 'roomFull', /is full/],
    [{ server: server.web, name: 'a\nb' }, 'refused', /name/],
    [{ getToken: async () => ({ token: admission.token }) }, 'refused', /--web-port/],
    [{ getToken: async () => ({ ...admission, token: 'AAAA' }) }, undefined, /no connect token/],
    [{ getToken: async () => ({ error: 'draining' }) }, 'refused', /and gave {"error":"draining"}/],
    [{ getToken: async () => admission }, 'refused', /bad_token/],
  ]) {
    await assert.rejects(connect(options), (failure) =>
      failure instanceof VolleyError && failure.ending === ending && words.test(failure.message), String(words));
  }
  assert.throws(() => client.setInput({ aim: NaN }), /not finite/);
  assert.throws(() => client.send('echo', 'x'.repeat(4000)), /over 3,900 bytes/);
  assert.throws(() => client.send('echo', 'x'.repeat(9000)), /too long/);
  assert.throws(() => client.send(''), /no name/);
  assert.throws(() => client.send(5), /must be text/);
  assert.throws(() => client.on('mesage', () => {}), /one of: level/);
  assert.throws(() => client.fieldsOfPlayer(client.own), /whole number/);
});

test('a frame with thousands of bullets makes less garbage than a few small objects', async (t) => {
  const server = await startWebServer(t, inRepository('tests/bench/workloads/hail'));
  let stoppedAt;
  const { client, until } = await play(t, { server: server.web, clock: () => stoppedAt ?? performance.now() / 1000 });
  await until('the bullets', () => client.bullets.count > 2000);
  // So that no datagram comes or goes.
  stoppedAt = performance.now() / 1000;
  const input = { moveX: 0.5 };
  const frames = 500;
  const growths = Array.from({ length: 41 }, () => {
    const before = process.memoryUsage();
    for (let frame = 0; frame < frames; ++frame) {
      client.setInput(input);
      client.update();
      const { count, x, kind } = client.bullets;
      input.buttons = kind[count - 1] & x.length;
    }
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed - before.heapUsed + arrayBuffers - before.arrayBuffers) / frames;
  });
  // A round with a collection in it shows nothing.
  const counted = growths.filter((bytes) => bytes >= 0).sort((a, b) => a - b);
  assert.ok(counted.length > 30 && counted[counted.length >> 1] < 256, growths.join(' '));
});

test('its types serve a strict program, and catch its mistakes', () => {
  writeFileSync(join(project, 'game.ts'), `
    import { connect } from 'volley-client';
    const client = await connect({ server: 'http://127.0.0.1:8777' });
    client.on('hit', ({ amount, by }) => amount + (by?.seat ?? 0) + client.bullets.x[0]);
    // @ts-expect-error
    client.on('hits', () => {});
    // @ts-expect-error
    client.setInput({ aim: 'up' });`);
  execFileSync(inRepository('client_stub/web/node_modules/.bin/tsc'),
    ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'game.ts'], { cwd: project, stdio: 'inherit' });
});
