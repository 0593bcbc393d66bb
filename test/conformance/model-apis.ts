import { randomUUID } from 'node:crypto';
import { valueAt, type Json, type JsonObject } from '../../src/model/json';
import { objectsOf } from './drivers/driver';

/** How one model API words a reply, and a tool's result. */
export interface ModelApi {
  /** The end of its address. */
  path: string;
  /** The events of a reply that makes a call, given in the API's own form, or else says "ok". */
  reply(call?: JsonObject): JsonObject[];
  /** The results of the calls in a request's history, oldest first. */
  resultsOf(request: JsonObject): (Json | undefined)[];
}

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const message = { type: 'message', role: 'assistant' };

/** A real API never repeats an id, and transcripts are read by them. */
const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

const anthropic: ModelApi = {
  path: '/messages',
  reply(call) {
    const start = { ...message, id: newId('msg'), model: 'mock', content: [], stop_reason: null, usage };
    const block = call
      ? { type: 'tool_use', id: newId('toolu'), name: call.name, input: {} }
      : { type: 'text', text: '' };
    const delta = call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: 'ok' };
    const end = { stop_reason: call ? 'tool_use' : 'end_turn', stop_sequence: null };
    return [
      { type: 'message_start', message: start },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: end, usage },
      { type: 'message_stop' },
    ];
  },
  resultsOf: (request) =>
    objectsOf(request.messages)
      .flatMap(({ content }) => objectsOf(content))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content }) => content),
};

const openAi: ModelApi = {
  path: '/responses',
  reply(call) {
    const id = newId('resp');
    const item = call
      ? { ...call, call_id: newId('call') }
      : { ...message, id: newId('msg'), content: [{ type: 'output_text', text: 'ok' }] };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, usage } },
    ];
  },
  resultsOf: (request) =>
    objectsOf(request.input)
      .filter(({ type }) => String(type).endsWith('_output'))
      .map(({ output, tools }) => output ?? tools),
};

const gemini: ModelApi = {
  path: ':streamGenerateContent',
  reply: (call) => [
    {
      candidates: [
        {
          content: { role: 'model', parts: [call ? { functionCall: call } : { text: 'ok' }] },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    },
  ],
  resultsOf: (request) =>
    objectsOf(request.contents)
      .flatMap(({ parts }) => objectsOf(parts))
      .flatMap((part) => valueAt(part, ['functionResponse', 'response']) ?? [])
      .map((response) => valueAt(response, ['output']) ?? valueAt(response, ['error'])),
};

export const MODEL_APIS = [anthropic, openAi, gemini];
