// As Claude Code 2.1.358 writes them.
import { join } from 'node:path';
import { type JsonObject, stringsOf, valueAt } from '../../../model/json';
import { xdgConfig } from '../../files/paths';
import type { Conversation } from '../../usage/conversation';
import { filesBelow } from '../../usage/find-files';
import { jsonLines } from '../../usage/json-lines';
import { objectsAt, resultAt, textAt, timeAt } from '../../usage/records';
import { joinedName, type Transcripts } from '../../usage/transcripts';
import { userFolder } from './config';
import { serverId } from './names';

const PREFIX = 'mcp__';
const TYPES =
  /^(?:user|attachment|system|summary|cost-state|api-request.*|[\w-]+-(?:operation|snapshot|title|prompt|name|mode))$/;

export const transcripts: Transcripts = {
  async find({ machine }) {
    const folders = [userFolder(machine), join(xdgConfig(machine), 'claude')];
    const paths = await Promise.all(
      folders.map((folder) => filesBelow(join(folder, 'projects'), /\.jsonl$/, 6)),
    );
    return [...new Set(paths.flat())].map((path) => ({ path }));
  },
  read: jsonLines({
    markers: ['assistant"', 'tool_reference"', 'deferred_tools_delta"'],
    knows: (record) => (record.type === 'assistant' ? isReply(record) : TYPES.test(textAt(record, 'type'))),
    take,
  }),
  prefixOf: serverId,
  offers: 'tools',
};

function take(record: JsonObject, conversation: Conversation): void {
  const at = timeAt(record, 'timestamp');
  conversation.startsIn(textAt(record, 'cwd'));
  if (record.type === 'assistant' && isReply(record)) takeReply(record, at, conversation);
  else if (record.type === 'user') takeResults(record, at, conversation);
  else if (textAt(record, 'attachment', 'type') === 'deferred_tools_delta') {
    const names = stringsOf(valueAt(record, ['attachment', 'addedNames']));
    conversation.offers(at, { tools: names.filter((name) => name.startsWith(PREFIX)) });
  }
}

function isReply(record: JsonObject): boolean {
  return textAt(record, 'message', 'id') !== '' && !Number.isNaN(timeAt(record, 'timestamp'));
}

/** A reply takes a line for each of its blocks. */
function takeReply(record: JsonObject, at: number, conversation: Conversation): void {
  // It stands in for a request that failed.
  if (textAt(record, 'message', 'model') === '<synthetic>') return;
  conversation.request(textAt(record, 'message', 'id'), at);
  for (const block of objectsAt(record, 'message', 'content')) {
    const [name, call] = [textAt(block, 'name'), textAt(block, 'id')];
    const isCall = block.type === 'tool_use';
    if (isCall && call !== '' && name.startsWith(PREFIX)) conversation.call(call, at, joinedName(name, '__'));
    else if (name.startsWith(PREFIX) || (isCall && name === '')) conversation.unknownFormat();
  }
}

function takeResults(record: JsonObject, at: number, conversation: Conversation): void {
  for (const block of objectsAt(record, 'message', 'content')) {
    if (block.type !== 'tool_result') continue;
    const id = textAt(block, 'tool_use_id');
    const loaded = objectsAt(block, 'content').map((part) => textAt(part, 'tool_name'));
    conversation.loads(
      id,
      at,
      loaded.filter((name) => name.startsWith(PREFIX)),
    );
    if (record.toolDenialKind || block.is_error === true)
      conversation.failure(id, at, record.toolDenialKind ? 'denied' : 'errors');
    conversation.result(id, at, resultAt(block, 'content'));
  }
}
