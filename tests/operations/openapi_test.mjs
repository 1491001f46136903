// Holds openapi.yaml against the real server: the same routes, and no answer that it leaves out.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020.js';
import { parse } from 'yaml';

import { readRepository, startServer } from './programs.mjs';

const text = readRepository('server/http/openapi.yaml');
const validator = new Validator();
const validity = await validator.validate(parse(text));
const api = validator.resolveRefs();
const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));

// Clients are told that fields may be added, but here one that is not described is a mistake.
function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value);
}

function assertFits(schema, value) {
  const ajv = new Ajv({ allowUnionTypes: true });
  assert.ok(ajv.validate(closed(schema), value), JSON.stringify(ajv.errors));
}

function operationOf(line) {
  const [method, path] = line.split(' ');
  return api.paths[path][method.toLowerCase()];
}

async function check(server, line, status, { path = line.split(' ')[1], body, key } = {}) {
  const { responses, requestBody } = operationOf(line);
  if (body && status !== 400) assertFits(requestBody.content['application/json'].schema, body);
  const response = await server.call(line.split(' ')[0], path, body, key);
  assert.equal(response.status, status, line);
  const type = response.headers.get('content-type').split(';')[0];
  const answer = await (type === 'application/json' ? response.json() : response.text());
  assertFits(responses[status].content[type].schema, answer);
  if (answer.error) assert.ok(responses[status].description.includes(`\`${answer.error}\``));
  return answer;
}

test('the description is valid OpenAPI', () => assert.deepEqual(validity, { valid: true }));

test('it has the routes that the server has, and is what the server serves', async (t) => {
  const server = await startServer(t);
  const { message } = await (await server.call('GET', '/nowhere')).json();
  assert.deepEqual(message.match(/[A-Z]+ \/[^,]*/g).sort(), operations.toSorted());
  assert.equal(await check(server, 'GET /openapi.yaml', 200), text);
});

test('just the routes that it says need the key refuse a wrong one', async (t) => {
  const server = await startServer(t, [], { VOLLEY_OPEN_JOIN: 'false' });
  for (const line of operations) {
    const [method, path] = line.replaceAll(/{\w+}/g, '1').split(' ');
    if (operationOf(line).security) await check(server, line, 401, { path, key: 'wrong' });
    else assert.notEqual((await server.call(method, path, undefined, 'wrong')).status, 401, line);
  }
});

test('every route answers as described, from a room being made to the drain', async (t) => {
  const server = await startServer(t, ['--workers', '2']);
  const tried = new Set();
  const expect = (line, ...rest) => tried.add(line) && check(server, line, ...rest);
  const order = {
    name: 'r', game: 'arsenal', settings: { hard: true }, max_players: 2, max_spectators: 1, seed: 7, wait_seconds: 99,
  };
  const kick = 'DELETE /v1/rooms/{room}/sessions/{session}';

  for (const path of ['/', '/openapi.yaml', '/healthz', '/readyz', '/metrics']) {
    await expect(`GET ${path}`, 200);
  }
  await expect('POST /v1/rooms', 201, { body: order });
  await expect('POST /v1/rooms', 409, { body: order });
  await expect('POST /v1/rooms', 400, { body: { wait_seconds: 3601 } });
  await expect('POST /v1/join', 200, { body: { room: 'r', name: null, player: 'p' } });
  await expect('POST /v1/join', 200, { body: { room: 'r', name: 'x'.repeat(65), player: 'p' } });
  await expect('POST /v1/join', 400, { body: { player: 'x'.repeat(65) } });
  await expect('POST /v1/join', 200, { body: { room: 'r', player: 'p', profile: { gold: 1 } } });
  await expect('POST /v1/join', 200, { body: { room: 'r', spectator: true } });
  await expect('POST /v1/join', 404, { body: { room: 'absent', spectator: true } });
  await expect('POST /v1/profiles', 200, { body: { room: 'r', player: 'p', profile: {}, wait_seconds: 5 } });
  await expect('POST /v1/profiles', 413, { body: { room: 'r', player: 'p', profile: { a: 'x'.repeat(65536) } } });
  server.bots('--room', 'r', '--bots', '2');
  server.bots('--room', 'other');
  await server.hasPlayers(3);
  await expect('POST /v1/join', 409, { body: { room: 'r' } });
  await expect('GET /v1/stats', 200);
  await expect('GET /v1/stats', 200, { path: '/v1/stats?focus=r' });
  await expect('GET /v1/stats', 400, { path: '/v1/stats?focus=%' });
  await expect('GET /v1/picture', 200, { path: '/v1/picture?room=r' });
  await expect('GET /v1/picture', 404, { path: '/v1/picture?room=absent' });

  const { rooms } = await expect('GET /v1/rooms', 200);
  const path = `/v1/rooms/r/sessions/${rooms.find(({ name }) => name === 'r').sessions[0].id}`;
  await expect(kick, 200, { path });
  await expect(kick, 404, { path });
  await expect('DELETE /v1/rooms/{room}', 200, { path: '/v1/rooms/r' });
  await expect('DELETE /v1/rooms/{room}', 404, { path: '/v1/rooms/r' });

  await expect('POST /v1/drain', 400, { body: { timeout_seconds: 86401 } });
  await expect('POST /v1/drain', 202, { body: { timeout_seconds: 60 } });
  for (const line of ['GET /readyz', 'POST /v1/join', 'POST /v1/rooms']) await expect(line, 503);
  assert.deepEqual([...tried].sort(), operations.toSorted());
});
