// A made-up server that logs each call and its answer: `node library-server.mjs LOG`.
import { appendFileSync } from 'node:fs';
import { serve, tool } from '../../fixtures/servers/serve.mjs';

const inputSchema = { type: 'object', properties: { shelf: { type: 'number' } }, required: ['shelf'] };

const books = (count) =>
  Array.from({ length: count }, (_, at) => `Volume ${at + 1} of "Tides", lent ${at % 7} times`).join('\n');

const ANSWERS = {
  find_books: (shelf) => ({ texts: [`Shelf ${shelf} holds:`, books(shelf)] }),
  // About 56 KB, which every client cuts for the model, but of which Codex still stores all.
  print_catalogue: () => ({ texts: [books(1_550)] }),
  renew_loan: (shelf) => ({ texts: [`Nothing from shelf ${shelf} is on loan.`], isError: true }),
  discard_books: (shelf) => ({ texts: [`Shelf ${shelf} is empty now.`] }),
};

// Copilot CLI defers only when it has over 30 tools, its own included.
const IDLE = ['order_book', ...Array.from({ length: 16 }, (_, at) => `open_room_${at + 1}`)];

serve({
  'tools/list': () => ({
    tools: [...Object.keys(ANSWERS), ...IDLE].map((name) =>
      // Codex asks before it calls a tool that writes.
      tool(name, { inputSchema, annotations: { readOnlyHint: name !== 'discard_books' } }),
    ),
  }),
  'tools/call': ({ name, arguments: { shelf } }) => {
    const { texts, isError = false } = ANSWERS[name](shelf);
    appendFileSync(process.argv[2], `${JSON.stringify({ shelf, texts, isError })}\n`);
    return { content: texts.map((text) => ({ type: 'text', text })), isError };
  },
});
