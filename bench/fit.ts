import assert from 'node:assert/strict';
import { Engine } from '../src/core/engine';
import { DEFAULT_SETTINGS } from '../src/model/settings';
import { NO_CUT } from '../src/model/trim';
import { serverFixture } from '../test/support/misbehaving-servers';
import { scratchEnvironment, scratchFolder } from '../test/support/scratch';
import { manyTools } from './many-tools';
import { median, milliseconds, pairedRuns, type Result, times } from './results';

const SERVERS = 10;

export async function benchFit(): Promise<Result[]> {
  const pairs = await pairedRuns(3, await fitting(2_000), await fitting(20_000));
  const ratio = median(pairs.map(([few, many]) => many / few));
  return [
    {
      work: 'Fitting 20,000 tools to half their cost, against 2,000',
      target: '15x',
      measured: `${times(ratio)} (2,000: ${milliseconds(median(pairs.map(([few]) => few)))})`,
      isMet: ratio <= 15,
    },
  ];
}

/** The time of the whole plan, with its edit and the count of the edited text. Weighing is left out. */
async function fitting(count: number) {
  const args = [serverFixture('listing.mjs'), await manyTools(count / SERVERS)];
  const entries = Array.from({ length: SERVERS }, (_, index) => [
    `s${index}`,
    { command: process.execPath, args: [...args, String(index)] },
  ]);
  return async () => {
    const home = scratchFolder({ '.claude.json': { mcpServers: Object.fromEntries(entries) } });
    const machine = { platform: process.platform, home, env: scratchEnvironment(home) };
    const engine = await Engine.open(
      {
        context: { machine, folders: [], inputs: {}, editor: null },
        settings: { ...DEFAULT_SETTINGS, client: 'claude-code' },
        ...{ named: null, only: [], consent: 'everything', trusted: true, editorTools: [] },
      },
      () => undefined,
    );
    await engine.weigh();
    const { total } = await engine.report();
    assert.equal(total.tools, count);
    const start = performance.now();
    const { after, edits } = await engine.planTrim('claude-code', { ...NO_CUT, target: total.tokens / 2 });
    assert.ok(after <= total.tokens / 2 && edits.length === 1);
    return performance.now() - start;
  };
}
