// The package's size, and what a frame of 5,000 bullets costs in Chromium. ./dev bench --web runs it.
/* global requestAnimationFrame */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

import { inRepository, readRepository, temporaryFolder } from '../operations/programs.mjs';
import { CHROMIUM, FLAGS } from './browser.mjs';
import { startWebServer } from './setting.mjs';

const FRAMES = 900;

const folder = inRepository('client_stub/web');
const [{ text: bundle }] = createRequire(join(folder, 'build.mjs'))('esbuild').buildSync({
  entryPoints: [join(folder, 'dist/index.js')], bundle: true, minify: true, write: false, format: 'esm', tsconfigRaw: {},
}).outputFiles;

// It runs in the page, and reads what a renderer would.
async function timeFrames(server, frames) {
  const { connect } = await import('/package.js');
  const client = await connect({ server });
  const input = { buttons: 1 };
  const total = { milliseconds: 0, bullets: 0, checksum: 0 };
  const runFrame = () => {
    client.setInput(input);
    client.update();
    const { count, x, y, angle, radius, kind } = client.bullets;
    let sum = 0;
    for (let at = 0; at < count; ++at) sum += x[at] + y[at] + angle[at] + radius[at] + kind[at];
    total.checksum += sum;
    return count;
  };
  for (let frame = -8 * 60; frame < frames; ++frame) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    const count = runFrame();
    if (frame < 0) continue;
    total.milliseconds += performance.now() - start;
    total.bullets += count;
  }
  client.leave();
  return total;
}

// Without Playwright, whose debugger copies out each WebSocket message in the middle of the frame.
async function timeInChromium(run, game) {
  const pages = createServer().listen(0, '127.0.0.1');
  await once(pages, 'listening');
  const origin = `http://127.0.0.1:${pages.address().port}`;
  const server = await startWebServer(run, game);
  pages.on('request', async (request, response) => {
    if (request.method === 'POST') pages.emit('result', await json(request));
    const isPage = request.url === '/';
    response.setHeader('content-type', isPage ? 'text/html' : 'text/javascript').end(!isPage ? bundle : `<script type="module">
      const result = await (${timeFrames})('${server.web}', ${FRAMES}).catch((error) => ({ error: error.message }));
      fetch('/', { method: 'POST', body: JSON.stringify(result) });
    </script>`);
  });
  const browser = spawn(CHROMIUM, [...FLAGS, '--headless', '--no-first-run', '--disable-component-update',
    `--user-data-dir=${temporaryFolder(run)}`,
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []), origin], { stdio: 'ignore' });
  try {
    const [result] = await once(pages, 'result', { signal: AbortSignal.timeout(120_000) });
    if (result.error) throw new Error(result.error);
    return result;
  } finally {
    browser.kill();
    await once(browser, 'exit');
    pages.close();
    await server.stop();
  }
}

function report(what, figure, most) {
  console.log(`${what.padEnd(50)}${figure.toFixed(2).padStart(8)}${String(most).padStart(8)}  ${figure <= most ? 'ok' : 'MISSED'}`);
  if (figure > most) process.exitCode = 1;
}

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
  report('the package, kB gzipped', gzipSync(bundle).length / 1000, 200);
  for (const [name, movement] of [['straight', ''], ['curving', 'curve = { turn_rate = 80 },']]) {
    const game = temporaryFolder(run);
    writeFileSync(join(game, 'game.toml'),
      readRepository('tests/bench/workloads/hail/game.toml').replaceAll('solid =', `${movement} solid =`));
    const { milliseconds, bullets } = await timeInChromium(run, game);
    report(`ms a frame, for ${Math.round(bullets / FRAMES)} ${name} bullets`, milliseconds / FRAMES, 0.3);
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
