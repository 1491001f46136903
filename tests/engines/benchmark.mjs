// What a frame of 5,000 bullets costs in Godot. ./dev bench --godot runs it.
import { inRepository, startServer } from '../operations/programs.mjs';
import { godot, newProject } from './setting.mjs';

const cleanUps = [];
const bench = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const server = await startServer(bench, ['--game', inRepository('tests/bench/workloads/hail')]);
  const project = newProject(bench);
  await godot(project, '--import');
  const { out, errors } = await godot(project, '--script', 'benchmark.gd', '--', server.url);
  const [line, milliseconds] = out.match(/([\d.]+) ms a frame.*/) ?? [errors, Infinity];
  console.log(`${line}; the target is 0.3`);
  if (milliseconds > 0.3) process.exitCode = 1;
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
