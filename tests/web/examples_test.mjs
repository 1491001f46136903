// The manual's PixiJS and Phaser examples, in a Vite project that has the packed .tgz.
import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { build, createServer, preview } from 'vite';

import { eventually, inRepository, readRepository } from '../operations/programs.mjs';
import { launch, open } from './browser.mjs';
import { newProject, startWebServer, watchNatively } from './setting.mjs';

const browser = await launch();
after(() => browser.close());

const LOCAL = { host: '127.0.0.1', port: 0 };

async function developmentServer(root) {
  return (await createServer({ root, logLevel: 'error', server: LOCAL })).listen();
}

async function serverOfBuild(root) {
  await build({ root, logLevel: 'error' });
  return preview({ root, logLevel: 'error', preview: LOCAL });
}

for (const [heading, library, serve] of [['PixiJS', 'pixi.js', developmentServer], ['Phaser', 'phaser', serverOfBuild]]) {
  test(`the example for ${heading} plays`, async (t) => {
    const server = await startWebServer(t, 'skirmish');
    const root = newProject(t);
    symlinkSync(inRepository(`tests/web/node_modules/${library}`), join(root, 'node_modules', library));
    const [, code] = readRepository('docs/browser.md').match(new RegExp(`### ${heading}[^]*?\`\`\`js\n([^]*?)\`\`\``));
    writeFileSync(join(root, 'main.js'), code.replace('http://127.0.0.1:8777', server.web));
    writeFileSync(join(root, 'index.html'), '<!doctype html><body><script type="module" src="main.js"></script>');
    const vite = await serve(root);
    t.after(() => vite.close());

    const { page, faults, photograph } = await open(t, browser, vite.resolvedUrls.local[0]);
    await server.hasPlayers(1);
    const seen = watchNatively(t, server, 'first');
    const { x, y } = await eventually('its player', () => seen().players[0]?.x > 0 && seen().players[0]);
    await page.locator('canvas').hover({ position: { x: 400, y: 280 } });
    await page.mouse.down();
    await eventually('its bullets and its walk', () => {
      const { bullets, players: [player] } = seen();
      return bullets.length > 5 && Math.hypot(player.x - x, player.y - y) > 20;
    });
    await photograph(heading);
    assert.deepEqual(faults, []);
  });
}
