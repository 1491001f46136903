// The add-on in a real Godot, against a real server.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { inRepository, readRepository, startServer } from '../operations/programs.mjs';
import { GODOT, godot, newProject, RANGE, run, unpack } from './setting.mjs';

const errorsIn = ({ errors }) => [...errors.matchAll(/^(?:SCRIPT )?(?:ERROR|WARNING): (.*)/gm)].map(([, text]) => text);

async function open(project) {
  const opened = await godot(project, '--import');
  assert.deepEqual([opened.code, errorsIn(opened)], [0, []]);
  return project;
}

/** Gives the errors in Godot's console. Leaks at the exit are among them. */
async function pass(project, scenario, ...args) {
  const ran = await godot(project, '--script', scenario, '--', ...args);
  assert.ok(ran.code === 0 && /^passed$/m.test(ran.out) && !ran.errors.includes('SCRIPT ERROR'), ran.errors);
  return errorsIn(ran);
}

test('all GDScript is typed, and compiles without a warning', async (t) => {
  const project = newProject(t);
  cpSync(inRepository('client_stub/godot/demo'), join(project, 'demo'), { recursive: true, filter: (path) => !/\.(godot|tscn)$/.test(path) });
  const loaded = await godot(await open(project), '--script', 'load_all.gd', '--', 'res://', 'res://addons/volley', 'res://demo');
  assert.equal(loaded.errors, '');
});

test('a player moves, fires, gets each signal, reconnects, and is freed in mid-match', async (t) => {
  const server = await startServer(t, ['--game', RANGE]);
  assert.deepEqual(await pass(await open(newProject(t)), 'play.gd', server.url),
    ['Volley: Spawner has no scene for "pickup/gem"; add that key to its scenes, or "pickup"']);
  await server.hasPlayers(0);
});

test('a player with tokens from a backend regains the seat', async (t) => {
  const [server, project] = [await startServer(t, ['--game', RANGE]), await open(newProject(t))];
  const mint = async () => (await (await server.call('POST', '/v1/join', { room: 'a', player: 'asa' })).json()).token;
  assert.deepEqual(await pass(project, 'token.gd', server.url, await mint(), await mint()), []);
});

test('a spectator sees a player and their bullets', async (t) => {
  const server = await startServer(t, ['--game', RANGE]);
  server.bots('--room', 'watched');
  await server.hasPlayers(1);
  assert.deepEqual(await pass(await open(newProject(t)), 'watch.gd', server.url), []);
});

test('each mistake is a clear error in the console', async (t) => {
  const project = await open(newProject(t));
  const server = await startServer(t);
  await server.stop();
  for (const [url, cause] of [['ftp://a', /cannot join: .*http/], [server.url, /session has ended: .*refused/i]]) {
    const errors = await pass(project, 'mistakes.gd', url);
    const expected = [/has no client/, /cannot send: there is no session; call join/, cause, /cannot connect_with_token: .*token/];
    assert.equal(errors.length, expected.length, errors.join('\n'));
    expected.forEach((pattern, at) => assert.match(errors[at], pattern));
  }

  rmSync(join(project, 'addons/volley/bin'), { recursive: true });
  assert.equal((await godot(project, '--import')).code, 0);
  assert.match((await pass(project, 'mistakes.gd', server.url)).join('\n'), /cannot join: its library is not loaded/);
});

const onScreen = (project, ...args) =>
  run('xvfb-run', ['-a', '-s', '-screen 0 1280x720x24', GODOT, '--audio-driver', 'Dummy', '--path', project, ...args]);

test("the manual's script moves and fires in a shared room", async (t) => {
  const [server, project] = [await startServer(t, ['--game', 'skirmish']), newProject(t)];
  const [, script] = readRepository('docs/godot.md').match(/```gdscript\n([^]*?)```/);
  writeFileSync(join(project, 'manual.gd'), script.replace('http://127.0.0.1:9777', server.url));
  server.bots('--room', 'first');
  assert.deepEqual(await pass(await open(project), 'manual_play.gd', server.url), []);
});

test('the demo plays dungeon on a screen', async (t) => {
  const server = await startServer(t, ['--game', 'dungeon']);
  const project = await open(join(unpack(t, 'dungeon-demo'), 'volley-dungeon'));
  cpSync(inRepository('tests/engines/project/demo_play.gd'), join(project, 'demo_play.gd'));
  mkdirSync(inRepository('build/screenshots'), { recursive: true });
  const picture = inRepository('build/screenshots/godot.png');
  rmSync(picture, { force: true });
  server.bots('--room', 'keep', '--bots', '2', '--style', 'hunt');
  const played = await onScreen(project, '--script', 'demo_play.gd', '--', server.url, picture);
  assert.deepEqual([played.code, errorsIn(played).filter((text) => !/V-Sync/.test(text))], [0, []]);
  assert.ok(statSync(picture).size > 10_000);
});
