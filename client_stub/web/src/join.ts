// Gets tokens from a server whose joining is open.
import { VolleyError } from './error.js';
import type { Admission, ConnectOptions, Ending } from './types.js';

const TIMEOUT_MS = 5000;

const ENDING_OF_ERROR = new Map<string, Ending>([
  ['room_full', 'roomFull'], ['room_closed', 'closed'], ['server_full', 'serverFull'],
  ['overloaded', 'serverFull'], ['out_of_memory', 'serverFull'], ['results_waiting', 'serverFull'],
  ['reports_waiting', 'serverFull'], ['draining', 'serverFull'],
]);

function joinUrlOf(server: string | URL): URL {
  try {
    const url = new URL(server, globalThis.location?.href);
    url.pathname = url.pathname.replace(/(\/v1\/join)?\/*$/, '/v1/join');
    if (url.protocol === 'http:' || url.protocol === 'https:') return url;
  } catch {
    // As for any other scheme.
  }
  throw new VolleyError(`server cannot be "${server}"; use an address such as http://127.0.0.1:8777`);
}

/** Each call after the first asks for the same room and player. */
export function openJoin(server: string | URL, { room, name, player, spectator }: ConnectOptions) {
  const url = joinUrlOf(server);
  return async (): Promise<Admission> => {
    const body = JSON.stringify({ room, name, player, spectator: spectator || undefined });
    const response = await fetch(url, { method: 'POST', body, signal: AbortSignal.timeout(TIMEOUT_MS) })
      .catch(() => {
        throw new VolleyError(
          `${url.origin} does not answer, is not a web port, or does not allow this page`, 'unreachable');
      });
    const answer = await response.json().catch(() => null);
    if (response.ok && answer) {
      ({ room, player } = answer);
      return answer;
    }
    throw new VolleyError(
      String(answer?.message ?? `${url.origin} is not a Volley server (HTTP ${response.status})`),
      ENDING_OF_ERROR.get(answer?.error) ?? (response.status >= 500 ? 'unreachable' : 'refused'));
  };
}
