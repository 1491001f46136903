// The files under docker/: against a real Prometheus, the real server, and each other.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { parse, stringify } from 'yaml';

import {
  eventually, inRepository, readRepository, start, startServer, temporaryFolder,
} from './programs.mjs';

const readYaml = (path) => parse(readRepository(`docker/${path}`), { merge: true });
const { services } = readYaml('compose.yaml');
const dashboard = JSON.parse(readRepository('docker/grafana/dashboards/volley.json'));

/** With the shipped configuration, but for its target and a faster pace. */
async function startPrometheus(t, target) {
  const config = readYaml('prometheus/prometheus.yml');
  config.global = { scrape_interval: '500ms', evaluation_interval: '500ms' };
  config.rule_files = config.rule_files.map((file) => inRepository(`docker/prometheus/${file}`));
  config.scrape_configs[0].static_configs[0].targets = [target];
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, 'prometheus.yml'), stringify(config));
  const prometheus = start(t, inRepository('build/tools/prometheus'), [
    `--config.file=${join(folder, 'prometheus.yml')}`,
    `--storage.tsdb.path=${join(folder, 'data')}`,
    '--web.listen-address=127.0.0.1:0',
  ]);
  const [, address] = await prometheus.logged(/"Listening on" address=(\S+)/);
  await prometheus.logged(/ready to receive web requests/);
  const ask = async (path, query) => {
    const response = await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(query)}`);
    const answer = await response.json();
    assert.equal(answer.status, 'success', JSON.stringify({ query, answer }));
    return answer.data;
  };
  return { ...prometheus, ask };
}

test("Prometheus scrapes compose's server, and every query of the dashboard has data", async (t) => {
  const server = await startServer(t, ['--web-port', '0'], services.server.environment);
  server.bots(...services.bots.entrypoint.slice(1));
  await server.call('POST', '/v1/rooms', { name: 'capped', game: 'skirmish' });
  server.bots('--room', 'capped');
  const prometheus = await startPrometheus(t, new URL(server.url).host);

  const queries = dashboard.panels.flatMap((panel) => panel.targets.map(({ expr }) => expr));
  assert.ok(queries.length >= dashboard.panels.length && queries.length > 0);
  for (const expr of queries) {
    const query = expr.replaceAll('$instance', '.+').replaceAll('$__rate_interval', '20s');
    await eventually(query, async () => {
      const { result } = await prometheus.ask('query', { query });
      return result.length > 0 && result.every(({ value }) => Number.isFinite(Number(value[1])));
    });
  }
  for (const variable of dashboard.templating.list) {
    const [, series, label] = variable.query.match(/^label_values\((\w+), (\w+)\)$/);
    const values = await prometheus.ask(`label/${label}/values`, { 'match[]': series });
    assert.deepEqual(values, [new URL(server.url).host]);
  }

  const rules = await eventually('the alert for a capped pool', async () => {
    const found = (await prometheus.ask('rules')).groups.flatMap((group) => group.rules);
    return found.find(({ name }) => name === 'VolleyPoolCapped').state === 'pending' && found;
  });
  for (const rule of rules) {
    assert.equal(rule.health, 'ok', rule.name);
    for (const query of rule.query.match(/\b(volley_\w+|up)({.*?})?/g)) {
      assert.notDeepEqual((await prometheus.ask('query', { query })).result, [], query);
    }
  }
  await prometheus.stop();
});

test('compose publishes on loopback only, and its services find each other', () => {
  for (const port of Object.values(services).flatMap((service) => service.ports ?? [])) {
    assert.match(port, /^127\.0\.0\.1:/);
  }
  const published = (host) => {
    const [name, port] = host.split(':');
    return services[name].ports.some((mapping) => mapping.endsWith(`:${port}`));
  };
  const [job] = readYaml('prometheus/prometheus.yml').scrape_configs;
  assert.ok(published(job.static_configs[0].targets[0]));
  const [source] = readYaml('grafana/provisioning/datasources/prometheus.yaml').datasources;
  assert.ok(published(new URL(source.url).host));
  for (const panel of dashboard.panels) assert.equal(panel.datasource.uid, source.uid);
});

test("the Agones manifests agree with each other and with the Fleet's server", async (t) => {
  const fleet = readYaml('agones/fleet.yaml');
  const { metadata, spec } = fleet.spec.template;
  const pod = spec.template.spec;
  const env = Object.fromEntries(pod.containers[0].env.map(({ name, value }) => [name, value]));

  const { spec: autoscaler } = readYaml('agones/autoscaler.yaml');
  assert.equal(autoscaler.fleetName, fleet.metadata.name);
  assert.equal(autoscaler.policy.type, 'Buffer', 'a Counter policy stops allocations in an upgrade');
  assert.equal(fleet.spec.replicas, undefined, 'applying the Fleet again would shrink it');
  assert.equal(pod.enableServiceLinks, false);
  const { spec: allocation } = readYaml('agones/allocation.yaml');
  assert.deepEqual(Object.keys(allocation.counters), Object.keys(spec.counters));
  for (const { matchLabels } of allocation.selectors) {
    assert.deepEqual(matchLabels, { 'agones.dev/fleet': fleet.metadata.name, ...metadata.labels });
  }
  assert.ok(pod.terminationGracePeriodSeconds > Number(env.VOLLEY_DRAIN_TIMEOUT));

  const keyFile = join(temporaryFolder(t), 'token.key');
  writeFileSync(keyFile, 'ab'.repeat(32));
  const server = await startServer(t, ['--key-file', keyFile, '--web-port', '0'], env);
  const { workers } = await server.stats();
  assert.deepEqual(
    spec.ports.map(({ name, containerPort }) => [name, containerPort]),
    [...workers.map((_, worker) => [`game-${worker}`, 7777 + worker]), ['web', Number(env.VOLLEY_WEB_PORT)]],
  );
  const scrape = await (await server.call('GET', '/metrics')).text();
  assert.ok(scrape.includes(`\nvolley_max_rooms ${spec.counters.rooms.capacity}\n`));
});
