// The package's size, and what a frame of 5,000 bullets costs in Chromium. ./dev bench --web runs it.
/* global requestAnimationFrame */
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { inRepository, readRepository, temporaryFolder } from '../operations/programs.mjs';
import { launch, open } from './browser.mjs';
import { startWebServer } from './setting.mjs';

const FRAMES = 900;

const folder = inRepository('client_stub/web');
const [{ text: bundle }] = createRequire(join(folder, 'build.mjs'))('esbuild').buildSync({
  entryPoints: [join(folder, 'dist/index.js')], bundle: true, minify: true, write: false, format: 'esm', tsconfigRaw: {},
}).outputFiles;

// It runs in the page, and reads what a renderer would.
async function timeFrames({ code, server, frames }) {
  const { connect } = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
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

function report(what, figure, most) {
  console.log(`${what.padEnd(50)}${figure.toFixed(2).padStart(8)}${String(most).padStart(8)}  ${figure <= most ? 'ok' : 'MISSED'}`);
  if (figure > most) process.exitCode = 1;
}

const cleanUps = [];
const run = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const browser = await launch();
try {
  report('the package with its dependency, kB gzipped', gzipSync(bundle).length / 1000, 200);
  for (const [name, movement] of [['straight', ''], ['curving', 'curve = { turn_rate = 80 },']]) {
    const game = temporaryFolder(run);
    writeFileSync(join(game, 'game.toml'),
      readRepository('tests/bench/workloads/hail/game.toml').replaceAll('solid =', `${movement} solid =`));
    const server = await startWebServer(run, game);
    // An address of the web port that has no page, so that nothing else runs.
    const { page } = await open(run, browser, `${server.web}blank`);
    const { milliseconds, bullets } = await page.evaluate(timeFrames, { code: bundle, server: server.web, frames: FRAMES });
    report(`ms a frame, for ${Math.round(bullets / FRAMES)} ${name} bullets`, milliseconds / FRAMES, 0.3);
    await server.stop();
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
