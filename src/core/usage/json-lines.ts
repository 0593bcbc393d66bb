import { isObject, type JsonObject, parseOrNull } from '../../model/json';
import type { Conversation } from './conversation';
import { readLines } from './read-lines';
import type { Transcripts } from './transcripts';

/** A transcript with one JSON record to a line, which only ever grows. */
export interface LineFormat {
  /** A line is parsed only if it holds one of these, or the id of a call that waits for its result. */
  markers: readonly string[];
  /** Whether a record is of a type that this format has. */
  knows(record: JsonObject): boolean;
  take(record: JsonObject, conversation: Conversation): void;
}

/** What a record of a model's reply holds in every format, as in `input_tokens` or `inputTokens`. */
const SIGN_OF_A_REPLY = /tokens"/i;
/** A conversation's first request comes within a few lines. Until then, every line is looked at. */
const MOST_OPENING_LINES = 500;

export function jsonLines(format: LineFormat): Transcripts['read'] {
  const markers = format.markers.map((marker) => Buffer.from(marker));
  const decoder = new TextDecoder();
  return async (file, conversation, reading) => {
    const { bookmark } = conversation;
    const opening = { lines: 0, known: bookmark.position > 0, strange: false, strangeReply: false };
    const isWanted = (bytes: Buffer): boolean => {
      if (markers.some((marker) => bytes.includes(marker))) return true;
      for (const id of conversation.waitingIds) if (bytes.includes(id)) return true;
      return false;
    };
    const line = (bytes: Buffer): void => {
      const isOpening = !bookmark.hasRequest && opening.lines++ < MOST_OPENING_LINES;
      if (!isOpening && !isWanted(bytes)) return;
      const text = isOpening ? decoder.decode(bytes) : bytes.toString();
      const record = parseOrNull(text);
      if (isObject(record)) format.take(record, conversation);
      if (isObject(record) && format.knows(record)) opening.known = true;
      else if (record !== null || opening.lines > 1) {
        opening.strange = true;
        opening.strangeReply ||= record !== null && SIGN_OF_A_REPLY.test(text);
      }
    };
    await readLines(file, bookmark, { line, restart: () => conversation.restart() }, reading);
    const isUnknown = opening.strangeReply || (opening.strange && !opening.known);
    if (!bookmark.hasRequest && isUnknown) conversation.unknownFormat();
  };
}
