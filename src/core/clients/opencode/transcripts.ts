// As OpenCode 1.19.5 writes them, into one SQLite database.
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Json, parseOrNull, valueAt } from '../../../model/json';
import { pathIn } from '../../files/paths';
import { type Database, withUntouchedDatabase } from '../../files/read-database';
import { idPart } from '../../filters/tool-names';
import type { Conversation } from '../../usage/conversation';
import { filesBelow } from '../../usage/find-files';
import { textAt, timeAt } from '../../usage/records';
import { joinedName, type Reading, type Transcripts } from '../../usage/transcripts';

const SESSIONS =
  'SELECT id, directory, time_created, time_updated FROM session WHERE time_updated >= ? ORDER BY time_updated';
// A fork copies its source's messages under new ids, but with their times.
const MESSAGES =
  'SELECT id, time_created, data FROM message WHERE session_id = ? AND time_created >= ? ORDER BY time_created';
const TOOL_PARTS = `SELECT id, data FROM part WHERE message_id = ? AND json_valid(data) AND json_extract(data, '$.type') = 'tool'`;
/** A session's own time is not moved by every message that it gets. */
const LATE_MESSAGES_MS = 86_400_000;

export const transcripts: Transcripts = {
  async find({ machine }) {
    const data = pathIn(machine, 'XDG_DATA_HOME') ?? join(machine.home, '.local', 'share');
    const paths = await filesBelow(join(data, 'opencode'), /^opencode.*\.db$/);
    return paths.map((path) => ({ path, companion: `${path}-wal` }));
  },
  read: (file, conversation, reading) =>
    withUntouchedDatabase(file, (database) => readSessions(database, conversation, reading)),
  prefixOf: idPart,
};

/** The bookmark's position is the time of the last session that was read. */
async function readSessions(
  database: Database,
  conversation: Conversation,
  { signal }: Reading,
): Promise<void> {
  const { bookmark } = conversation;
  const [sessions, messages, parts] = [SESSIONS, MESSAGES, TOOL_PARTS].map((sql) => {
    try {
      return database.prepare(sql);
    } catch {
      return null;
    }
  });
  if (!sessions || !messages || !parts) {
    conversation.unknownFormat();
    return;
  }

  for (const session of sessions.all(bookmark.position - LATE_MESSAGES_MS)) {
    conversation.restart(textAt(session, 'directory'));
    for (const row of messages.all(textAt(session, 'id'), timeAt(session, 'time_created'))) {
      const [id, at, message] = [
        textAt(row, 'id'),
        timeAt(row, 'time_created'),
        parseOrNull(textAt(row, 'data')),
      ];
      if (message !== null && textAt(message, 'role') === '') conversation.unknownFormat();
      if (!isRequest(message)) continue;
      conversation.request(id, at);
      for (const part of parts.all(id))
        takeCall(textAt(part, 'id'), at, parseOrNull(textAt(part, 'data')), conversation);
    }
    bookmark.position = timeAt(session, 'time_updated') || bookmark.position;
    await nextTurn();
    if (signal.aborted) return;
  }
}

/** A summary is asked for without tools, and a request that failed has no tokens. */
function isRequest(message: Json): boolean {
  const hasFailed = valueAt(message, ['error']) && !valueAt(message, ['tokens', 'output']);
  return textAt(message, 'role') === 'assistant' && valueAt(message, ['summary']) !== true && !hasFailed;
}

/** Nothing marks a tool as a server's, but only such a name has a `_` in it. */
function takeCall(id: string, at: number, part: Json, conversation: Conversation): void {
  const [name, status] = [textAt(part, 'tool'), textAt(part, 'state', 'status')];
  if (name === '') {
    conversation.unknownFormat();
    return;
  }
  if (!name.includes('_')) return;
  conversation.call(id, at, joinedName(name, '_'));
  const error = textAt(part, 'state', 'error');
  if (status === 'error')
    conversation.failure(id, at, /rejected permission|specified a rule/.test(error) ? 'denied' : 'errors');
  if (status === 'error' || status === 'completed')
    conversation.result(id, at, textAt(part, 'state', 'output') || error);
}
