// Counts are kept under digests, so that the store holds no name that a transcript gave.
import { digest } from '../base/digest';

const KEY_LENGTH = 12;
const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, string>();

/** The key of a tool by its server's key and its own name, or by the name that the model sees. */
export function toolKey(...name: [server: string, tool: string] | [sentName: string]): string {
  return keyOf(`tool ${name.join('\n')}`);
}

/** The key of a server by its own key, or by the start of its tools' names. */
export function serverKey(name: string): string {
  return keyOf(`server ${name}`);
}

function keyOf(name: string): string {
  let key = remembered.get(name);
  if (key === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(name, (key = digest(name).slice(0, KEY_LENGTH)));
  }
  return key;
}

/** An id as 53 bits, as a history has too many to keep whole. It is two FNV-like hashes, which are quick. */
export function idNumber(id: string): number {
  let [low, high] = [0x811c9dc5, 0x2f6b1e57];
  for (let at = 0; at < id.length; at++) {
    const code = id.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x9e3779b1);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
