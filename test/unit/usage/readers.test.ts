import assert from 'node:assert/strict';
import { claudeSteps, daysAgo, linesOf } from '../../support/transcripts';
import { inUse } from './in-use';

const FOUR_TOKENS = 'one two three four';
const NOTHING = [0, 0, 0, 0, 0];
const timestamp = daysAgo(1);

describe("Claude Code's transcripts", () => {
  it('count forks and subagents once, and never split a name', async () => {
    const own = inUse('claude-code', { a: ['b__c', 'd.e'], a__b: ['f'] });
    const claude = claudeSteps(own.project);
    const first = [
      ...claude.search(2, ['mcp__a__b__c', 'mcp__a__b__f', 'WebFetch']),
      ...claude.call(2, 'mcp__a__b__c', [{ type: 'text', text: FOUR_TOKENS }, { type: 'image' }]),
      ...claude.call(2, 'mcp__a__b__f', 'No', 'error'),
      ...claude.call(2, 'mcp__a__d_e', 'Denied', 'denied'),
    ];
    const [failed] = claude.answer(2);
    failed.message.model = '<synthetic>';
    own.write('.claude/projects/p/first.jsonl', linesOf([...first, failed]));
    own.write('.claude/projects/p/fork.jsonl', linesOf([...first, ...claude.answer(1)]));
    own.write(
      '.claude/projects/p/first/subagents/agent-1.jsonl',
      linesOf(claude.call(1, 'mcp__a__b__c', FOUR_TOKENS)),
    );
    const { requests, counts } = await own.read();
    assert.equal(requests, 6);
    assert.deepEqual(counts, {
      'a/b__c': [2, 0, 0, 1, 8],
      'a/d.e': [1, 0, 1, 0, 1],
      'a__b/f': [1, 1, 0, 1, 1],
    });
  });
});

describe("Codex's transcripts", () => {
  const line = (type, payload) => ({ timestamp, type, payload });
  const usage = (id) => line('token_usage_record', { response_id: id, usage: { input_tokens: 9 } });
  const total = (tokens) =>
    line('event_msg', { type: 'token_count', info: { total_token_usage: { input_tokens: tokens } } });
  const item = (id, tool, rest) =>
    line('event_msg', {
      type: 'item_completed',
      item: { type: 'McpToolCall', id, server: 'notes', tool, status: 'completed', ...rest },
    });
  const content = [{ type: 'text', text: FOUR_TOKENS }];
  const output = (id, text) =>
    line('response_item', { type: 'function_call_output', call_id: id, output: text });

  it('count both modes, and no request for a summary', async () => {
    const own = inUse('codex');
    const printed = [{ text: JSON.stringify({ name: 'mcp__notes__search', description: 'Searches.' }) }];
    const namespaces = [{ name: 'mcp__notes', tools: [{ name: 'fetch' }] }];
    own.write(
      '.codex/sessions/2026/01/01/rollout-a.jsonl',
      linesOf([
        line('session_meta', { cwd: own.project }),
        line('session_meta', { cwd: own.home }),
        ...[usage('r1'), total(9), total(9)],
        line('response_item', { type: 'custom_tool_call_output', call_id: 's1', output: printed }),
        item('exec-1', 'search', { result: { content } }),
        item('exec-2', 'search', { status: 'failed', error: { message: 'MCP tool call cancelled' } }),
        item('exec-3', 'search', { status: 'failed', error: { message: 'timed out' } }),
        ...[usage('r2'), line('compacted', { compaction_response_id: 'r2' }), usage('r3')],
        line('response_item', { type: 'tool_search_output', call_id: 's2', tools: namespaces }),
        ...[item('c1', 'fetch', { status: 'failed', result: { content } }), output('c1', 'Cut')],
      ]),
    );
    const { requests, counts } = await own.read();
    assert.equal(requests, 2);
    assert.deepEqual(counts, { 'notes/search': [3, 1, 1, 1, 4], 'notes/fetch': [1, 1, 0, 1, 1] });
  });

  it('count an earlier format, once also when a fork or a compressed copy repeats it', async () => {
    const own = inUse('codex');
    const invocation = { server: 'notes', tool: 'search' };
    const past = [
      ...[line('session_meta', { cwd: own.project }), total(9), total(9)],
      line('event_msg', {
        type: 'mcp_tool_call_end',
        call_id: 'c1',
        invocation,
        result: { Ok: { content } },
      }),
      output('c1', FOUR_TOKENS),
    ];
    own.write('.codex/sessions/rollout-a.jsonl', linesOf(past));
    own.write('.codex/archived_sessions/rollout-b.jsonl.zst', zstdFrame(linesOf([...past, total(20)])));
    const { requests, counts, usage } = await own.read();
    assert.deepEqual([requests, usage.troubles], [2, []]);
    assert.deepEqual(counts, { 'notes/search': [1, 0, 0, 0, 4], 'notes/fetch': NOTHING });

    for (const bytes of ['not compressed at all', zstdFrame(linesOf(past)).subarray(0, -5)]) {
      own.write('.codex/sessions/rollout-c.jsonl.zst', bytes);
      const damaged = await own.read();
      assert.equal(damaged.requests, 2);
      assert.match(damaged.usage.troubles.join(), /^1 transcript file could not be read/);
    }
  });

  /** A frame with one block that is stored as it is. */
  function zstdFrame(text: string) {
    const [bytes, header] = [Buffer.from(text), Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0])];
    header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
    return Buffer.concat([header, bytes]);
  }
});

describe("Gemini CLI's transcripts", () => {
  const response = (id, value) => ({ functionResponse: { id, response: value } });
  const call = (id, tool, status, result) => ({
    id,
    name: `mcp_notes_${tool}`,
    displayName: `${tool} (notes MCP Server)`,
    status,
    result,
  });
  const message = (id, toolCalls) => ({ id, timestamp, type: 'gemini', tokens: { input: 9 }, toolCalls });

  it('count a message once however often it is written, and give each call its own result', async () => {
    const own = inUse('gemini-cli');
    const both = [
      response('c1', { output: FOUR_TOKENS }),
      response('c2', { error: 'Tool execution denied by policy.' }),
    ];
    const done = message('m1', [call('c1', 'search', 'success', both), call('c2', 'fetch', 'error', both)]);
    own.write('.gemini/tmp/p/.project_root', `${own.project}\n`);
    own.write(
      '.gemini/tmp/p/chats/session-1.jsonl',
      linesOf([
        { sessionId: 's' },
        ...[message('m1'), message('m1', [call('c1', 'search', 'scheduled')]), done],
        { $patch: { removeIds: ['m1'] } },
        { id: 'm2', timestamp, type: 'gemini', content: 'A summary.' },
      ]),
    );
    const earlier = message('m3', [call('c1', 'fetch', 'error', [response('c1', { error: 'No' })])]);
    own.write('.gemini/tmp/p/chats/session-0.json', JSON.stringify({ messages: [done, earlier] }, null, 2));
    const { requests, counts } = await own.read();
    assert.equal(requests, 2);
    assert.deepEqual(counts, { 'notes/search': [1, 0, 0, 0, 4], 'notes/fetch': [2, 1, 1, 0, 7] });
  });
});

describe("Copilot CLI's transcripts", () => {
  const event = (type, data) => ({ type, data, timestamp });
  const request = (apiCallId) => [
    event('session.usage_record', { usage: { apiCallId } }),
    event('assistant.message', { apiCallId }),
  ];
  const call = (toolCallId, mcpToolName, end) => [
    event('tool.execution_start', {
      toolCallId,
      ...(mcpToolName && { mcpServerName: 'notes', mcpToolName }),
    }),
    event('tool.execution_complete', { toolCallId, ...end }),
  ];

  it('count a fork once, and the messages of a version that records no usage', async () => {
    const own = inUse('copilot-cli');
    const start = event('session.start', { context: { cwd: own.project } });
    const first = [
      ...[start, ...request('r1')],
      ...call('c0', null, {
        success: true,
        result: { content: 'Found 2 matching tool(s): notes-search, notes-fetch' },
      }),
      ...call('c1', 'search', { success: true, result: { content: FOUR_TOKENS, detailedContent: 'More' } }),
      ...call('c2', 'fetch', { success: false, error: { code: 'denied', message: 'No' } }),
      ...call('c3', 'fetch', { success: false, error: { code: 'failure', message: 'No' } }),
    ];
    own.write('.copilot/session-state/a/events.jsonl', linesOf(first));
    own.write('.copilot/session-state/b/events.jsonl', linesOf([...first, ...request('r2')]));
    own.write(
      '.copilot/session-state/c/events.jsonl',
      linesOf([start, { ...event('assistant.message', {}), id: 'e1' }]),
    );
    const { requests, counts } = await own.read();
    assert.equal(requests, 3);
    assert.deepEqual(counts, { 'notes/search': [1, 0, 0, 1, 4], 'notes/fetch': [2, 1, 1, 1, 2] });

    own.write(
      '.copilot/session-state/d/events.jsonl',
      linesOf(first).replaceAll('tool.execution_start', 'action.begin'),
    );
    assert.match((await own.read()).usage.troubles.join(), /The format is not one/);
  });
});
