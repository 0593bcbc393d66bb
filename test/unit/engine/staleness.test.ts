import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Engine } from '../../../src/core/engine';
import { DEFAULT_SETTINGS } from '../../../src/model/settings';
import { writeFiles } from '../../support/scratch';
import { inlineToml } from '../config/world';
import { scratchSetup, tool } from './scratch-setup';

const CLIENTS = ['vscode', 'codex'] as const;
const anyClient = fc.constantFrom(...CLIENTS);
const anyStep = fc.oneof(
  fc.record({ edit: fc.constantFrom(...CLIENTS, 'both'), to: fc.constantFrom('a', 'b', 'c', 'broken') }),
  fc.record({ choose: anyClient }),
  fc.constantFrom('weigh', 'weigh', 'grow', 'start in the editor', 'restart').map((what) => ({ what })),
);

/** Each version of the entry lists one tool, whose name tells the version and how often the server had grown. */
async function play(steps) {
  const setup = scratchSetup();
  const state = { vscode: 'a', codex: 'a', client: 'vscode', growth: 0, editorTools: [] };
  /** How often each version had grown when it was last weighed. */
  const weighedAt = new Map<string, number>();
  const newEngine = () => new Engine(setup.context.machine, { log: () => undefined });
  let engine = newEngine();

  async function load() {
    const [own, other] = CLIENTS.map((client) => {
      const { command, args } = setup.entry(state[client], [tool(`${state[client]}-${state.growth}`)]);
      return { command: state[client] === 'broken' ? 'no-such-command' : command, args };
    });
    writeFiles(setup.project, { '.vscode/mcp.json': { servers: { db: own } } });
    writeFiles(setup.home, { '.codex/config.toml': `[mcp_servers]\ndb = ${inlineToml(other)}` });
    await engine.load({
      context: setup.editorContext,
      settings: { ...DEFAULT_SETTINGS, client: state.client },
      named: null,
      only: [],
      consent: 'everything',
      trusted: true,
      editorTools: state.editorTools,
    });
  }

  await load();
  for (const { edit, to, choose, what } of steps) {
    for (const client of CLIENTS) if (edit === client || edit === 'both') state[client] = to;
    state.client = choose ?? state.client;
    if (what === 'grow') state.growth++;
    if (what === 'restart') engine = newEngine();
    if (what === 'start in the editor' && state.vscode !== 'broken') {
      const name = `${state.vscode}-${state.growth}`;
      state.editorTools = [{ ...tool(name), name: `mcp_db_${name}`, tags: ['mcp'], reference: `db/${name}` }];
    }
    await load();
    if (what === 'weigh') {
      await engine.weigh();
      for (const client of CLIENTS) weighedAt.set(state[client], state.growth);
    }

    const { servers, entries } = await engine.report();
    const shown = [
      ...servers.flatMap(({ sources, cost, origin }) =>
        cost ? { client: sources[0]?.client, tools: cost.tools, origin } : [],
      ),
      ...entries.map(({ client, tools, origin }) => ({ client, tools: tools.heaviest, origin })),
    ];
    for (const { client, tools, origin } of shown) {
      const [version, growth] = tools[0].name.split('-');
      assert.equal(version, state[client], `${client} shows another version's tools`);
      if (origin === 'probe')
        assert.equal(Number(growth), weighedAt.get(version), `${client} shows an older result`);
    }
    if (what === 'weigh')
      assert.equal(entries.length, CLIENTS.filter((client) => state[client] !== 'broken').length);
  }
}

describe('edits, results and switches of client, in any order', () => {
  it('leave no view with a result for an entry that has changed, or with one that a newer has outdated', () =>
    fc.assert(fc.asyncProperty(fc.array(anyStep, { minLength: 10, maxLength: 14 }), play), {
      seed: 20261225,
      numRuns: 20,
      endOnFailure: true,
      examples: [
        [
          [
            { what: 'weigh' },
            { choose: 'codex' },
            { what: 'weigh' },
            { what: 'grow' },
            { choose: 'vscode' },
            { what: 'weigh' },
            { choose: 'codex' },
          ],
        ],
        [
          [
            { what: 'start in the editor' },
            { edit: 'vscode', to: 'b' },
            { what: 'restart' },
            { edit: 'vscode', to: 'broken' },
            { what: 'weigh' },
          ],
        ],
      ],
    }));
});
