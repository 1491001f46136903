// The real programs on free loopback ports. Each ends with the test that started it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const API_KEY = 'open-sesame';

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const readRepository = (path) => readFileSync(inRepository(path), 'utf8');

/** Gives the first truthy result, and throws after a time that only a fault would take. */
export async function eventually(what, attempt) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`waited in vain for ${what}`);
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'volley-'));
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

export function start(t, program, args, env = {}) {
  const child = spawn(program, args, {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const stop = () => {
    child.kill('SIGINT');
    return exited;
  };
  t.after(stop);
  const logged = (pattern) =>
    eventually(`${pattern} from ${program}`, () => {
      if (child.exitCode !== null) throw new Error(`${program} has ended:\n${log}`);
      return log.match(pattern);
    });
  return { stop, logged };
}

/** Anyone may join it, and the routes for a backend take `API_KEY`. */
export async function startServer(t, args = [], env = {}) {
  const keyFile = join(temporaryFolder(t), 'api.key');
  writeFileSync(keyFile, API_KEY);
  const server = start(
    t,
    inRepository('build/bin/volley-server'),
    ['--bind', '127.0.0.1', '--port', '0', '--http-port', '0', '--max-tick-load', '0',
      '--api-key-file', keyFile, ...args],
    { VOLLEY_OPEN_JOIN: 'true', ...env },
  );
  const [, url] = await server.logged(/(http:\/\/[\d.:]+)[^]*tokens name/);
  const call = (method, path, body, key = API_KEY) =>
    fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    });
  const stats = async () => (await call('GET', '/v1/stats')).json();
  return {
    ...server,
    url,
    call,
    stats,
    bots: (...flags) =>
      start(t, inRepository('build/bin/volley-client'),
        ['--server', url, '--api-key-file', keyFile, '--seconds', '300', ...flags]),
    hasPlayers: (count) =>
      eventually(`${count} players`, async () => (await stats()).players === count),
  };
}
