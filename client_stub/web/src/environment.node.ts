// Node has a WebSocket of its own only from version 22.
export { randomFillSync as fillRandom } from 'node:crypto';
export { WebSocket as Socket } from 'ws';
