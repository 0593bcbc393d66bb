import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clientById } from '../../../src/core/clients/registry';
import { discover } from '../../../src/core/config/discover';
import type { ConfigContext } from '../../../src/core/config/entry';
import { OwnedRules } from '../../../src/core/filters/owned-rules';
import { trimStateOf } from '../../../src/core/inventory/trim-state';
import { planTrim } from '../../../src/core/trim/plan-trim';
import { writeEdits } from '../../../src/core/trim/write-edits';
import { isOn } from '../../../src/model/cost';
import type { Report } from '../../../src/model/report';
import type { ToolRef } from '../../../src/model/selection';
import { figureOf, tally } from '../../../src/model/totals';
import { type ClaimChanges, type FileEdit, type FilterRule, NO_CUT } from '../../../src/model/trim';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';

type Ref = string | ToolRef;
interface Ask {
  drop?: Ref[];
  restore?: Ref[];
  switchOn?: string[];
  confirm?: FilterRule[];
}

const refOf = (ref: Ref): ToolRef => {
  if (typeof ref !== 'string') return ref;
  const [server = '', tool = ''] = ref.split('/');
  return { server, tool };
};

/**
 * A client with real files below `home/` and `project/`, whose servers all have `tools`, at 100 tokens each.
 * Unless it `switchesServers`, the last tool goes by the filter too.
 */
export function sceneOf(
  id: string,
  files: Record<string, unknown>,
  tools = ['read', 'write', 'drop'],
  { switchesServers = false, folder = 'project' } = {},
) {
  const root = scratchFolder({ 'project/.git/HEAD': '', ...files });
  const home = join(root, 'home');
  const client = clientById(id)!;
  const context: ConfigContext = {
    machine: { platform: 'linux', home, env: scratchEnvironment(home) },
    folders: [{ name: 'project', path: join(root, folder) }],
    inputs: {},
    editor: null,
  };
  const earlierClaims: ClaimChanges[] = [];

  async function weigh(edits: readonly FileEdit[] = []) {
    const plannedTexts = new Map(edits.map(({ file, after }) => [file, after]));
    const planned = { ...context, plannedTexts };
    const setup = (await discover(planned, [client])).setups[0]!;
    const { switches } = trimStateOf([setup], planned, new OwnedRules(earlierClaims));
    const entries = setup.entries.filter(({ state }) => state.status !== 'shadowed');
    assert.notEqual(entries.length, 0, 'the scene has no server');
    const servers = entries.map((entry) => {
      const allows = client.filter?.allows(entry, setup) ?? (() => true);
      const agent = client.agent?.read(client.agent.pathIn(context), planned);
      const costs = tools.map((name) => ({
        name,
        tokens: 100,
        offBy: !allows(name) ? 'filter' : agent?.allows(entry.name, name) === false ? 'agent' : null,
        deferredTokens: null,
      }));
      const isOff = entry.state.status === 'disabled';
      return {
        ...{ id: entry.name, name: entry.name, label: entry.name, inView: true, sources: [] },
        status: isOff ? 'disabled' : 'ok',
        cost: isOff ? null : { tools: costs, instructionsTokens: 0, overheadTokens: 0 },
        serverSwitch: switchesServers ? (switches.get(entry) ?? null) : null,
      };
    });
    const report = {
      servers,
      window: 200_000,
      figure: 'loaded',
      request: { overheads: [], deferral: { when: 'never' } },
    } as unknown as Report;
    report.total = tally(report).total;
    const byId = new Map(entries.map((entry) => [entry.name, entry]));
    return { setup, context: planned, report, entries: byId, snapshots: new Map() };
  }

  async function plan(ask: Ask | 'undo', weighed?: Awaited<ReturnType<typeof weigh>>) {
    const base = weighed ?? (await weigh());
    const planning = { client, now: base.report, base, claims: new OwnedRules(earlierClaims), after: weigh };
    if (ask === 'undo') return planTrim(planning, { kind: 'undo' });
    const { drop = [], restore = [], switchOn = [], confirm = [] } = ask;
    const ticks = { drop: drop.map(refOf), restore: restore.map(refOf) };
    return planTrim(planning, { ...NO_CUT, ticks, switchOn, confirmedGuards: confirm });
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
      return servers.flatMap(({ id, cost }) =>
        (cost?.tools ?? []).filter(isOn).map(({ name }) => `${id}/${name}`),
      );
    },
    /** Plans and writes, and holds a filter to the figure that its plan promised. */
    async apply(ask: Ask | 'undo') {
      const made = await plan(ask);
      await writeEdits(made.edits);
      earlierClaims.push(made.claims);
      if (client.filter ?? client.agent) {
        const { total, figure } = (await weigh()).report;
        assert.equal(figureOf(total, figure), made.after);
      }
      return made;
    },
  };
}
