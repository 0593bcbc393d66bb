import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clientById } from '../../../src/core/clients/registry';
import { discover } from '../../../src/core/config/discover';
import type { ConfigContext } from '../../../src/core/config/entry';
import { planTrim } from '../../../src/core/trim/plan-trim';
import { writeEdits } from '../../../src/core/trim/write-edits';
import { isOn } from '../../../src/model/cost';
import type { Report } from '../../../src/model/report';
import { figureAfter, NO_CHANGE, type ToolRef } from '../../../src/model/selection';
import { tally } from '../../../src/model/totals';
import type { ClaimChanges, FilterRule } from '../../../src/model/trim';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';

type Ref = string | ToolRef;
interface Ask {
  drop?: Ref[];
  restore?: Ref[];
  confirm?: FilterRule[];
}

const refOf = (ref: Ref): ToolRef => {
  if (typeof ref !== 'string') return ref;
  const [server = '', tool = ''] = ref.split('/');
  return { server, tool };
};

/** A client with real files below `home/` and `project/`, whose servers all have `tools`, at 100 tokens each. */
export function sceneOf(id: string, files: Record<string, unknown>, tools = ['read', 'write', 'drop']) {
  const root = scratchFolder({ 'project/.git/HEAD': '', ...files });
  const home = join(root, 'home');
  const client = clientById(id)!;
  const context: ConfigContext = {
    machine: { platform: 'linux', home, env: scratchEnvironment(home) },
    folders: [{ name: 'project', path: join(root, 'project') }],
    inputs: {},
    editor: null,
  };
  const earlierClaims: ClaimChanges[] = [];

  async function weigh() {
    const setup = (await discover(context, [client])).setups[0]!;
    const active = setup.entries.filter(({ state }) => state.status !== 'shadowed');
    assert.notEqual(active.length, 0, 'the scene has no server');
    const servers = active.map((entry) => {
      const allows = client.filter?.allows(entry, setup) ?? (() => true);
      const agent = client.agent?.read(client.agent.pathIn(context));
      const costs = tools.map((name) => ({
        name,
        tokens: 100,
        offBy: !allows(name) ? 'filter' : agent?.allows(entry.name, name) === false ? 'agent' : null,
        deferredTokens: null,
      }));
      const cost = { tools: costs, instructionsTokens: 0, overheadTokens: 0 };
      return { id: entry.name, name: entry.name, status: 'ok', inView: true, cost };
    });
    const report = {
      servers,
      window: 200_000,
      figure: 'loaded',
      request: { overheads: [], deferral: { when: 'never' } },
    } as unknown as Report;
    report.total = tally(report).total;
    return { setup, report, entries: new Map(active.map((entry) => [entry.name, entry])) };
  }

  async function plan(
    { drop = [], restore = [], confirm = [] }: Ask,
    weighed?: Awaited<ReturnType<typeof weigh>>,
  ) {
    const selection = { drop: drop.map(refOf), restore: restore.map(refOf) };
    return planTrim(client, {
      ...(weighed ?? (await weigh())),
      context,
      selection,
      confirmedGuards: confirm,
      earlierClaims,
    });
  }

  return {
    context,
    weigh,
    plan,
    path: (name: string) => join(root, name),
    text: (name: string) => readFileSync(join(root, name), 'utf8'),
    json: (name: string) => JSON.parse(readFileSync(join(root, name), 'utf8')),
    /** The tools that are sent, as `server/tool`. */
    async sent() {
      const { servers } = (await weigh()).report;
      return servers.flatMap(({ id, cost }) => cost!.tools.filter(isOn).map(({ name }) => `${id}/${name}`));
    },
    /** Plans and writes, and holds a filter to the figure that its plan promised. */
    async apply(ask: Ask) {
      const made = await plan(ask);
      await writeEdits(made.edits);
      earlierClaims.push(made.claims);
      if (client.filter ?? client.agent)
        assert.equal(figureAfter((await weigh()).report, NO_CHANGE), made.after);
      return made;
    },
  };
}
