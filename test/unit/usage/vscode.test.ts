import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { transcripts } from '../../../src/core/clients/vscode/transcripts';
import { UNKNOWN_FORMAT } from '../../../src/core/usage/conversation';
import { scanTranscripts } from '../../../src/core/usage/scan';
import { requestsIn, Totals } from '../../../src/core/usage/totals';
import { UsageLog } from '../../../src/core/usage/usage-log';
import type { ToolCost } from '../../../src/model/cost';
import { DAY_MS } from '../../../src/model/usage';
import { type Options, VSCODE_USER, World } from '../config/world';

const STORAGE = `${VSCODE_USER}/workspaceStorage/a`;
const CHAT = `${STORAGE}/chatSessions/one.jsonl`;
const AT = Date.now() - 3 * DAY_MS;
const SOURCE = { type: 'mcp', label: 'notes', serverLabel: 'Note Book' };

const text = (value: string, more = {}) => ({ type: 'embed', isText: true, value, ...more });
const call = (toolCallId: string, more = {}) => ({
  kind: 'toolInvocationSerialized',
  toolCallId,
  toolId: 'mcp_note_book_find',
  source: SOURCE,
  isConfirmed: { type: 1 },
  resultDetails: { output: [text('found')], isError: false },
  ...more,
});
const unanswered = (id: string, isConfirmed?: unknown) => call(id, { isConfirmed, resultDetails: undefined });
const turn = (requestId: string, response: object[], more = {}) => ({
  requestId,
  timestamp: AT,
  response,
  result: {},
  ...more,
});
const rounds = (...ids: string[]) => ({ metadata: { toolCallRounds: ids.map((id) => ({ id })) } });
const chat = (...requests: object[]) => ({ version: 3, creationDate: AT, requests });
const base = (...requests: object[]) => ({ kind: 0, v: chat(...requests) });
const lines = (...entries: unknown[]) =>
  entries.map((entry) => `${typeof entry === 'string' ? entry : JSON.stringify(entry)}\n`).join('');

/** A result's size is its length here. */
async function scan(world: World, log = new UsageLog()) {
  await scanTranscripts([{ transcripts, log }], {
    context: world.context(),
    from: 0,
    sizesOf: (result) => ({ plain: result.length }),
    signal: new AbortController().signal,
    onProgress: () => undefined,
  });
  const totals = new Totals(
    log.since(0).map((day) => ({ ...day, isHere: true })),
    transcripts,
  );
  const tool = (name: string, sentName = `mcp_note_book_${name}`.slice(0, 64), server = 'notes') =>
    totals.ofTool(server, { name, sentName, offBy: null } as ToolCost);
  const { requests } = requestsIn(totals.activity);
  return { requests, tool, find: tool('find'), troubles: [...log.troublesSince(0).keys()] };
}

const read = (...entries: unknown[]) => scan(new World({ [CHAT]: lines(...entries) }));

describe('VS Code’s chats', () => {
  describe('finding them', () => {
    const folders = async (files: Record<string, unknown>, options?: Options) => {
      const world = new World(files, options);
      const found = await transcripts.find(world.context());
      return found.map(({ folder }) => folder?.replace(world.root, '<root>'));
    };

    for (const [record, platform, expected] of [
      [{ folder: 'file:///srv/caf%C3%A9%20x' }, 'linux', '/srv/café x'],
      [{ folder: 'vscode-remote://ssh-remote%2Bbox/srv/app' }, 'linux', '/srv/app'],
      [{ folder: 'file:///c%3A/code/app' }, 'win32', 'c:\\code\\app'],
      [{ folder: 'file://host/share/app' }, 'win32', '\\\\host\\share\\app'],
      [{ folder: 'vscode-vfs://github/owner/repo' }, 'linux', undefined],
      [{ workspace: 'file:///srv/all.code-workspace' }, 'linux', undefined],
    ] as const) {
      it(`takes ${JSON.stringify(record)} for ${expected ?? 'an unknown folder'}`, async () => {
        const files = { [CHAT]: '', [`${STORAGE}/workspace.json`]: record };
        assert.deepEqual(await folders(files, { platform, editor: {} }), [expected]);
      });
    }

    it('looks in the usual folders, or only in the running editor’s', async () => {
      const files = {
        [`${VSCODE_USER}/globalStorage/emptyWindowChatSessions/one.json`]: '',
        [`${VSCODE_USER}/globalStorage/emptyWindowChatSessions/notes.txt`]: '',
        'home/.vscode-server/data/User/workspaceStorage/b/chatSessions/two.jsonl': '',
      };
      assert.equal((await folders(files)).length, 2);
      assert.equal((await folders(files, { editor: {} })).length, 1);
      assert.equal((await folders(files, { editor: { client: 'cursor' } })).length, 2);
    });

    it('knows the running window’s folder without a record of it, unless it has a workspace file', async () => {
      const editor = { stateFolders: { profile: '', workspace: `<root>/${STORAGE}` } };
      assert.deepEqual(await folders({ [CHAT]: '' }, { editor }), ['<root>/project']);
      const several = { ...editor, workspaceFile: '<root>/all.code-workspace' };
      assert.deepEqual(await folders({ [CHAT]: '' }, { editor: several }), [undefined]);
    });
  });

  it('counts a request for each round, or else for the turn, in a log and in a whole file', async () => {
    const turns = [turn('a', [call('1')], { result: rounds('x', 'y', 'z') }), turn('b', [call('2')])];
    const whole = await scan(new World({ [`${STORAGE}/chatSessions/one.json`]: chat(...turns) }));
    for (const { requests, find, troubles } of [whole, await read(base(...turns))])
      assert.deepEqual([requests, find.calls, troubles], [4, 2, []]);
  });

  it('tells errors from denials, and leaves out other tools', async () => {
    const failed = call('1', { resultDetails: { output: [], isError: true } });
    const denied = [{ type: 0 }, { type: 5 }, false, undefined].map((answer, n) =>
      unanswered(`d${n}`, answer),
    );
    const other = call('2', { source: { type: 'extension', label: 'notes' } });
    const { find } = await read(base(turn('a', [failed, ...denied, unanswered('3', { type: 4 }), other])));
    assert.deepEqual([find.calls, find.errors, find.denied], [6, 1, 4]);
  });

  it('measures a result as the model got it', async () => {
    const size = async (...output: object[]) =>
      (await read(base(turn('a', [call('1', { resultDetails: { output } })])))).find.results.plain ?? 0;
    const others = [{ type: 'embed', value: 'cGljdHVyZQ' }, text('a file', { asResource: true })];
    assert.equal(await size(text('one'), ...others, text('two')), 'one\ntwo'.length);
    assert.equal(await size(text('prose'), text('{\n  "a": 1\n}', { audience: [0] })), '{"a":1}'.length);
    assert.equal(await size(text('x'.repeat(8192))), 8192);
    const note = await size(text('x'.repeat(8193)));
    assert.ok(note > 100 && note < 400);
  });

  it('counts the tools that a search loaded', async () => {
    const answer = { content: [{ value: '["mcp_note_book_find","read_file"]' }] };
    const toolCalls = [
      { id: 's__vscode-1', name: 'tool_search' },
      { id: 'r__vscode-2', name: 'read_file' },
    ];
    const toolCallRounds = toolCalls.map((own) => ({ id: own.name, toolCalls: [own] }));
    const toolCallResults = { 's__vscode-1': answer, 'r__vscode-2': answer };
    const { find } = await read(
      base(turn('a', [], { result: { metadata: { toolCallRounds, toolCallResults } } })),
    );
    assert.deepEqual([find.loads, find.calls], [1, 0]);
  });

  describe('names', () => {
    const long = `list_${'very_'.repeat(11)}old`;
    for (const [what, name, toolId, more] of [
      ['the server’s key', 'find_all', 'mcp_notes_find_all', {}],
      [
        'a cut name that the message has whole',
        long,
        `mcp_note_book2_${long}`,
        { invocationMessage: { value: `Running \`${long}\`` } },
      ],
      ['a cut name after the announced one', long, `mcp_note_book_${long}`, {}],
      ['a cut name after the key', long, `mcp_notes_${long}`, {}],
      [
        'a number after a full label',
        'find',
        'mcp_a_rather_long2_find',
        { source: { ...SOURCE, serverLabel: 'A rather long name' } },
      ],
      [
        'a number in a full label',
        'find',
        'mcp_a_rather_lon2_find',
        { source: { ...SOURCE, serverLabel: 'A rather long name' } },
      ],
      ['another start', 'find', 'f1e_find', { invocationMessage: { value: 'Running `find`' } }],
      ['no source', 'find', 'mcp_note_book_find', { source: undefined }],
    ] as const) {
      it(`finds a tool whose id has ${what}`, async () => {
        const { tool } = await read(base(turn('a', [call('1', { toolId: toolId.slice(0, 64), ...more })])));
        assert.equal(tool(name).calls, 1);
      });
    }

    it('keeps apart servers that announce one name, whichever got the number', async () => {
      const twin = (id: string) => call(id, { source: { ...SOURCE, label: 'twin' } });
      const own = call('1', { toolId: 'mcp_note_book2_find' });
      const { find, tool } = await read(base(turn('a', [own, twin('2'), twin('3')])));
      assert.deepEqual([find.calls, tool('find', 'mcp_note_book2_find', 'twin').calls], [1, 2]);
    });
  });

  it('waits for a turn that is under way, and then counts it once', async () => {
    const waiting = turn('a', [call('1'), unanswered('2', { type: 5 })], { result: undefined });
    const world = new World({ [CHAT]: lines(base(), { kind: 2, k: ['requests'], v: [waiting] }) });
    const log = new UsageLog();
    const early = await scan(world, log);
    assert.deepEqual([early.requests, early.find.calls], [0, 1]);
    appendFileSync(
      world.path(CHAT),
      lines(
        { kind: 2, k: ['requests', 0, 'response'], i: 1, v: [call('2')] },
        { kind: 1, k: ['requests', 0, 'result'], v: rounds('x', 'y') },
      ),
    );
    const { requests, find } = await scan(world, log);
    assert.deepEqual([requests, find.calls, find.denied, find.results.plain], [2, 2, 0, 10]);
  });

  it('keeps what was undone, and gives later changes to the turn that took its place', async () => {
    const { requests, find, troubles } = await read(
      base(turn('a', [call('1')], { result: rounds('x', 'y') })),
      { kind: 3, k: ['requests', 0, 'result'] },
      { kind: 2, k: ['requests'], i: 0, v: [turn('b', [call('2')], { result: undefined })] },
      { kind: 1, k: ['requests', 0, 'result'], v: rounds('z') },
    );
    assert.deepEqual([requests, find.calls, troubles], [3, 2, []]);
  });

  it('counts a fork’s past once, at the time that it happened', async () => {
    const toolCallRounds = [{ id: 'x', timestamp: AT + 5, toolCalls: [{ id: '1__vscode-7' }] }];
    const past = [turn('a', [call('1')], { result: { metadata: { toolCallRounds } } }), turn('b', [])];
    const now = Date.now();
    const copies = past.map((own, n) => ({
      ...own,
      requestId: `copy${n}`,
      timestamp: now + n,
      modelState: { value: 1, completedAt: now + n },
    }));
    const { requests, find } = await scan(
      new World({
        [`${STORAGE}/chatSessions/fork.jsonl`]: lines(base(...copies, turn('c', []))),
        [CHAT]: lines(base(...past)),
      }),
    );
    assert.deepEqual([requests, find.calls, find.lastUsed], [3, 1, AT + 5]);
  });

  it('loses only the damaged line, even one that began a turn', async () => {
    const { requests, find, troubles } = await read(
      base(turn('a', [call('1')])),
      '{"kind":2,"k":["requests"],"v":[{"requestId":"b',
      { kind: 2, k: ['requests', 1, 'response'], v: [call('2')] },
      { kind: 1, k: ['requests', 1, 'result'], v: rounds('x', 'y') },
      { kind: 2, k: ['requests'], v: [turn('c', [call('3')])] },
    );
    assert.deepEqual([requests, find.calls, troubles], [4, 3, []]);
  });

  it('follows no path out of the chat', async () => {
    const paths = [
      ['__proto__'],
      ['requests', '__proto__'],
      ['requests', 0, '__proto__'],
      ['requests', 2 ** 32 - 2],
    ];
    const changes = paths.map((path) => ({ kind: 1, k: [...path, 'planted'], v: 1 }));
    const { find, troubles } = await read(base(turn('a', [call('1')])), ...changes);
    assert.deepEqual([find.calls, troubles, 'planted' in []], [1, [], false]);
  });

  for (const [what, ...entries] of [
    ['a new kind of entry', base(), { kind: 4, k: ['requests'] }],
    ['a newer version', { kind: 0, v: { ...chat(), version: 4 } }],
    ['a chat without its turns', { kind: 0, v: { version: 3, turns: [] } }],
    ['a new kind of call', base(turn('a', [call('1', { kind: 'toolCall' })]))],
    ['a turn without a time', { kind: 0, v: { requests: [{ requestId: 'a' }] } }],
  ] as const) {
    it(`reports ${what}`, async () => {
      assert.deepEqual((await read(...entries)).troubles, [UNKNOWN_FORMAT]);
    });
  }

  it('reports a chat that is too large, but not an empty file', async () => {
    const large = chat(turn('a', [call('1'), { value: 'x'.repeat(34 * 2 ** 20) }]));
    for (const [name, content] of [
      [CHAT, lines({ kind: 0, v: large })],
      [CHAT.slice(0, -1), JSON.stringify(large)],
    ] as const) {
      const { troubles } = await scan(new World({ [name]: Buffer.from(content) }));
      assert.deepEqual(troubles, ['The chat is damaged, or too large to be read.']);
    }
    assert.deepEqual((await read()).troubles, []);
  });
});
