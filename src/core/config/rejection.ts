import type { EntryState } from './entry';

type Stopped = Extract<EntryState, { status: 'disabled' | 'failed' | 'not_weighed' }>;

/** Why one entry cannot be started. The message names fields, variables and files, never a value. */
export class Rejection extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status: Stopped['status'] = 'failed',
  ) {
    super(message);
  }
}

export function invalidEntry(message: string): Rejection {
  return new Rejection('invalid_entry', message);
}

/** For a mistake over which the client does not start at all, even if the entry is switched off. */
export class FatalRejection extends Rejection {}

/** For a sound entry that needs something which only its client has. */
export function clientOnly(message: string): Rejection {
  return new Rejection('client_only', message, 'not_weighed');
}
