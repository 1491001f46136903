// One instance of volley.wasm, which has the functions of volley.h, and its memory.
import { fillRandom } from '#environment';
import { VolleyError } from './error.js';
import wasm from './wasm.js';

type Name =
  | 'malloc' | 'free' | '_initialize' | 'update_bullets' | 'bullet_words' | 'copy_field'
  | `volley_${'create' | 'error' | 'connect' | 'renew_token' | 'leave' | 'impair' | 'watch_pool'}`
  | `volley_${'take_datagram' | 'give_datagram' | 'set_input' | 'update' | 'send' | 'follow'}`
  | `volley_get_${'status' | 'game' | 'walls' | 'low_walls' | 'kinds' | 'values' | 'events'}`
  | `volley_get_${'enemies' | 'pickups' | 'entities' | 'players' | 'weapons' | 'fields'}`;
type Exports = Record<Name, (...numbers: number[]) => number> & { memory: WebAssembly.Memory };

export const Result = { ok: 0, wrongState: 2, shortBuffer: 3, notSent: 4 } as const;

const SCRATCH_BYTES = 8192;
const encoder = new TextEncoder();
const decoder = new TextDecoder();
const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const stream = new Blob([fromBase64(wasm)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

function abort(): never {
  throw new VolleyError('the client has run out of memory, or has a fault');
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export class Core {
  api!: Exports;
  client = 0;
  /** For the arguments and results of one call. */
  scratch = 0;
  #bytes = new Uint8Array();
  #integers = new Int32Array();
  #floats = new Float32Array();

  static async create(): Promise<Core> {
    const core = new Core();
    const module = await (compiled ??= compile());
    const instance = await WebAssembly.instantiate(module, {
      // wasm/host.cpp declares it.
      host: { is_json: (text: number, size: number) => isJson(decoder.decode(core.view(text, size))) },
      wasi_snapshot_preview1: {
        random_get: (result: number, size: number) => void fillRandom(core.view(result, size)),
        // The C library writes only as it aborts.
        fd_write: abort, fd_seek: abort, fd_close: abort,
      },
    });
    core.api = instance.exports as unknown as Exports;
    core.api._initialize();
    core.client = core.api.volley_create();
    core.scratch = core.api.malloc(SCRATCH_BYTES);
    return core;
  }

  // A view is emptied when the memory grows, which any call may cause.
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.api.memory.buffer);
    return this.#bytes;
  }
  get integers(): Int32Array {
    if (this.#integers.length === 0) this.#integers = new Int32Array(this.api.memory.buffer);
    return this.#integers;
  }
  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.api.memory.buffer);
    return this.#floats;
  }

  view(address: number, size: number): Uint8Array<ArrayBuffer> {
    return this.bytes.subarray(address, address + size);
  }

  /** The text that the word at that index points to. */
  textAt(word: number): string {
    return this.#text(this.integers[word]);
  }

  /** Writes the text and a NUL into one half of the scratch, and returns its address and its size. */
  put(text: string, half: 0 | 1 = 0): [number, number] {
    if (typeof text !== 'string' || text.includes('\0')) throw new VolleyError('a name must be text with no NUL');
    const address = this.scratch + (half * SCRATCH_BYTES) / 2;
    const { read, written } = encoder.encodeInto(text, this.view(address, SCRATCH_BYTES / 2 - 1));
    if (read < text.length) throw new VolleyError('the text is too long: a name has 64 bytes, and a value 3,900');
    this.bytes[address + written] = 0;
    return [address, written];
  }

  check(result: number): void {
    if (result !== Result.ok) throw new VolleyError(this.#text(this.api.volley_error(this.client)));
  }

  #text(address: number): string {
    return decoder.decode(this.view(address, this.bytes.indexOf(0, address) - address));
  }
}
