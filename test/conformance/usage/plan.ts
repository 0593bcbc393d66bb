// What the scripted model does with the tools of library-server.mjs.

export const SERVER = 'library';
export const FORBIDDEN = 'discard_books';
export const LONG = 'print_catalogue';

export type Outcome = 'ok' | 'error' | 'denied';

/** Each call has a shelf of its own, by which it is found in the server's log. */
export const CALLS: { tool: string; shelf: number; outcome: Outcome }[] = [
  { tool: 'find_books', shelf: 1, outcome: 'ok' },
  { tool: 'renew_loan', shelf: 2, outcome: 'error' },
  { tool: FORBIDDEN, shelf: 3, outcome: 'denied' },
  { tool: LONG, shelf: 4, outcome: 'ok' },
  { tool: 'find_books', shelf: 5, outcome: 'ok' },
];

/** The last is loaded, but never called. */
export const SEARCHED = [...new Set(CALLS.map(({ tool }) => tool)), 'order_book'];
