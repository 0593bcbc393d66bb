// As VS Code 1.114 saves its chats. In a remote window they can be on the other machine, and then none is found.
import { readFile, stat } from 'node:fs/promises';
import { join, win32 } from 'node:path';
import { unescape } from 'node:querystring';
import { isObject, parseOrNull } from '../../../model/json';
import type { ConfigContext } from '../../config/entry';
import { peek } from '../../config/source';
import { pathsIn } from '../../files/paths';
import { idPart } from '../../filters/tool-names';
import type { Conversation } from '../../usage/conversation';
import { filesBelow } from '../../usage/find-files';
import { readLines } from '../../usage/read-lines';
import { textAt } from '../../usage/records';
import type { Reading, TranscriptFile, Transcripts } from '../../usage/transcripts';
import { ChatLog } from './chat-log';
import type { Turn } from './chat-turn';
import { chatUserFolders } from './user-folders';

/** An earlier version's chat is one value, which has to fit into memory. */
const LARGEST_WHOLE_FILE = 32 * 2 ** 20;
const FOLDER_URI = /^(?:file:\/\/([^/]*)|vscode-remote:\/\/[^/]*)(\/.*)$/;

export const transcripts: Transcripts = {
  find: async (context) =>
    (await Promise.all(chatUserFolders(context).map((user) => chatsOf(user, context)))).flat(),
  async read(file, conversation, reading) {
    const { size } = await stat(file);
    const chat = new ChatLog();
    if (file.endsWith('.jsonl')) await replay(file, chat, conversation, reading);
    else if (size <= LARGEST_WHOLE_FILE) {
      const whole = parseOrNull(await readFile(file, 'utf8'));
      if (whole !== null) chat.takeWhole(whole);
    }
    if (reading.signal.aborted) return;
    countChat(chat, conversation);
    if (chat.isUnknown) conversation.unknownFormat();
    // The first record can hold any number of calls.
    else if (!chat.hasBase && size > 0) throw new Error('The chat is damaged, or too large to be read.');
  },
  respell: idPart,
  caveat:
    'How Copilot Chat records its requests and searches for tools, and how it shortens long results, was read in its source and not seen in a real chat.',
};

async function chatsOf(user: string, context: ConfigContext): Promise<TranscriptFile[]> {
  const chatsIn = (...folder: string[]): Promise<string[]> => filesBelow(join(...folder), /\.jsonl?$/);
  const ofEmptyWindows = await chatsIn(user, 'globalStorage', 'emptyWindowChatSessions');
  const ofWorkspaces = pathsIn(join(user, 'workspaceStorage')).map(async (storage) => {
    const paths = await chatsIn(storage, 'chatSessions');
    const folder = paths.length > 0 ? folderOf(storage, context) : undefined;
    return paths.map((path) => ({ path, folder }));
  });
  return [...ofEmptyWindows.map((path) => ({ path })), ...(await Promise.all(ofWorkspaces)).flat()];
}

/** Undefined for a window that had several folders, or none. */
function folderOf(storage: string, { editor, folders, machine }: ConfigContext): string | undefined {
  // An editor in a browser writes no `workspace.json`.
  if (storage === editor?.stateFolders.workspace && editor.workspaceFile === null) return folders[0]?.path;
  const [, host, escaped] = FOLDER_URI.exec(textAt(peek(join(storage, 'workspace.json')), 'folder')) ?? [];
  if (escaped === undefined) return undefined;
  const path = unescape(host ? `//${host}${escaped}` : escaped);
  return machine.platform === 'win32' ? win32.normalize(path.replace(/^\/(?=[a-z]:)/i, '')) : path;
}

/** Always from the start, as a line changes what earlier ones hold, and the editor often writes the file anew. */
function replay(file: string, chat: ChatLog, { bookmark }: Conversation, reading: Reading): Promise<void> {
  const line = (bytes: Buffer): void => {
    const entry = parseOrNull(bytes.toString());
    if (isObject(entry)) chat.takeEntry(entry);
  };
  return readLines(file, { ...bookmark, position: 0 }, { line, restart: () => undefined }, reading);
}

function countChat({ turns, createdAt }: ChatLog, conversation: Conversation): void {
  let at = createdAt;
  for (const turn of turns) {
    at = turn.at || at;
    // An event counts once, so one that can still change has to wait.
    const isOver = turn.rounds !== null || turn !== turns.at(-1);
    if (isOver) countRequests(turn, at, conversation);
    countCalls(turn, at, isOver, conversation);
    if (turn.hasUnknownCall || Number.isNaN(at)) conversation.unknownFormat();
  }
}

function countRequests({ id, rounds, isCopy }: Turn, start: number, conversation: Conversation): void {
  if (!rounds?.length && !isCopy && id !== '') conversation.request(id, start);
  for (const [index, round] of rounds?.entries() ?? []) {
    const [roundId, at] = [round.id || `${id} ${index}`, round.at || start];
    conversation.request(roundId, at);
    conversation.loads(roundId, at, round.loaded);
  }
}

function countCalls(
  { calls, rounds }: Turn,
  start: number,
  isOver: boolean,
  conversation: Conversation,
): void {
  for (const [id, { name, failure, result }] of calls) {
    if (!isOver && result === null) continue;
    // A round keeps its time in a fork, and a turn does not.
    const at = rounds?.find(({ callIds }) => callIds.includes(id))?.at || start;
    conversation.call(id, at, name);
    if (failure) conversation.failure(id, at, failure);
    conversation.result(id, at, result ?? '');
  }
}
