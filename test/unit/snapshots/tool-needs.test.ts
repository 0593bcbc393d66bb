import assert from 'node:assert/strict';
import { needsOf } from '../../../src/core/snapshots/tool-needs';

const OTHERS = [{ name: 'find-book', title: 'Find a Book' }, { name: 'search' }, { name: 'shelf.list' }];

const CASES: [text: string, needs: string[]][] = [
  ["You must call 'find-book' first.", ['find-book']],
  ['Call the “Find a Book” tool first, then shelf.list.', ['find-book', 'shelf.list']],
  ["It takes the id from find-book's result, and doesn't guess.", ['find-book']],
  ['Run `find-book --all` for the id.', ['find-book']],
  ['Call search before this.', ['search']],
  ['The id comes from the search tool.', ['search']],
  ['Reads a page, and does not search it.', []],
  ['Use this instead of find-book. Do not call `search`.', []],
  ["Always prefer this tool over several single 'find-book' or 'search' calls.", []],
  ['See find-books and re-find-book.', []],
];

describe('what a tool needs', () => {
  const needs = (tool: object, name = 'read') => [
    ...(needsOf({ version: 1, tools: [{ name: 'read', ...tool }, ...OTHERS] }).get(name) ?? []),
  ];

  for (const [description, expected] of CASES)
    it(description, () => assert.deepEqual(needs({ description }), expected));

  it("is read from its parameters' descriptions too", () => {
    const inputSchema = { properties: { id: { description: 'As find-book returns it.' } } };
    assert.deepEqual(needs({ inputSchema }), ['find-book']);
  });

  it('is told by the tool that has to come first', () =>
    assert.deepEqual(needs({ description: "Call this tool before 'search'." }, 'search'), ['read']));
});
