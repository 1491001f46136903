// What the tests of the web client share: a server with a web port, a project, and a link to cut.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { inRepository, startServer, temporaryFolder } from '../operations/programs.mjs';

export const PARLOUR = inRepository('tests/embedding/parlour');
export const NATIVE_FRAMES = inRepository('build/tests/web/native_frames');

export async function startWebServer(t, game, ...flags) {
  const server = await startServer(t, ['--game', game, '--web-port', '0', ...flags]);
  const [, web] = await server.logged(/browsers play at (http:\/\/[\d.:]+\/)/);
  const sessions = async () => (await server.stats()).rooms.flatMap((room) => room.sessions);
  return { ...server, web, sessions };
}

/** An empty project, with the packed .tgz installed in it. */
export function newProject(t) {
  const folder = temporaryFolder(t);
  const packages = inRepository('build/packages');
  const packed = readdirSync(packages).find((name) => /^volley-client-.*\.tgz$/.test(name));
  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
  execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--no-audit', '--prefer-offline',
    join(packages, packed)], { cwd: folder });
  return folder;
}

/** A native client in the room. Returns what gives its latest frame. */
export function watchNatively(t, server, room) {
  const child = spawn(NATIVE_FRAMES, [server.url, room], { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  let latest = '{"players": [], "bullets": []}';
  createInterface(child.stdout).on('line', (line) => (latest = line));
  return () => JSON.parse(latest);
}

/** Passes TCP on to that address, until it is cut. */
export async function startRelay(t, url) {
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((near) => {
    const far = connect(new URL(url).port, '127.0.0.1');
    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay().on('error', () => {}).on('close', () => sockets.delete(socket)));
      if (isCut) socket.destroy();
    }
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => relay.close() && cut());
  return { url: `http://127.0.0.1:${relay.address().port}/`, cut, mend: () => (isCut = false) };
}
