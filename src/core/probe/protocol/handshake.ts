import { version as ourVersion } from '../../../../package.json';
import { isObject, type Json, type JsonObject, valueAt } from '../../../model/json';
import type { Launch } from '../../base/launch';
import type { Attempt } from './attempt';
import { ProbeFailure, Refusal } from './failure';
import { type ToolListing, listTools } from './list-tools';
import type { Peer } from './peer';

/** Newest first. These open with `initialize`. */
const LEGACY_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'] as const;
/** This one has no handshake: each request says who is asking. */
const MODERN_VERSION = '2026-07-28';
const META = 'io.modelcontextprotocol/';
export const VERSION_KEY = `${META}protocolVersion`;
const CLIENT_INFO = { name: 'mcp-tare', version: ourVersion };

/** What a server says of itself, unchecked. */
export interface Greeting {
  serverInfo: Json | undefined;
  serverCapabilities: Json | undefined;
  instructions: Json | undefined;
  /** What every later request must carry. Null in the legacy protocol. */
  meta: JsonObject | null;
}

/**
 * Tries `initialize` first, although the specification suggests `server/discover`: some older servers exit
 * on a method that they do not know, while a newer one refuses and lives. So every server starts once.
 */
async function greet(peer: Peer, capabilities: JsonObject): Promise<Greeting> {
  try {
    return await initialize(peer, capabilities, LEGACY_VERSIONS[0]);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    const older = LEGACY_VERSIONS.slice(1).find((version) => refusal.supported.includes(version));
    if (older) return initialize(peer, capabilities, older);
    return discover(peer, capabilities, refusal);
  }
}

async function initialize(peer: Peer, capabilities: JsonObject, protocolVersion: string): Promise<Greeting> {
  const result = await peer.request('initialize', { protocolVersion, capabilities, clientInfo: CLIENT_INFO });
  const agreed = result.protocolVersion;
  peer.wire.agree?.(typeof agreed === 'string' && /^[\w.-]+$/.test(agreed) ? agreed : protocolVersion);
  // A server that turns the notification down may still list its tools, and will say so if it does not.
  await peer.notify('notifications/initialized').catch(() => undefined);
  const { serverInfo, instructions } = result;
  return { serverInfo, serverCapabilities: result.capabilities, instructions, meta: null };
}

async function discover(peer: Peer, capabilities: JsonObject, first: Refusal): Promise<Greeting> {
  const meta = {
    [VERSION_KEY]: MODERN_VERSION,
    [`${META}clientCapabilities`]: capabilities,
    [`${META}clientInfo`]: CLIENT_INFO,
  };
  const result = await peer.request('server/discover', { _meta: meta }).catch((error: unknown) => {
    if (error instanceof ProbeFailure && ['needs_auth', 'forbidden'].includes(error.code)) throw error;
    if (first.supported.includes(MODERN_VERSION)) throw error;
    // Nothing says that this is a newer server, so its first answer is the one that explains.
    throw first.supported.length > 0 ? unsupported(first.supported) : first;
  });
  if (!isObject(result.capabilities)) throw first;
  const serverInfo = valueAt(result, ['_meta', `${META}serverInfo`]) ?? result.serverInfo;
  return { serverInfo, serverCapabilities: result.capabilities, instructions: result.instructions, meta };
}

function unsupported(versions: string[]): ProbeFailure {
  return new ProbeFailure(
    'unsupported_protocol',
    'The server speaks no protocol version that MCP Tare knows.',
    'Update MCP Tare.',
    `supported: ${versions.join(', ')}`,
  );
}

/** All that was learned from a server. */
export interface ServerReplies extends Greeting, ToolListing {
  transport: Launch['transport'];
}

/** The whole conversation, which is the same on every transport. No tool is ever called. */
export async function converse(
  peer: Peer,
  attempt: Attempt,
  transport: Launch['transport'],
): Promise<ServerReplies> {
  const greeting = await greet(peer, attempt.options.capabilities);
  const listing = await listTools(peer, greeting);
  return { ...greeting, ...listing, notes: [...listing.notes, ...peer.notes], transport };
}
