// Takes from a saved chat the little that is counted, so that the rest of a large file can be let go.
import { type Json, type JsonObject, parseOrNull, stringsOf, valueAt } from '../../../model/json';
import { objectsAt, textAt, timeAt } from '../../usage/records';
import type { ToolName } from '../../usage/transcripts';
import { fullNameOf, labelOf, LONGEST_LABEL, LONGEST_NAME, NAME_START } from './names';

/** The values of `isConfirmed`, or of its `type`, for a call that was refused, skipped or never answered. */
const NOT_ALLOWED: unknown[] = [0, 5, false, undefined];
const MODEL_AUDIENCE = 0;
/** Copilot Chat saves a longer text to a file, and gives the model a note about as long as this one. */
const LONGEST_TEXT = 8 * 1024;
const NOTE_ON_A_FILE =
  'The result is large, and was saved. Read it with the tool for files, at /home/user/.config/Code/User/workspaceStorage/0123456789abcdef0123456789abcdef/extension/resources/01234567-89ab-cdef-0123-456789abcdef/call_0123456789abcdef/content.txt';

export interface Call {
  name: ToolName;
  failure: 'errors' | 'denied' | null;
  /** Null while there is none. */
  result: string | null;
}

/** One request to the model. */
export interface Round {
  id: string;
  at: number;
  callIds: string[];
  loaded: string[];
}

/** A message of the user's, and all that was done to answer it. */
export class Turn {
  id = '';
  at = NaN;
  /** By id, as a call is written again each time that it moves on. */
  readonly calls = new Map<string, Call>();
  /** Null until the turn has its result. */
  rounds: Round[] | null = null;
  hasUnknownCall = false;
  private endedAt = NaN;

  constructor(fields: JsonObject = {}) {
    for (const [field, value] of Object.entries(fields)) this.take(field, value);
  }

  /** A fork gives each turn that it copies a new id, and one time for both its start and its end. */
  get isCopy(): boolean {
    return this.at === this.endedAt;
  }

  take(field: Json | undefined, value: Json | undefined): void {
    if (field === 'requestId') this.id = textAt(value);
    else if (field === 'timestamp') this.at = timeAt(value);
    else if (field === 'modelState') this.endedAt = timeAt(value, 'completedAt');
    else if (field === 'result' && value) this.rounds = roundsOf(valueAt(value, ['metadata']));
    else if (field === 'response') for (const part of objectsAt(value)) this.takePart(part);
  }

  private takePart(part: JsonObject): void {
    const [id, toolId] = [textAt(part, 'toolCallId'), textAt(part, 'toolId')];
    // Earlier versions did not say where a tool came from.
    const isMcp = part.source ? textAt(part, 'source', 'type') === 'mcp' : toolId.startsWith(NAME_START);
    if (!isMcp) return;
    if (part.kind !== 'toolInvocationSerialized' || id === '' || toolId === '') {
      this.hasUnknownCall = true;
      return;
    }
    const details = part.resultDetails;
    const answer = valueAt(part, ['isConfirmed', 'type']) ?? part.isConfirmed;
    const isDenied = !details && NOT_ALLOWED.includes(answer);
    this.calls.set(id, {
      name: nameOf(part, toolId),
      failure: isDenied ? 'denied' : valueAt(details, ['isError']) === true ? 'errors' : null,
      result: details ? resultOf(details) : null,
    });
  }
}

function roundsOf(metadata: Json | undefined): Round[] {
  return objectsAt(metadata, 'toolCallRounds').map((round) => {
    const calls = objectsAt(round, 'toolCalls');
    const loaded = calls
      .filter(({ name }) => name === 'tool_search')
      .flatMap((call) => objectsAt(metadata, 'toolCallResults', textAt(call, 'id'), 'content'))
      .flatMap((part) => stringsOf(parseOrNull(textAt(part, 'value'))));
    return {
      id: textAt(round, 'id'),
      at: timeAt(round, 'timestamp'),
      callIds: calls.map((call) => textAt(call, 'id').replace(/__vscode-\d+$/, '')),
      loaded: loaded.filter((name) => name.startsWith(NAME_START)),
    };
  });
}

/**
 * A tool's id begins with its server's key or with the name that the server announced, and several servers can
 * announce one name. So a call goes by the key wherever the tool's whole name can be told.
 */
function nameOf(part: JsonObject, toolId: string): ToolName {
  const server = textAt(part, 'source', 'label');
  if (server === '') return { sentName: toolId, prefixes: [] };
  const [byKey, announced] = [labelOf(server), labelOf(textAt(part, 'source', 'serverLabel') || server)];
  const labels = [announced, byKey].sort((a, b) => b.length - a.length);
  const rest = labels.map((label) => afterLabel(toolId, label)).find(Boolean);
  if (rest && toolId.length < LONGEST_NAME) return { server, tool: rest };

  // The message names a tool that has no title.
  const quoted = /`([\w-]+)`/.exec(textAt(part, 'invocationMessage', 'value'))?.[1];
  if (quoted && (rest ? quoted.startsWith(rest) : toolId.endsWith(`_${quoted}`)))
    return { server, tool: quoted };
  const isAnnounced = !rest || rest === afterLabel(toolId, announced);
  const sentName = isAnnounced ? toolId : fullNameOf(announced, rest).slice(0, LONGEST_NAME);
  return { sentName, prefixes: [server] };
}

/** What follows a label in a tool's id. A label that was taken has a number, which can replace its end. */
function afterLabel(toolId: string, label: string): string | undefined {
  const starts = [`${label}\\d*`, `${label.slice(0, LONGEST_LABEL - 1)}\\d`];
  return new RegExp(`^${NAME_START}(?:${starts.join('|')})_(.+)`).exec(toolId)?.[1];
}

/** Structured content comes last and is marked for the model, which gets it without spaces and in place of the texts. */
function resultOf(details: Json): string {
  const parts = objectsAt(details, 'output').filter(({ isText, asResource }) => isText && !asResource);
  const isStructured = valueAt(parts.at(-1), ['audience', 0]) === MODEL_AUDIENCE;
  const texts = parts.map((part) => textAt(part, 'value'));
  return (isStructured ? [JSON.stringify(parseOrNull(texts.at(-1) ?? null))] : texts)
    .map((text) => (text.length > LONGEST_TEXT ? NOTE_ON_A_FILE : text))
    .join('\n');
}
