import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../test/support/run-cli';
import { scratchFolder, writeFiles } from '../test/support/scratch';
import { manyTools } from './many-tools';
import { median, milliseconds, pairedRuns, type Result, times } from './results';
import { inBench, runProgram } from './run-program';

const TOOLS_EACH = 25;

export async function benchManyServers(): Promise<Result[]> {
  const { tools } = JSON.parse(readFileSync(await manyTools(200 * TOOLS_EACH), 'utf8'));
  const pairs = await pairedRuns(3, await weighing(20, tools), await weighing(200, tools));
  const ratio = median(pairs.map(([few, many]) => many / few));
  return [
    {
      work: '200 live servers against 20, each with a change in its history',
      target: '10x',
      measured: `${times(ratio)} (20: ${milliseconds(median(pairs.map(([few]) => few)))})`,
      isMet: ratio <= 10,
    },
  ];
}

async function weighing(count: number, tools: object[]) {
  const [home, folder] = [scratchFolder(), scratchFolder()];
  const names = Array.from({ length: count }, (_, index) => `server-${index}`);
  const listing = inBench('../test/fixtures/servers/listing.mjs');
  const entries = names.map((name) => [
    name,
    { command: process.execPath, args: [listing, join(folder, `${name}.json`)] },
  ]);
  writeFiles(folder, { '.vscode/mcp.json': { servers: Object.fromEntries(entries) } });
  const weigh = () => runProgram([CLI, '--workspace', folder, '--client', 'vscode', '--yes', '--json'], home);
  // Each server gains a tool after the first run.
  for (const listed of [TOOLS_EACH - 1, TOOLS_EACH]) {
    for (const [index, name] of names.entries())
      writeFiles(folder, { [`${name}.json`]: tools.slice(index * TOOLS_EACH, index * TOOLS_EACH + listed) });
    if (listed < TOOLS_EACH) await weigh();
  }
  return async () => {
    const { ms, stdout } = await weigh();
    assert.equal(JSON.parse(stdout).servers.filter(({ tools }) => tools.length === TOOLS_EACH).length, count);
    return ms;
  };
}
