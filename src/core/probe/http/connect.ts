// The SDK is slow to load and local servers do not need it, so each transport is imported on first use.
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../../model/format';
import type { JsonObject } from '../../../model/json';
import type { Attempt } from '../protocol/attempt';
import { ProbeFailure } from '../protocol/failure';
import { Peer } from '../protocol/peer';
import { within } from '../../base/wait';
import { connectionLost } from './failures';
import { guardedFetch } from './guarded-fetch';
import { isEventStream, readEvents, readWhole } from './replies';

const FAREWELL_MS = 2_000;
/** The SDK parses a stream a few steps behind our count of it, and names a point to resume from only then. */
const PARSING_MS = 250;

export interface Endpoint {
  url: URL;
  headers: Headers;
}

export async function connectStreamable(
  endpoint: Endpoint,
  attempt: Attempt,
): Promise<{ peer: Peer; hasAgreed: () => boolean }> {
  const { StreamableHTTPClientTransport } =
    await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
  attempt.over.throwIfAborted();
  const resumable = new Set<unknown>();
  // A reply in one piece waits here until the transport has taken the session's id from its headers.
  const whole = new Map<unknown, Response>();
  const send = async (message: JsonObject): Promise<void> => {
    const { id } = message;
    await transport.send(message as JSONRPCMessage, { onresumptiontoken: () => resumable.add(id) });
    const response = whole.get(id);
    whole.delete(id);
    if (response) await readWhole(response, Number(id), peer);
  };
  const peer: Peer = new Peer(attempt, {
    send: (message) => send(message).catch(rethrowAsFailure),
    agree: (version) => transport.setProtocolVersion(version),
  });
  const read = (response: Response, id: number | null): Response => {
    if (id === null) return readEvents(response, peer);
    if (isEventStream(response)) {
      return readEvents(response, peer, (cause) => {
        setTimeout(() => resumable.has(id) || peer.abandon(id, cause), PARSING_MS).unref();
      });
    }
    whole.set(id, response);
    return new Response(null, { status: 202, headers: response.headers });
  };
  const transport = new StreamableHTTPClientTransport(endpoint.url, {
    fetch: guardedFetch(endpoint, attempt.options.network, read),
  });
  attempt.cleanUps.push(async () => {
    await within(
      FAREWELL_MS,
      transport.terminateSession().catch(() => undefined),
    );
    await transport.close();
  });
  await transport.start();
  return { peer, hasAgreed: () => transport.protocolVersion !== undefined };
}

export async function connectSse(endpoint: Endpoint, attempt: Attempt): Promise<Peer> {
  const sdk = await import('@modelcontextprotocol/sdk/client/sse.js');
  attempt.over.throwIfAborted();
  const peer: Peer = new Peer(attempt, {
    send: (message) => transport.send(message as JSONRPCMessage).catch(rethrowAsFailure),
    agree: (version) => transport.setProtocolVersion(version),
  });
  // The event source keeps only the text of an error, so the failure itself is kept here.
  let failure: ProbeFailure | undefined;
  const guarded = guardedFetch(endpoint, attempt.options.network, (response) => readEvents(response, peer));
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- It is the only way to reach a legacy server.
  const transport = new sdk.SSEClientTransport(endpoint.url, {
    fetch: (url, init) =>
      guarded(url, init).catch((error: unknown) => {
        if (error instanceof ProbeFailure) failure = error;
        throw error;
      }),
  });
  transport.onerror = (error) => {
    if (error instanceof sdk.SseError) peer.fail(connectionLost());
  };
  attempt.cleanUps.push(() => transport.close());
  attempt.awaiting = 'The server did not name its SSE endpoint';
  await transport.start().catch((error: unknown) => {
    const cause = 'The URL did not open a legacy SSE stream that can be used.';
    throw (
      failure ?? new ProbeFailure('not_mcp', cause, 'Check the URL and its transport type.', messageOf(error))
    );
  });
  return peer;
}

/** What our `fetch` has not explained is a body that broke off. */
function rethrowAsFailure(error: unknown): never {
  throw error instanceof ProbeFailure ? error : connectionLost();
}
