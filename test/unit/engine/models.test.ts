import assert from 'node:assert/strict';
import { modelNamed } from '../../../src/core/models/models';
import { writeFiles } from '../../support/scratch';
import { reportOf, scratchSetup, tool, weighed } from './scratch-setup';

describe("a model's name", () => {
  const NAMES = [
    ['claude-opus-5-6', 'claude-opus-5-6', 'Opus 5.6', 'claude'],
    ['copilot/claude-sonnet-4.6', 'claude-sonnet-4-6', 'Sonnet 4.6', 'older-claude'],
    ['us.anthropic.claude-haiku-4-5-20251001-v1:0', 'claude-haiku-4-5', 'Haiku 4.5', 'older-claude'],
    ['claude-opus-4-7@20260416[1m]', 'claude-opus-4-7', 'Opus 4.7', 'claude'],
    ['claude-sonnet-4-20250514', 'claude-sonnet-4', 'Sonnet 4', 'older-claude'],
    ['claude-3-5-sonnet-latest', 'claude-3-5-sonnet', 'Claude 3.5 Sonnet', 'older-claude'],
    ['opus', 'claude-opus', 'Opus', 'claude'],
    [' Claude-Opus-7 ', 'claude-opus-7', 'Opus 7', 'claude'],
    ['openai/gpt-6.3-astra', 'gpt-6.3-astra', 'GPT-6.3 Astra', 'openai'],
    ['gpt-4o-2024-08-06', 'gpt-4o', 'GPT-4o', 'openai'],
    ['models/gemini-3.1-pro-preview', 'gemini-3.1-pro-preview', 'Gemini 3.1 Pro', 'gemini'],
    ['gemini-2.5-flash', 'gemini-2.5-flash', 'Gemini 2.5 Flash', null],
    ['qwen4:32b', 'qwen4:32b', 'qwen4:32b', null],
    ['[a](command:x) $(bug)', 'custom', 'custom', null],
  ];
  for (const [written, ...expected] of NAMES) {
    it(`is understood as ${written}`, () => {
      const { id, name, family } = modelNamed(written, 'flag');
      assert.deepEqual([id, name, family], expected);
    });
  }
});

describe("a client's model and window", () => {
  const claude = (settings) => ({ '.claude/settings.json': settings });
  const codex = (text) => ({ '.codex/config.toml': text });
  // Claude Code's rows are what its /context command showed.
  const CASES = [
    ['claude-code', {}, {}, 'claude-opus-5-6 default 400000'],
    ['claude-code', claude({ model: 'opusplan' }), {}, 'claude-sonnet-5-6 client 400000'],
    [
      'claude-code',
      claude({ model: 'sonnet' }),
      { ANTHROPIC_MODEL: 'haiku' },
      'claude-haiku-5-5 client 400000',
    ],
    [
      'claude-code',
      claude({ env: { ANTHROPIC_MODEL: 'fable' } }),
      { ANTHROPIC_MODEL: 'haiku' },
      'claude-fable-5-2 client 400000',
    ],
    ['claude-code', claude({ model: 'claude-sonnet-4-6' }), {}, 'claude-sonnet-4-6 client 200000'],
    ['claude-code', claude({ model: 'claude-sonnet-4-6[1m]' }), {}, 'claude-sonnet-4-6 client 1000000'],
    ['claude-code', claude({ model: 'claude-opus-6' }), {}, 'claude-opus-6 client 1000000'],
    [
      'claude-code',
      claude({ model: 'glm-5' }),
      { CLAUDE_CODE_MAX_CONTEXT_TOKENS: '128000' },
      'glm-5 client 128000',
    ],
    [
      'claude-code',
      {},
      { ANTHROPIC_DEFAULT_OPUS_MODEL: 'claude-opus-4-6' },
      'claude-opus-4-6 default 1000000',
    ],
    [
      'claude-code',
      {},
      { ANTHROPIC_DEFAULT_OPUS_MODEL: 'claude-opus-4-6[1m]' },
      'claude-opus-4-6 default 1000000',
    ],
    [
      'claude-code',
      {},
      { ANTHROPIC_DEFAULT_OPUS_MODEL: 'claude-opus-4-5' },
      'claude-opus-4-5 default 200000',
    ],
    ['claude-code', claude({ model: 'opusplan[1m]' }), {}, 'claude-sonnet-5-6 client 400000'],
    ['claude-code', claude({ autoCompactWindow: 600_000 }), {}, 'claude-opus-5-6 default 600000'],
    [
      'claude-code',
      claude({ autoCompactWindow: 600_000 }),
      { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '50000' },
      'claude-opus-5-6 default 100000',
    ],
    [
      'claude-code',
      claude({ autoCompactWindow: 300_000 }),
      { DISABLE_AUTO_COMPACT: '1' },
      'claude-opus-5-6 default 1000000',
    ],
    ['claude-code', {}, { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }, 'claude-opus-5-6 default 200000'],
    ['claude-code', claude({ model: 5, autoCompactWindow: 'big' }), {}, 'claude-opus-5-6 default 400000'],
    ['codex', {}, {}, 'gpt-6.3-astra default 258400'],
    ['codex', codex('model = "gpt-6.2-sol"'), {}, 'gpt-6.2-sol client 475000'],
    ['codex', codex('model_context_window = 2000000'), {}, 'gpt-6.3-astra default 828400'],
    ['gemini-cli', {}, {}, 'gemini-3.1-pro-preview-customtools default 1048576'],
    [
      'gemini-cli',
      { '.gemini/settings.json': { model: { name: 'flash' } } },
      {},
      'gemini-3.8-flash client 1048576',
    ],
    [
      'gemini-cli',
      { '.gemini/settings.json': { model: { name: 'flash' } } },
      { GEMINI_MODEL: 'gemini-2.5-pro' },
      'gemini-2.5-pro client 1048576',
    ],
    [
      'opencode',
      { '.config/opencode/opencode.json': { model: '{env:MINE}' } },
      { MINE: 'openai/gpt-5.5' },
      'gpt-5.5 client 272000',
    ],
    [
      'opencode',
      {
        '.config/opencode/opencode.json': {
          model: 'lab/a/b',
          provider: { lab: { models: { 'a/b': { limit: { context: 32_000 } } } } },
        },
      },
      {},
      'b client 32000',
    ],
    ['copilot-cli', { '.copilot/settings.json': { model: 'gpt-5.6-sol' } }, {}, 'gpt-5.6-sol client 1050000'],
    ...['opencode', 'copilot-cli', 'vscode', 'cursor'].map((client) => [client, {}, {}, '200000']),
  ];
  async function basisOf(settings, files = {}, env = {}, projectFiles = {}) {
    const setup = scratchSetup();
    writeFiles(setup.home, files);
    writeFiles(setup.project, projectFiles);
    Object.assign(setup.context.machine.env, env);
    const { model, window } = await reportOf(setup.open({ settings: { model: 'auto', ...settings } }));
    return [model?.id, model?.source, window].filter(Boolean).join(' ');
  }

  for (const [client, files, env, expected] of CASES) {
    it(`of ${client} with ${JSON.stringify({ ...files, ...env })} are ${expected}`, async () => {
      assert.equal(await basisOf({ client }, files, env), expected);
    });
  }

  it("follow the project's settings before the user's", async () => {
    const found = await basisOf(
      { client: 'claude-code' },
      claude({ model: 'haiku' }),
      {},
      claude({ model: 'sonnet' }),
    );
    assert.equal(found, 'claude-sonnet-5-6 client 400000');
  });

  it('give way to a model or a window that the user names', async () => {
    assert.equal(
      await basisOf({ client: 'claude-code', model: 'haiku', window: 32_000 }),
      'claude-haiku-5-5 flag 32000',
    );
    assert.equal(await basisOf({ model: 'claude-opus-5' }), 'claude-opus-5 flag 1000000');
    assert.equal(await basisOf({ client: 'claude-code', model: null }), '200000');
  });

  it('take a picked model for its client alone', async () => {
    const pickedModels = { vscode: { id: 'gpt-5.5', window: 64_000 } };
    assert.match(await basisOf({ client: 'vscode', pickedModels }), /^gpt-5\.5 \w+ 64000$/);
    assert.match(await basisOf({ client: 'codex', pickedModels }), /^gpt-6\.3-astra/);
  });
});

describe('a model', () => {
  function inVscode(tools) {
    const setup = scratchSetup();
    const configure = (listed) =>
      writeFiles(setup.project, { '.vscode/mcp.json': { servers: { notes: setup.entry('notes', listed) } } });
    configure(tools);
    const reportFor = (model) =>
      reportOf(weighed(setup.open({ settings: { client: 'vscode', figure: 'auto', model } })));
    return { configure, reportFor };
  }

  it('decides whether VS Code defers tools, and so whether it has too many', async () => {
    const { reportFor } = inVscode(Array.from({ length: 130 }, (_, at) => tool(`t${at}`)));
    const outcomeFor = async (model) => {
      const { figure, total, clients } = await reportFor(model);
      return [figure, total.withToolSearch !== null, clients[0].fault];
    };
    assert.deepEqual(await outcomeFor('claude-sonnet-4.5'), ['up-front', false, null]);
    assert.deepEqual(await outcomeFor('gpt-4.1'), ['loaded', false, 'Over 128 tools in VS Code']);
    assert.deepEqual(await outcomeFor('gpt-6-sol'), ['loaded', true, 'Over 128 tools in VS Code']);
  });

  it('sets the size of growth and of a bloated tool, and changing it is no growth', async () => {
    const { configure, reportFor } = inVscode([tool('search')]);
    const small = await reportFor(null);
    const smallForClaude = await reportFor('claude-opus-5');
    assert.ok(smallForClaude.total.tokens > small.total.tokens);
    assert.equal(smallForClaude.servers[0].growth, null);

    configure([tool('search', 'words '.repeat(800))]);
    const [large, largeForClaude] = [await reportFor(null), await reportFor('claude-opus-5')];
    assert.equal(
      largeForClaude.servers[0].growth.delta,
      largeForClaude.total.tokens - smallForClaude.total.tokens,
    );
    const isBloated = ({ findings }) => findings.some(({ rule }) => rule === 'bloated_tool');
    assert.deepEqual([large, largeForClaude].map(isBloated), [false, true]);
  });
});
