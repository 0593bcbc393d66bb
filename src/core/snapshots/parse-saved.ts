import { InputError } from '../base/input-error';
import { type DecodedText, MISREAD } from '../files/text-encoding';
import { parseDocument } from '../syntax/document';
import { pastingSlip } from '../syntax/pasting-slips';

/** What `curl` saves of a reply that came as an event stream. */
const EVENT_STREAM = /^\s*(?:event|id|retry|data):/;

/** The value in a saved file, with or without comments and trailing commas. */
export function parseSaved({ text: saved, misreadAt }: DecodedText): unknown {
  const text = EVENT_STREAM.test(saved) ? (saved.match(/(?<=^data:).*\S/gm)?.at(-1) ?? '') : saved;
  if (text.trim() === '') throw new InputError('It is empty.');
  try {
    return JSON.parse(text);
  } catch {
    // The lenient parser is far slower, so it is second. It also knows where a fault is.
    const { value, errors } = parseDocument(text, 'json');
    const [fault] = errors;
    if (!fault) return value;
    if (misreadAt >= 0) throw new InputError(MISREAD);
    const line = text.slice(0, fault.offset).split(/\r\n?|\n/).length;
    const cause = pastingSlip(text, fault.offset) ?? fault.message;
    throw new InputError(`It is not valid JSON at line ${line}: ${cause}`);
  }
}
