import assert from 'node:assert/strict';
import { CLI } from '../test/support/run-cli';
import { manyTools } from './many-tools';
import { median, milliseconds, pairedRuns, times, type Result } from './results';
import { runMeasured } from './run-program';

export async function benchScaling(): Promise<Result[]> {
  const pairs = await pairedRuns(3, await weighing(5_000), await weighing(50_000));
  const ratio = median(pairs.map(([few, many]) => many.ms / few.ms));
  const megabytes = median(pairs.map(([few]) => few.megabytes));
  return [
    {
      work: '50,000 tools against 5,000, whole CLI process with findings',
      target: '11x',
      measured: `${times(ratio)} (5,000: ${milliseconds(median(pairs.map(([few]) => few.ms)))})`,
      isMet: ratio <= 11,
    },
    {
      work: 'Peak memory at 5,000 tools',
      target: '500 MB',
      measured: `${Math.round(megabytes)} MB`,
      isMet: megabytes < 500,
    },
  ];
}

async function weighing(count: number) {
  const file = await manyTools(count);
  return async () => {
    const { ms, stdout, megabytes } = await runMeasured([CLI, '--tools-json', file, '--json']);
    const { total, findings } = JSON.parse(stdout);
    assert.equal(total.tools, count);
    assert.notEqual(findings.length, 0);
    return { ms, megabytes };
  };
}
