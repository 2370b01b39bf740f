// Follows the event stream. It is read with fetch, because EventSource cannot send a token.

import { credentials } from "./api.js";
import { noteServerTime } from "./time.js";

const SILENCE_MS = 50_000;
const LONGEST_WAIT_MS = 15_000;

/**
 * Calls `refresh` after each event and each connection, so nothing missed needs replaying.
 * Calls never overlap. A hidden tab lets go of its stream, since browsers allow only six a host.
 * @param {string | null} game One game, or all of the account's.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} refresh
 * @param {(connected: boolean) => void} [onConnection]
 * @returns {() => Promise<void>} Asks for a refresh in the same queue.
 */
export function follow(game, signal, refresh, onConnection = () => {}) {
  let stream = new AbortController();
  let failures = 0;
  let timer = 0;
  let queue = Promise.resolve();
  let queued = false;

  function poke() {
    if (queued) return queue;
    queued = true;
    queue = queue.then(async () => {
      queued = false;
      if (!signal.aborted) await refresh().catch(retry);
    });
    return queue;
  }

  function retry() {
    stream.abort();
    onConnection(false);
    connectIn(Math.min(LONGEST_WAIT_MS, 500 * 2 ** failures++) * (1 + Math.random()));
  }

  /** @param {number} delay */
  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  async function connect() {
    stream.abort();
    if (signal.aborted || document.hidden) return;
    const mine = (stream = new AbortController());
    connectIn(SILENCE_MS);
    try {
      const address = game ? `/v1/events?game=${game}` : "/v1/events";
      const response = await fetch(address, { headers: credentials(), signal: mine.signal });
      poke();
      if (!response.ok || !response.body) throw new Error("refused");
      noteServerTime(response.headers.get("Date"));
      onConnection(true);
      await read(response.body);
    } catch {
      // Whatever ended the stream, the remedy is the same.
    }
    if (!mine.signal.aborted) retry();
  }

  /** @param {ReadableStream<BufferSource>} body */
  async function read(body) {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done;) {
      const frames = (rest + chunk.value).split("\n\n");
      rest = frames.pop() ?? "";
      if (frames.some((frame) => frame.includes("\ndata:"))) poke();
      if (frames.some((frame) => frame === ":")) failures = 0;
      connectIn(SILENCE_MS);
    }
  }

  addEventListener("online", connect, { signal });
  addEventListener("offline", retry, { signal });
  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", () => stream.abort());
  connectIn(0);
  return poke;
}
