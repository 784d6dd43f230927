// Fetches one of the site's files and unpacks it, or says what went wrong in words for the reader.
import { siteUrl } from "./config.js";

const STALL_MS = 20_000;

class DownloadError extends Error {}

/** Files that came damaged: the browser's cache may hold the damage, so we go past it. */
const suspect = new Set();

/**
 * @param {import("./config.js").Asset} asset
 * @param {{signal?: AbortSignal, onBytes?: (count: number) => void}} [options]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download({ url, size }, { signal, onBytes } = {}) {
  const name = url.startsWith("data:") ? "a part of this file" : url;
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  let watchdog = setTimeout(stop, STALL_MS);
  try {
    const cache = suspect.has(url) ? "reload" : "default";
    const response = await fetch(siteUrl(url), { signal: stopper.signal, cache });
    if (!response.ok || !response.body) {
      throw new DownloadError(
        `The site did not send ${name} (error ${response.status}). Try again, or reload the ` +
          "page: the site may have been updated.",
      );
    }
    const unpacker = unpacking(name);
    const reader = response.body.getReader();
    let received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, STALL_MS);
      received += part.value.length;
      if (received <= size) unpacker.add(part.value);
      onBytes?.(part.value.length);
    }
    clearTimeout(watchdog);
    if (received !== size) throw damaged(name, `${received} bytes instead of ${size}`);
    const content = await unpacker.finish();
    suspect.delete(url);
    return content;
  } catch (error) {
    if (signal?.aborted) throw error;
    suspect.add(url);
    if (error instanceof DownloadError) throw error;
    const what = stopper.signal.aborted ? "stalled" : "failed";
    throw new Error(`The download of ${name} ${what}. Check your connection, then try again.`);
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", stop);
  }
}

/** Unpacks a file while it arrives. Any damage is reported at the end. @param {string} name */
function unpacking(name) {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const ignore = () => undefined;
  const unpacked = new Response(readable).arrayBuffer().catch(ignore);
  return {
    /** @param {Uint8Array<ArrayBuffer>} bytes */
    add: (bytes) => writer.write(bytes).catch(ignore),
    async finish() {
      writer.close().catch(ignore);
      const content = await unpacked;
      if (!content) throw damaged(name, "it cannot be unpacked");
      return new Uint8Array(content);
    },
  };
}

/** @param {string} name @param {string} how */
function damaged(name, how) {
  return new DownloadError(
    `The download of ${name} is damaged (${how}). Try again; if it happens again, the site's ` +
      "owner needs to upload it anew.",
  );
}
