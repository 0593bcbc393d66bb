// As Copilot CLI 1.0.102 writes them.
import { join } from 'node:path';
import { type JsonObject, valueAt } from '../../../model/json';
import type { Conversation } from '../../usage/conversation';
import { filesBelow } from '../../usage/find-files';
import { jsonLines } from '../../usage/json-lines';
import { resultAt, textAt, timeAt } from '../../usage/records';
import type { Transcripts } from '../../usage/transcripts';
import { copilotHome } from './config';

const FOUND = /^Found \d+ matching tool\(s\): (.*)/;
const HAS_USAGE_RECORDS = 'usage records';

export const transcripts: Transcripts = {
  async find({ machine }) {
    const paths = await filesBelow(join(copilotHome(machine), 'session-state'), /^events\.jsonl$/, 1);
    return paths.map((path) => ({ path }));
  },
  read: jsonLines({
    markers: ['usage_record"', 'assistant.message"', 'mcpToolName"', 'mcpServerName"', ' matching tool(s): '],
    knows: (record) => /^(?:session|user|assistant|system|tool|subagent)\./.test(textAt(record, 'type')),
    take,
  }),
};

function take(record: JsonObject, conversation: Conversation): void {
  const { type, data } = record;
  const { bookmark } = conversation;
  const [at, call] = [timeAt(record, 'timestamp'), textAt(data, 'toolCallId')];
  if (type === 'session.start' || type === 'session.resume')
    conversation.startsIn(textAt(data, 'context', 'cwd'));
  else if (type === 'session.usage_record' || type === 'assistant.message') {
    if (type === 'session.usage_record') bookmark.flags = [HAS_USAGE_RECORDS];
    // Earlier versions write only the message.
    else if (bookmark.flags.includes(HAS_USAGE_RECORDS)) return;
    conversation.request(
      textAt(data, 'usage', 'apiCallId') || textAt(data, 'apiCallId') || textAt(record, 'id'),
      at,
    );
  } else if (type === 'tool.execution_start') {
    const server = textAt(data, 'mcpConfigServerName') || textAt(data, 'mcpServerName');
    const tool = textAt(data, 'mcpToolName');
    if (server && tool && call) conversation.call(call, at, { server, tool });
    else if (server || tool) conversation.unknownFormat();
  } else if (type === 'tool.execution_complete') {
    const text = resultAt(data, 'result', 'content') || textAt(data, 'error', 'message');
    conversation.loads(call, at, FOUND.exec(text)?.[1]?.split(', ') ?? []);
    if (valueAt(data, ['success']) === false)
      conversation.failure(
        call,
        at,
        /denied|rejected/.test(textAt(data, 'error', 'code')) ? 'denied' : 'errors',
      );
    conversation.result(call, at, text);
  } else if (valueAt(data, ['mcpToolName']) && ![...conversation.waitingIds].includes(call))
    conversation.unknownFormat();
}
