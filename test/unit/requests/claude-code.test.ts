import assert from 'node:assert/strict';
import { request } from '../../../src/core/clients/claude-code/request';
import { isOn } from '../../../src/model/cost';
import { type Conditions, plainCount, send, server, TEXT, tool, weigh } from '../count/weigh';

describe("Claude Code's request", () => {
  it('prefixes the name, and cleans text wherever it stands', async () => {
    const given = tool('a.b', { properties: { to: { description: 'ﬁ\u200brst' } } }, { description: 'x²' });
    const { entry, tokens } = await send(request, given);
    const expected = {
      name: 'mcp__depot__a_b',
      description: 'x2',
      input_schema: { type: 'object', properties: { to: { description: 'first' } } },
    };
    assert.deepEqual(entry, expected);
    assert.equal(tokens, plainCount(expected));
  });

  it('cuts descriptions and instructions, at a length that can be set', async () => {
    const text = 'word '.repeat(1_000);
    const depot = server('depot', [tool('a', {}, { description: text })], { instructions: text });
    const cut = await weigh(request, [depot]);
    assert.equal(cut.detail('a')!.description, `${text.slice(0, 4_096)}… [truncated]`);
    assert.deepEqual(cut.faultList, ['instructions_cut', 'description_cut a']);
    const whole = await weigh(request, [depot], { env: { CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH: '5000' } });
    assert.deepEqual(whole.faultList, []);
    assert.ok(whole.cost.instructionsTokens > cut.cost.instructionsTokens + 150);
  });

  it('flattens a union at the root, and restates it in the description', async () => {
    const branch = (mode: string, key: string) => ({
      properties: { mode: { const: mode }, [key]: TEXT },
      required: ['mode', key],
    });
    const { entry, schema } = await send(
      request,
      tool('a', { oneOf: [branch('road', 'plate'), branch('sea', 'ship')] }),
    );
    assert.equal(entry.description, '… (mode, plate) or (mode, ship).\n\nShips a parcel.');
    assert.deepEqual(schema, {
      type: 'object',
      properties: { mode: { anyOf: [{ const: 'road' }, { const: 'sea' }] }, plate: TEXT, ship: TEXT },
      required: ['mode'],
      additionalProperties: true,
    });
  });

  const tuple = { properties: { pair: { type: 'array', items: [TEXT] } } };
  const leftOut = {
    'a name of 129 characters': [tool('a'.repeat(117)), ['name_too_long']],
    'an app-only tool': [tool('a', {}, { _meta: { ui: { visibility: ['app'] } } }), []],
    'a parameter named $top': [tool('a', { properties: { $top: TEXT } }), ['dropped']],
    'a schema that breaks draft 2020-12': [tool('a', tuple), ['dropped']],
    'a null schema': [{ name: 'a', inputSchema: null }, ['dropped']],
  } as const;
  for (const [what, [given, expected]] of Object.entries(leftOut)) {
    it(`leaves out ${what}`, async () => {
      const { offBy, faults } = await send(request, given);
      assert.deepEqual([offBy, faults], ['client', expected]);
    });
  }

  it('sends a name of 128 characters, and does not check a schema of another draft', async () => {
    const given = tool('a'.repeat(116), { ...tuple, $schema: 'http://json-schema.org/draft-07/schema#' });
    assert.equal((await send(request, given)).offBy, null);
  });

  it('tells the model of an invalid tool, which costs too', async () => {
    const { total } = await weigh(request, [server('depot', [tool('a', tuple)])]);
    assert.ok(total.tools === 0 && total.upFront > 100);
  });

  it('sends the first of two tools whose names come out equal', async () => {
    const { cost, faultList } = await weigh(request, [server('depot', [tool('a.b'), tool('a_b')])]);
    assert.deepEqual(cost.tools.map(isOn), [true, false]);
    assert.deepEqual(faultList, ['name_collision a.b', 'name_collision a_b']);
  });

  it('lists only names up front, but for what must always load', async () => {
    const eager = tool('b', {}, { _meta: { 'anthropic/alwaysLoad': true } });
    const { total, cost } = await weigh(request, [server('depot', [tool('a'), eager])]);
    assert.equal(total.upFront, plainCount('mcp__depot__a\n') + cost.tools[1].tokens);
    const exempt = await weigh(request, [server('depot', [tool('a')], { fields: { alwaysLoad: true } })]);
    assert.equal(exempt.total.upFront, exempt.total.tokens);
  });

  const search = (value: string) => ({ ENABLE_TOOL_SEARCH: value });
  const switches: [Conditions, unknown][] = [
    [{ env: search('FALSE') }, { when: 'never' }],
    [{ env: search('0') }, { when: 'never' }],
    [{ env: search('auto') }, { when: 'aboveTokens', limit: 20_000 }],
    [{ env: search('auto:5') }, { when: 'aboveTokens', limit: 10_000 }],
    [{ env: search('auto:100') }, { when: 'never' }],
    [
      { env: search('false'), settings: [{ env: search('auto') }, { env: search('true') }] },
      { when: 'always' },
    ],
    [{ env: { ...search('true'), CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1' } }, { when: 'never' }],
    [{ settings: [{ permissions: { deny: ['ToolSearch'] } }, {}] }, { when: 'never' }],
  ];
  for (const [conditions, expected] of switches) {
    it(`follows ${JSON.stringify(conditions)}`, async () => {
      assert.deepEqual((await weigh(request, [server('depot', [])], conditions)).request.deferral, expected);
    });
  }
});
