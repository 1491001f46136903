// What browsers have. environment.node.ts takes its place in Node.
export const Socket = globalThis.WebSocket;

export function fillRandom(bytes: Uint8Array<ArrayBuffer>): void {
  crypto.getRandomValues(bytes);
}
