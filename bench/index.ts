// Runs every benchmark, or those named: `npm run bench -- cli counting`.
import '../test/support/isolate';
import { cpus } from 'node:os';
import { benchActivation } from './activation';
import { benchCli } from './cli';
import { benchCounting } from './counting';
import { benchFit } from './fit';
import { benchHost } from './host';
import { benchManyServers } from './many-servers';
import { benchPanel } from './panel';
import type { Result } from './results';
import { benchScaling } from './scaling';
import { benchUsage } from './usage';

const BENCHMARKS: Record<string, () => Promise<Result[]>> = {
  cli: benchCli,
  servers: benchManyServers,
  scaling: benchScaling,
  counting: benchCounting,
  fit: benchFit,
  usage: benchUsage,
  activation: benchActivation,
  host: benchHost,
  panel: benchPanel,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Use any of: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node}, ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}\n`,
);
console.log('| Work | Target | Measured | Met |\n| --- | --- | --- | --- |');
for (const name of names) {
  for (const { work, target, measured, isMet } of await BENCHMARKS[name]()) {
    console.log(`| ${work} | ${target} | ${measured} | ${isMet ? 'yes' : 'NO'} |`);
    if (!isMet) process.exitCode = 1;
  }
}
