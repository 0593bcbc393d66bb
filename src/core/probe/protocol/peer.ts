import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isObject, type Json, type JsonObject, stringsOf, valueAt } from '../../../model/json';
import { Allowance, LIMITS, MEBIBYTE, sizeOf } from '../../snapshots/limits';
import type { Attempt } from './attempt';
import { badReply, overLimit, Refusal } from './failure';

export const METHOD_NOT_FOUND = -32601;
/** The code that the specification gives for a user who declines. */
const DECLINED = -1;

const USUAL_BYTES = MEBIBYTE / 4;

/** One way of getting messages to a server. What comes back is handed to the peer. */
export interface Wire {
  send: (message: JsonObject) => Promise<void>;
  /** Told the version that the handshake settled on. */
  agree?: (version: string) => void;
}

interface Pending {
  method: string;
  resolve: (result: JsonObject) => void;
  reject: (error: unknown) => void;
}

/**
 * Our end of a JSON-RPC conversation. The SDK's client is not used, because it refuses servers that real
 * clients accept, such as one without `serverInfo`, and weighing has to take whatever a server sends.
 */
export class Peer {
  /** How often the server has announced that its tools changed. */
  listChanges = 0;
  /** What was wrong with replies that were taken all the same. */
  readonly notes = new Set<string>();
  private readonly pending = new Map<string, Pending>();
  private onListChange: (() => void) | null = null;
  private lastId = 0;
  private readonly allowance = new Allowance(LIMITS.reply);
  private isOverLimit = false;
  private failure: Error | null = null;

  constructor(
    private readonly attempt: Attempt,
    readonly wire: Wire,
  ) {}

  request(method: string, params: JsonObject): Promise<JsonObject> {
    if (this.failure) return Promise.reject(this.failure);
    if (this.attempt.over.aborted) return Promise.reject(new Error('The probe is over.'));
    const id = ++this.lastId;
    this.attempt.awaiting = `The server did not answer ${method}`;
    return new Promise<JsonObject>((resolve, reject) => {
      this.pending.set(String(id), { method, resolve, reject });
      this.wire.send({ jsonrpc: '2.0', id, method, params }).catch(reject);
    }).finally(() => this.pending.delete(String(id)));
  }

  notify(method: string): Promise<void> {
    this.attempt.awaiting = `The server did not accept ${method}`;
    return this.wire.send({ jsonrpc: '2.0', method });
  }

  /** False if the value is no JSON-RPC message. */
  receive(message: unknown): boolean {
    if (!isObject(message) || message.jsonrpc !== '2.0') return false;
    const { id, method } = message;
    const hasId = typeof id === 'string' || typeof id === 'number';
    if (typeof method !== 'string') this.settle(hasId ? this.pending.get(String(id)) : undefined, message);
    else if (hasId) this.wire.send({ jsonrpc: '2.0', id, ...this.answer(method) }).catch(() => undefined);
    else if (method === 'notifications/tools/list_changed') {
      this.listChanges++;
      this.onListChange?.();
    }
    return true;
  }

  noteLaxReply(fault: string): void {
    this.notes.add(
      `The server's replies ${fault}, so clients built on the official TypeScript SDK refuse them.`,
    );
  }

  nextListChange(): Promise<void> {
    return new Promise((resolve) => (this.onListChange = resolve));
  }

  /** Counts what arrives. False once that is too much, and the conversation has failed. */
  admit(chunk: Uint8Array): boolean {
    if (this.isOverLimit) return false;
    const size = sizeOf(chunk);
    const [own, shared] = [this.allowance.spend(size), this.attempt.options.allowance?.spend(size)];
    // A server of usual size is never failed for what the others sent.
    if (own === null && (!shared || this.allowance.used.bytes < USUAL_BYTES)) return true;
    const cause = own
      ? `The server sent more than ${own}.`
      : `This server and the others together sent more than ${shared ?? ''}.`;
    this.isOverLimit = true;
    this.renewAllowance();
    this.fail(overLimit('reply_too_large', cause));
    return false;
  }

  /** A list that is read again replaces the earlier one, so it has the whole allowance. */
  renewAllowance(): void {
    const used = { ...this.allowance.used };
    this.attempt.options.allowance?.refund(used);
    this.allowance.refund(used);
  }

  /** Gives up on one request, if it is still open. */
  abandon(id: number, failure: Error): void {
    this.pending.get(String(id))?.reject(failure);
  }

  /** Ends the conversation: every open and later request is rejected. The first cause is kept. */
  fail(failure: Error): void {
    this.failure ??= failure;
    for (const { reject } of this.pending.values()) reject(this.failure);
  }

  private settle(request: Pending | undefined, { id, result, error }: JsonObject): void {
    // A server that could not read a request cannot say which one it refuses.
    const meant = request ?? (id === null && error ? [...this.pending.values()].at(-1) : undefined);
    if (!meant) return;
    if (isObject(result) && error === null) this.noteLaxReply('have "error": null beside their result');
    if (isObject(result)) meant.resolve(result);
    else if (error) meant.reject(refusalOf(meant.method, error));
    else meant.reject(badReply(`The server's reply to ${meant.method} holds no result.`));
  }

  private answer(method: string): JsonObject {
    switch (method) {
      case 'ping':
        return { result: {} };
      case 'roots/list': {
        const { roots } = this.attempt.options;
        return {
          result: { roots: roots.map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) })) },
        };
      }
      case 'elicitation/create':
        return { result: { action: 'decline' } };
      case 'sampling/createMessage':
        return { error: { code: DECLINED, message: 'Sampling is declined.' } };
      default:
        return { error: { code: METHOD_NOT_FOUND, message: 'Method not found' } };
    }
  }
}

export function refusalOf(method: string, error: Json): Refusal {
  const code = valueAt(error, ['code']);
  const message = valueAt(error, ['message']) ?? error;
  const refusal = new Refusal(
    'server_error',
    `The server refused ${method}${typeof code === 'number' ? ` with error ${code}` : ''}.`,
    'Check the settings and keys that its entry gives it.',
    typeof message === 'string' ? message : '',
  );
  refusal.rpcCode = typeof code === 'number' ? code : null;
  refusal.supported = stringsOf(valueAt(error, ['data', 'supported']));
  return refusal;
}

/** Undefined for a text that is no JSON. The parser's error is dropped, as it quotes the text. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
