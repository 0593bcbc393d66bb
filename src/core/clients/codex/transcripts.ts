// As Codex 0.177.3 writes them. The forms of earlier versions were read in its source.
import { join } from 'node:path';
import { type Json, type JsonObject, isObject, valueAt } from '../../../model/json';
import type { Conversation } from '../../usage/conversation';
import { filesBelow } from '../../usage/find-files';
import { jsonLines } from '../../usage/json-lines';
import { objectsAt, resultAt, textAt, timeAt } from '../../usage/records';
import type { Transcripts } from '../../usage/transcripts';
import { codexHome } from './config';
import { namespaceOf } from './request';

const PREFIX = 'mcp__';
const TYPES = [
  'session_meta',
  'turn_context',
  'event_msg',
  'response_item',
  'token_usage_record',
  'world_state',
  'compacted',
];
const HAS_USAGE_RECORDS = 'usage records';
const DENIAL = /approv|cancel|reject|denied|declin|abort/i;

export const transcripts: Transcripts = {
  async find({ machine }) {
    const paths = await Promise.all(
      ['sessions', 'archived_sessions'].map((name) =>
        filesBelow(join(codexHome(machine), name), /^rollout-.*\.jsonl(?:\.zst)?$/, 3),
      ),
    );
    return paths.flat().map((path) => ({ path }));
  },
  read: jsonLines({
    markers: ['token_usage', 'McpToolCall"', 'mcp_', 'world_state"', 'compaction_response_id"'],
    knows: (record) => TYPES.includes(textAt(record, 'type')),
    take,
  }),
  prefixOf: namespaceOf,
  offers: 'servers',
  caveat:
    'In code mode the model sees only what its script prints, so a result counts as the server returned it, up to about 64 KB.',
};

function take(record: JsonObject, conversation: Conversation): void {
  const { payload } = record;
  const [at, type] = [timeAt(record, 'timestamp'), textAt(payload, 'type') || textAt(record, 'type')];
  const tools = type === 'world_state' && valueAt(payload, ['state', 'tools']);
  if (type === 'session_meta') conversation.startsIn(textAt(payload, 'cwd'));
  else if (isObject(tools))
    conversation.offers(at, { servers: Object.keys(tools).filter((name) => name.startsWith(PREFIX)) });
  else if (record.type === 'response_item') takeOutput(type, payload, at, conversation);
  else if (type === 'mcp_tool_call_end') takeEarlierCall(payload, at, conversation);
  else if (/mcp/i.test(textAt(payload, 'item', 'type')))
    takeItem(valueAt(payload, ['item']), at, conversation);
  else takeUsage(type, payload, at, conversation);
}

function takeUsage(type: string, payload: Json | undefined, at: number, conversation: Conversation): void {
  const { bookmark } = conversation;
  const summary = type === 'compacted' && textAt(payload, 'compaction_response_id');
  const total = type === 'token_count' && valueAt(payload, ['info', 'total_token_usage']);
  if (type === 'token_usage_record') {
    bookmark.flags = [HAS_USAGE_RECORDS];
    conversation.request(textAt(payload, 'response_id') || String(at), at);
  } else if (summary) conversation.sideRequest(summary, at);
  // It repeats, and a fork plays it again, so the running total serves as its id.
  else if (isObject(total) && total.input_tokens && !bookmark.flags.includes(HAS_USAGE_RECORDS))
    conversation.request(JSON.stringify(total), at);
}

function takeOutput(type: string, payload: Json | undefined, at: number, conversation: Conversation): void {
  const id = textAt(payload, 'call_id');
  if (type === 'function_call_output') conversation.result(id, at, resultAt(payload, 'output'));
  else if (type === 'tool_search_output') {
    const names = objectsAt(payload, 'tools').flatMap((namespace) =>
      objectsAt(namespace, 'tools').map((tool) => `${textAt(namespace, 'name')}__${textAt(tool, 'name')}`),
    );
    conversation.loads(id, at, names);
  } else if (type === 'custom_tool_call_output') {
    // A script has no search. It loads a tool by printing its definition.
    const printed = resultAt(payload, 'output').matchAll(/"name":\s*"(mcp__\w+)",\s*"description"/g);
    conversation.loads(
      id,
      at,
      [...printed].map(([, name = '']) => name),
    );
  }
}

function takeItem(item: Json | undefined, at: number, conversation: Conversation): void {
  const [id, server, tool] = [textAt(item, 'id'), textAt(item, 'server'), textAt(item, 'tool')];
  if (!id || !server || !tool) {
    conversation.unknownFormat();
    return;
  }
  conversation.call(id, at, { server, tool });
  if (textAt(item, 'status') === 'failed')
    conversation.failure(id, at, DENIAL.test(textAt(item, 'error', 'message')) ? 'denied' : 'errors');
  // Any other call's result follows, as the model got it.
  if (id.startsWith('exec-') && /completed|failed/.test(textAt(item, 'status')))
    conversation.result(id, at, resultAt(item, 'result', 'content'));
}

function takeEarlierCall(payload: Json | undefined, at: number, conversation: Conversation): void {
  const id = textAt(payload, 'call_id');
  const [server, tool] = [textAt(payload, 'invocation', 'server'), textAt(payload, 'invocation', 'tool')];
  if (!id || !server || !tool) {
    conversation.unknownFormat();
    return;
  }
  conversation.call(id, at, { server, tool });
  const error = textAt(payload, 'result', 'Err');
  if (error !== '' || valueAt(payload, ['result', 'Ok', 'isError']) === true)
    conversation.failure(id, at, DENIAL.test(error) ? 'denied' : 'errors');
}
