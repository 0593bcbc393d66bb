// The SDK's transports drop any message that departs from their schema, which VS Code does not. So replies are
// read here, and the transports are left with sessions, endpoints and resuming.
import { createParser } from 'eventsource-parser';
import { badReply, ProbeFailure } from '../protocol/failure';
import { parseJson, type Peer } from '../protocol/peer';
import { connectionLost } from './failures';

const NO_MESSAGE = "The server's reply is no JSON-RPC message.";

export function isEventStream({ headers }: Response): boolean {
  return /^\s*text\/event-stream/i.test(headers.get('content-type') ?? '');
}

/** Hands the peer a reply that is one JSON text, whatever its content type says. */
export async function readWhole(response: Response, id: number, peer: Peer): Promise<void> {
  const text = await metered(response, peer).text();
  const type = response.headers.get('content-type') ?? '';
  if (!deliver(text, peer)) {
    if (!/html/i.test(type)) throw badReply(NO_MESSAGE);
    const nextStep = "Use the server's MCP endpoint, which often ends in /mcp.";
    throw new ProbeFailure('not_mcp', 'The URL answers with a web page.', nextStep);
  }
  if (!/^\s*application\/json/i.test(type)) peer.noteLaxReply('are not labelled application/json');
  peer.abandon(id, badReply("The server's reply does not answer the request."));
}

/** The same stream, whose messages go to the peer as they pass. `onEnd` gets why a request would be unanswered. */
export function readEvents(response: Response, peer: Peer, onEnd?: (cause: ProbeFailure) => void): Response {
  let hasStray = false;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ event = 'message', data }) {
      if (event === 'message' && data !== '' && !deliver(data, peer)) hasStray = true;
    },
  });
  return metered(
    response,
    peer,
    (chunk) => parser.feed(decoder.decode(chunk, { stream: true })),
    () => onEnd?.(hasStray ? badReply(NO_MESSAGE) : connectionLost()),
  );
}

function deliver(text: string, peer: Peer): boolean {
  return [parseJson(text)].flat().filter((message) => peer.receive(message)).length > 0;
}

function metered(
  response: Response,
  peer: Peer,
  onChunk?: (chunk: Uint8Array) => void,
  onEnd = (): void => undefined,
): Response {
  if (!response.body) return response;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if (peer.admit(chunk)) {
        onChunk?.(chunk);
        controller.enqueue(chunk);
      } else controller.terminate();
    },
  });
  // It ends one way or another, and the reader of the other end hears how.
  response.body.pipeTo(meter.writable).then(onEnd, onEnd);
  return new Response(meter.readable, { status: response.status, headers: response.headers });
}
