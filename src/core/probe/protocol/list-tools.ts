import { formatCount } from '../../../model/format';
import { valueAt, type Json, type JsonObject } from '../../../model/json';
import { LIMITS } from '../../snapshots/limits';
import { isTool } from '../../snapshots/sift-tools';
import { badReply, overLimit, Refusal } from './failure';
import type { Greeting } from './handshake';
import { METHOD_NOT_FOUND, type Peer } from './peer';
import { within } from '../../base/wait';

const MOST_READINGS = 4;
const PING_MS = 250;
/** How long a list must stand. An empty one is often a gateway's, which is still reaching its own servers. */
const SETTLE_MS = { usual: 75, empty: 1_500 };
const UNDECLARED_MS = 3_000;

export interface ToolListing {
  /** As received, and not yet known to be tools. */
  items: Json[];
  notes: string[];
  /** The first cursor that was not a string, which strict clients refuse. */
  nextCursor?: Json;
}

/** Reads every page, and reads them again if the server says meanwhile that they changed. */
export async function listTools(peer: Peer, greeting: Greeting): Promise<ToolListing> {
  const declared = valueAt(greeting.serverCapabilities, ['tools']);
  const params = greeting.meta ? { _meta: greeting.meta } : {};
  const mayAnnounce = !greeting.meta && valueAt(declared, ['listChanged']) === true;

  for (let reading = 1; ; reading++) {
    const changesBefore = peer.listChanges;
    const first = await firstPage(peer, params, Boolean(declared));
    if (!first) return { items: [], notes: ['The server offers no tools.'] };
    const listing = await readPages(peer, params, first);
    const { items, notes } = listing;
    // A list of something else must not pass for a server that costs nothing.
    if (items.length > 0 && !items.some(isTool))
      throw badReply("No item of the server's list is a tool with a name.");
    if (!declared && items.length > 0) {
      notes.push('The server does not declare that it has tools, so some clients will not ask for them.');
    }
    if (mayAnnounce && peer.listChanges === changesBefore) await listenForChange(peer, items.length === 0);
    if (peer.listChanges === changesBefore) return listing;
    if (reading === MOST_READINGS) {
      return {
        ...listing,
        notes: [...notes, 'The server keeps announcing changes. Its latest list was counted.'],
      };
    }
  }
}

/** Returns early when a change is announced. */
async function listenForChange(peer: Peer, isEmpty: boolean): Promise<void> {
  const changed = peer.nextListChange();
  // An announcement that is already on its way arrives before the answer to a ping.
  const pinged = peer.request('ping', {}).catch(() => undefined);
  await Promise.all([
    within(PING_MS, Promise.race([pinged, changed])),
    within(isEmpty ? SETTLE_MS.empty : SETTLE_MS.usual, changed),
  ]);
}

/** Undefined for a server without tools. One that declares none is asked too, but need not answer. */
async function firstPage(
  peer: Peer,
  params: JsonObject,
  isDeclared: boolean,
): Promise<JsonObject | undefined> {
  peer.renewAllowance();
  const request = peer.request('tools/list', params);
  try {
    const page = await (isDeclared ? request : within(UNDECLARED_MS, request));
    return isDeclared || page?.tools !== undefined ? page : undefined;
  } catch (error) {
    if (error instanceof Refusal && (!isDeclared || error.rpcCode === METHOD_NOT_FOUND)) return undefined;
    throw error;
  }
}

async function readPages(peer: Peer, params: JsonObject, first: JsonObject): Promise<ToolListing> {
  const items: Json[] = [];
  const cursors = new Set<string | number>();
  let nextCursor: Json | undefined;
  for (let page = first; ;) {
    const { tools, nextCursor: cursor } = page;
    if (!Array.isArray(tools)) throw badReply("The server's reply to tools/list holds no list of tools.");
    for (const item of tools) items.push(item);
    if (items.length > LIMITS.tools) {
      throw overLimit(
        'too_many_tools',
        `The server lists more than the limit of ${formatCount(LIMITS.tools)} tools.`,
      );
    }
    if (nextCursor === undefined && typeof cursor !== 'string') nextCursor = cursor;
    // An empty string is a cursor like any other.
    if (typeof cursor !== 'string' && typeof cursor !== 'number') return { items, notes: [], nextCursor };
    if (cursors.has(cursor)) {
      return {
        items: eachOnce(items),
        notes: ['The server repeats a page of its list. Each tool was counted once.'],
        nextCursor,
      };
    }
    if (cursors.add(cursor).size >= LIMITS.pages) {
      throw overLimit(
        'too_many_pages',
        `The list goes on past the limit of ${formatCount(LIMITS.pages)} pages.`,
      );
    }
    page = await peer.request('tools/list', { ...params, cursor });
  }
}

function eachOnce(items: Json[]): Json[] {
  const names = new Set<string>();
  return items.filter((item) => !isTool(item) || names.size < names.add(item.name).size);
}
