// Carries the core's datagrams: a WebSocket for each of its channels.
import type { Core } from './core.js';
import { Words } from './structs.js';

const OPEN = 1;
const MAX_DATAGRAM_BYTES = 1280;
// An input that would wait behind this much is stale by the time that it goes.
const MAX_UNSENT_BYTES = 4096;

export class Channels {
  /** Where the next one connects. */
  url = '';
  onArrival = () => {};
  onClose = (event: CloseEvent) => void event;
  readonly #sockets = new Map<number, WebSocket>();

  constructor(readonly core: Core, readonly Socket: typeof WebSocket) {}

  /**
   * Sends all that the core has to send. What a socket cannot take is lost, and the core repeats it.
   * Returns the error if the browser forbids the address, as it does ws:// to a page on https://.
   */
  flush(): Error | undefined {
    try {
      this.#sendAll();
    } catch (failure) {
      return failure as Error;
    }
  }

  closeAll(): void {
    for (const channel of this.#sockets.keys()) this.#close(channel);
  }

  #sendAll(): void {
    const { core } = this;
    const at = core.scratch >> 2;
    for (;;) {
      core.check(core.api.volley_take_datagram(core.client, core.scratch, 4 * Words.datagram));
      const size = core.integers[at + 1];
      const channel = core.integers[at + 2];
      if (channel === 0) return;
      if (size === 0) {
        this.#close(channel);
        continue;
      }
      const socket = this.#sockets.get(channel) ?? this.#open(channel);
      const datagram = core.view(core.integers[at], size);
      if (socket.readyState !== OPEN) {
        const copy = datagram.slice();
        socket.onopen = () => socket.send(copy);
      } else if (socket.bufferedAmount < MAX_UNSENT_BYTES) {
        socket.send(datagram);
      }
    }
  }

  #open(channel: number): WebSocket {
    const { core } = this;
    const socket = new this.Socket(this.url);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      if (typeof data === 'string' || data.byteLength > MAX_DATAGRAM_BYTES) return;
      core.bytes.set(new Uint8Array(data), core.scratch);
      core.api.volley_give_datagram(core.client, channel, core.scratch, data.byteLength);
      this.onArrival();
    };
    // An error is followed by a close. In Node, one with no handler would end the process.
    socket.onerror = () => {};
    socket.onclose = (event) => this.onClose(event);
    this.#sockets.set(channel, socket);
    return socket;
  }

  #close(channel: number): void {
    const socket = this.#sockets.get(channel);
    if (!socket) return;
    this.#sockets.delete(channel);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
