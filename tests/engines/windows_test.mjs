// The Windows archive under Wine, against a Linux server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

import { eventually, inRepository, startServer } from '../operations/programs.mjs';
import { RANGE, run, unpack } from './setting.mjs';

const wine = (program, ...args) => run('wine', [program, ...args]);
const built = (name) => inRepository(`build/windows/bin/${name}`);
const unpackWindows = (t) => join(unpack(t, 'windows-x64'), 'volley');

test('the libraries and the program need only what Windows has', (t) => {
  const [sdk, addon] = [unpackWindows(t), unpack(t, 'godot')];
  for (const file of [`${sdk}/bin/volley_client.dll`, `${sdk}/bin/volley-client.exe`, `${addon}/addons/volley/bin/volley_godot.dll`]) {
    const needed = String(execFileSync('x86_64-w64-mingw32-objdump', ['-p', file], { maxBuffer: 1 << 26 })).match(/(?<=DLL Name: ).*/g);
    assert.deepEqual(needed.filter((name) => !/^(advapi32|bcrypt|iphlpapi|kernel32|msvcrt|mswsock|winmm|ws2_32)\.dll$/i.test(name)), []);
  }
});

test("the client's unit tests pass", async () => {
  const { code, out } = await wine(built('client_tests.exe'));
  assert.equal(code, 0, out);
  assert.match(out, /OK \] TrajectoryDigest/);
});

test('each frame of the recorded 0.1.0 conversation is what it is on Linux', async () => {
  const recording = inRepository('tests/compatibility/0.1.0/conversation.txt');
  const [windows, linux] = [await wine(built('native_frames.exe'), recording), await run(inRepository('build/tests/web/native_frames'), [recording])];
  const frames = ({ out }) => out.trim().split(/\r?\n/);
  assert.ok(frames(linux).length > 100);
  assert.equal(frames(windows).length, frames(linux).length);
  frames(linux).forEach((frame, at) => assert.equal(frames(windows)[at], frame));
});

test('the C sample builds from the archive, joins by name, moves and fires', async (t) => {
  const [sdk, server] = [unpackWindows(t), await startServer(t, ['--game', 'skirmish'])];
  execFileSync('x86_64-w64-mingw32-gcc-posix', ['-std=c99', '-Wall', '-Wextra', '-pedantic', '-Werror', 'sample/first_shot.c',
    '-Iinclude', '-Llib', '-lvolley_client', '-o', 'bin/first_shot.exe'], { cwd: sdk });
  const { code, out, errors } = await wine(join(sdk, 'bin/first_shot.exe'), server.url.replace('127.0.0.1', 'localhost'));
  assert.equal(code, 0, errors);
  assert.match(out, /the server has my bullet/);
});

test('bots play on a poor link', async (t) => {
  const [sdk, server] = [unpackWindows(t), await startServer(t, ['--game', 'arsenal'])];
  const bots = wine(join(sdk, 'bin/volley-client.exe'), '--server', server.url, '--bots', '4', '--room', 'poor', '--style', 'hunt',
    '--latency', '150', '--jitter', '30', '--loss', '5', '--seconds', '8', '--json');
  await server.hasPlayers(4);
  const { code, out, errors } = await bots;
  assert.equal(code, 0, errors);
  const summary = JSON.parse(out);
  assert.deepEqual([summary.failures, summary.reconnections], [{}, 0]);
});

test('a bot that was suspended regains its seat', async (t) => {
  const [sdk, server] = [unpackWindows(t), await startServer(t, ['--game', RANGE])];
  const bot = wine(join(sdk, 'bin/volley-client.exe'), '--server', server.url, '--seconds', '15', '--json');
  await server.hasPlayers(1);
  bot.child.kill('SIGSTOP');
  await eventually('the bot to be missed', async () =>
    /^volley_sessions_absent 1/m.test(await (await server.call('GET', '/metrics')).text()));
  bot.child.kill('SIGCONT');
  const { code, out, errors } = await bot;
  assert.equal(code, 0, errors);
  assert.equal(JSON.parse(out).reconnections, 1);
});
