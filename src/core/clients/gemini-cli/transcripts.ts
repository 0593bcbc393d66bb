// As Gemini CLI 0.72.0 writes them. Records that delete messages are not followed, since those did happen.
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isObject, type JsonObject, parseOrNull, valueAt } from '../../../model/json';
import { peek } from '../../config/source';
import { pathsIn } from '../../files/paths';
import { peekLine } from '../../files/read-text';
import type { Conversation } from '../../usage/conversation';
import { filesBelow } from '../../usage/find-files';
import { jsonLines } from '../../usage/json-lines';
import { objectsAt, resultAt, textAt, timeAt } from '../../usage/records';
import type { Transcripts } from '../../usage/transcripts';
import { homeOf } from './dialect';

const TYPES = ['user', 'gemini', 'info', 'error', 'warning'];
const OTHER_RECORDS = ['sessionId', '$set', '$patch', '$rewindTo'];
const DISPLAY_NAME = /^(\S+) \((.+) MCP Server\)$/s;
/** An earlier version's conversation is one value, which has to fit into memory. */
const LARGEST_WHOLE_FILE = 32 * 2 ** 20;

const readLines = jsonLines({
  markers: ['gemini"'],
  knows: (record) => TYPES.includes(textAt(record, 'type')) || OTHER_RECORDS.some((key) => key in record),
  take: (record, conversation) => {
    for (const message of [record, ...objectsAt(record, '$set', 'messages')])
      takeMessage(message, conversation);
  },
});

export const transcripts: Transcripts = {
  async find({ machine }) {
    const home = join(homeOf(machine), '.gemini');
    const projects = valueAt(peek(join(home, 'projects.json')), ['projects']);
    const folders = new Map(
      Object.entries(isObject(projects) ? projects : {}).map(([folder, name]) => [
        join(home, 'tmp', textAt(name)),
        folder,
      ]),
    );
    const found = pathsIn(join(home, 'tmp')).map(async (own) => {
      const folder = peekLine(join(own, '.project_root')) ?? folders.get(own);
      const paths = await filesBelow(join(own, 'chats'), /\.jsonl$|^session-.*\.json$/, 3);
      return paths.map((path) => ({ path, folder }));
    });
    return (await Promise.all(found)).flat();
  },
  async read(file, conversation, reading) {
    if (file.endsWith('.jsonl')) return readLines(file, conversation, reading);
    if ((await stat(file)).size > LARGEST_WHOLE_FILE) throw new Error('It is too large to be read.');
    const whole = parseOrNull(new TextDecoder().decode(await readFile(file)));
    if (whole !== null && !Array.isArray(valueAt(whole, ['messages']))) conversation.unknownFormat();
    for (const message of objectsAt(whole, 'messages')) takeMessage(message, conversation);
  },
};

/** A message is written again each time that one of its calls moves on. */
function takeMessage(message: JsonObject, conversation: Conversation): void {
  if (message.type !== 'gemini') return;
  const at = timeAt(message, 'timestamp');
  if (message.tokens) conversation.request(textAt(message, 'id'), at);
  for (const call of objectsAt(message, 'toolCalls')) {
    const [, tool, server] = DISPLAY_NAME.exec(textAt(call, 'displayName')) ?? [];
    const id = `${textAt(message, 'id')} ${textAt(call, 'id')}`;
    if (!tool || !server) {
      if (textAt(call, 'name').startsWith('mcp_') && call.status === 'success') conversation.unknownFormat();
      continue;
    }
    if (call.status !== 'success' && call.status !== 'error' && call.status !== 'cancelled') continue;
    // Calls that ran together can each hold the results of them all.
    const responses = objectsAt(call, 'result').map((part) => valueAt(part, ['functionResponse']));
    const response = responses.find((own) => textAt(own, 'id') === call.id) ?? responses[0];
    const text = resultAt(response, 'response', 'output') || textAt(response, 'response', 'error');
    conversation.call(id, at, { server, tool });
    if (call.status !== 'success')
      conversation.failure(
        id,
        at,
        call.status === 'cancelled' || text.includes('denied by policy') ? 'denied' : 'errors',
      );
    conversation.result(id, at, text);
  }
}
