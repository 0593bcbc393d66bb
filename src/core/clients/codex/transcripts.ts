// As Codex 0.177.3 writes them. The forms of earlier versions were read in its source.
import { type Json, type JsonObject, isObject, valueAt } from '../../../model/json';
import type { Conversation } from '../../usage/conversation';
import { filesBelow, jsonLines } from '../../usage/json-lines';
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
    const paths = await filesBelow(
      codexHome(machine),
      '{sessions,archived_sessions}/**/rollout-*.jsonl{,.zst}',
    );
    return paths.map((path) => ({ path }));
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
  const at = timeAt(record, 'timestamp');
  const id = textAt(payload, 'call_id');
  switch (textAt(payload, 'type') || record.type) {
    case 'session_meta':
      return conversation.startsIn(textAt(payload, 'cwd'));
    case 'world_state': {
      const tools = valueAt(payload, ['state', 'tools']);
      if (isObject(tools))
        conversation.offers(at, { servers: Object.keys(tools).filter((name) => name.startsWith(PREFIX)) });
      return;
    }
    case 'token_usage_record':
      conversation.bookmark.flags = [HAS_USAGE_RECORDS];
      return conversation.request(textAt(payload, 'response_id') || String(at), at);
    case 'token_count': {
      // It repeats, and a fork plays it again, so the running total serves as its id.
      const total = valueAt(payload, ['info', 'total_token_usage']);
      if (isObject(total) && total.input_tokens && !conversation.bookmark.flags.includes(HAS_USAGE_RECORDS))
        conversation.request(JSON.stringify(total), at);
      return;
    }
    case 'compacted': {
      const response = textAt(payload, 'compaction_response_id');
      if (response !== '') conversation.sideRequest(response, at);
      return;
    }
    case 'item_completed':
      return takeItem(valueAt(payload, ['item']), at, conversation);
    case 'mcp_tool_call_end':
      return takeEarlierCall(payload, at, conversation);
    case 'function_call_output':
      return conversation.result(id, at, resultAt(payload, 'output'));
    case 'tool_search_output': {
      const names = objectsAt(payload, 'tools').flatMap((namespace) =>
        objectsAt(namespace, 'tools').map((tool) => `${textAt(namespace, 'name')}__${textAt(tool, 'name')}`),
      );
      return conversation.loads(id, at, names);
    }
    case 'custom_tool_call_output': {
      // A script has no search. It loads a tool by printing its definition.
      const printed = resultAt(payload, 'output').matchAll(/"name":\s*"(mcp__\w+)",\s*"description"/g);
      return conversation.loads(
        id,
        at,
        [...printed].map(([, name = '']) => name),
      );
    }
  }
}

function takeItem(item: Json | undefined, at: number, conversation: Conversation): void {
  if (!/mcp/i.test(textAt(item, 'type'))) return;
  const [id, server, tool] = [textAt(item, 'id'), textAt(item, 'server'), textAt(item, 'tool')];
  if (!id || !server || !tool) return conversation.unknownFormat();
  conversation.call(id, at, { server, tool });
  if (textAt(item, 'status') === 'failed')
    conversation.failure(id, at, DENIAL.test(textAt(item, 'error', 'message')) ? 'denied' : 'errors');
  // Any other call's result follows, as the model got it.
  if (id.startsWith('exec-')) conversation.result(id, at, resultAt(item, 'result', 'content'));
}

function takeEarlierCall(payload: Json | undefined, at: number, conversation: Conversation): void {
  const id = textAt(payload, 'call_id');
  const [server, tool] = [textAt(payload, 'invocation', 'server'), textAt(payload, 'invocation', 'tool')];
  if (!id || !server || !tool) return conversation.unknownFormat();
  conversation.call(id, at, { server, tool });
  const error = textAt(payload, 'result', 'Err');
  if (error !== '' || valueAt(payload, ['result', 'Ok', 'isError']) === true)
    conversation.failure(id, at, DENIAL.test(error) ? 'denied' : 'errors');
}
