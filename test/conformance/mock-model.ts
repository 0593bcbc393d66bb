import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '../../src/model/json';
import { MODEL_APIS, type ModelApi } from './model-apis';

/** Chooses the call that answers a request, if any. */
export type Script = (request: JsonObject, api: ModelApi) => JsonObject | undefined;

/** A loopback stand-in for the Anthropic, OpenAI and Gemini APIs. It answers "ok" unless a script has a call. */
export async function startMockModel(script?: Script) {
  const requests: JsonObject[] = [];
  const server = createServer((request, response) => {
    text(request).then(
      (body) => {
        const path = request.url?.split('?')[0] ?? '';
        const api = MODEL_APIS.find((api) => path.endsWith(api.path));
        if (!api || request.method !== 'POST') return void response.writeHead(404).end();
        const sent = JSON.parse(body);
        requests.push(sent);
        stream(response, api.reply(script?.(sent, api)));
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function stream(response: ServerResponse, events: JsonObject[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}
