// The archives that ./dev sdk has left, unpacked as a studio would, and Godot to run them in.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import { inRepository, temporaryFolder } from '../operations/programs.mjs';

export const RANGE = inRepository('tests/engines/range');

export function unpack(t, name) {
  const [folder, packages] = [temporaryFolder(t), inRepository('build/packages')];
  const archive = readdirSync(packages).find((file) => file.endsWith(`-${name}.zip`));
  execFileSync('cmake', ['-E', 'tar', 'xf', join(packages, archive)], { cwd: folder });
  return folder;
}

/** Resolves to the exit code and the two outputs. The promise has the process as `child`. */
export function run(program, args, options = {}) {
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(program, args, { timeout: 90_000, killSignal: 'SIGKILL', maxBuffer: 1 << 28, ...options },
      (failure, out, errors) => resolve({ code: failure ? failure.code ?? failure.signal : 0, out, errors }));
  });
  return Object.assign(ended, { child });
}

export const GODOT = process.env.GODOT;

export const godot = (project, ...args) => run(GODOT, ['--headless', '--path', project, ...args]);

/** An empty project with the add-on and the scenarios, as yet unopened. */
export function newProject(t) {
  const project = unpack(t, 'godot');
  cpSync(inRepository('tests/engines/project'), project, { recursive: true });
  return project;
}
