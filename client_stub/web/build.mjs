// Makes the npm package and the page from volley.wasm. ./dev web runs it.
// usage: node build.mjs BUILD_FOLDER
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

import { buildSync } from 'esbuild';

const folder = resolve(process.argv[2]);
const gzip = (/** @type {string | Buffer} */ data) => gzipSync(data, { level: 9 });
const run = (/** @type {string} */ program, /** @type {string[]} */ ...words) =>
  execFileSync(program, words, { stdio: ['ignore', 'inherit', 'inherit'] });

function buildPackage() {
  rmSync('dist', { recursive: true, force: true });
  run('node_modules/.bin/tsc', '-p', 'src');
  // Inside the module, so that no bundler has to be told of a second file.
  const wasm = gzip(readFileSync(join(folder, 'wasm/volley.wasm'))).toString('base64');
  const licence = readFileSync(join(folder, 'wasm/_deps/libsodium-src/LICENSE'), 'utf8').replace('/*', '/*! libsodium');
  writeFileSync('dist/wasm.js', `${licence}export default '${wasm}';\n`);
  mkdirSync(join(folder, 'packages'), { recursive: true });
  run('npm', 'pack', '--silent', '--pack-destination', join(folder, 'packages'));
}

/** @param {string} entry */
function bundle(entry) {
  return buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    target: 'es2022',
    // Without the paths that the type checker uses, so that the page takes the built package.
    tsconfigRaw: {},
  }).outputFiles[0].text;
}

// One file, which may run and load nothing but itself.
function buildPage() {
  const script = bundle('page/main.ts');
  const style = bundle('page/style.css');
  const hashOf = (/** @type {string} */ text) =>
    `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  /** @type {Record<string, string>} */
  const parts = {
    policy: `default-src 'none'; script-src ${hashOf(script)} 'wasm-unsafe-eval'; ` +
      `style-src ${hashOf(style)}; connect-src 'self' ws: wss:; img-src data:; ` +
      "base-uri 'none'; form-action 'none'",
    script,
    style,
  };
  const page = readFileSync('page/index.html', 'utf8').replace(/{{(\w+)}}/g, (_, name) => parts[name]);
  const target = join(folder, 'share/volley/web');
  mkdirSync(target, { recursive: true });
  writeFileSync(join(target, 'index.html'), page);
  writeFileSync(join(target, 'index.html.gz'), gzip(page));
}

buildPackage();
buildPage();
