import assert from 'node:assert/strict';
import { median, milliseconds, pairedRuns, times, type Result } from './results';
import { inBench, NINE_SERVERS, runProgram, WEIGH_NINE } from './run-program';

export async function benchCli(): Promise<Result[]> {
  const pairs = await pairedRuns(
    15,
    () => runProgram([...WEIGH_NINE, '--json']),
    () => runProgram([inBench('programs/floor.mjs'), NINE_SERVERS]),
  );
  for (const [ours, floor] of pairs) assert.equal(JSON.parse(ours.stdout).total.tools, Number(floor.stdout));
  const ratio = median(pairs.map(([ours, floor]) => ours.ms / floor.ms));
  return [
    {
      work: 'Nine servers, whole CLI process, against the floor',
      target: '1.15x',
      measured: `${times(ratio)} (floor: ${milliseconds(median(pairs.map(([, floor]) => floor.ms)))})`,
      isMet: ratio <= 1.15,
    },
  ];
}
