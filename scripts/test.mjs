// Installs, builds and runs every suite. Name suites to run only those: `npm test -- unit webview`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { buildAndPackage, install, root } from './steps.mjs';

const SUITES = ['unit', 'integration', 'webview', 'editor'];
// It needs Wine, so it runs only when it is named.
const KNOWN = [...SUITES, 'windows'];

const named = process.argv.slice(2);
const unknown = named.find((name) => !KNOWN.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". Use any of: ${KNOWN.join(', ')}.`);
  process.exit(2);
}

install('.');
install('examples/workspace');
buildAndPackage();

// The editor's tests take as long as all the others and mostly wait, so they run beside them.
const suites = named.length > 0 ? named : SUITES;
const groups = [suites.filter((suite) => suite !== 'editor'), suites.filter((suite) => suite === 'editor')];
const runs = groups.filter((group) => group.length > 0).map(startMocha);
let failure = 0;
for (const { output, exit } of runs) {
  output.pipe(process.stdout, { end: false });
  const [[code]] = await Promise.all([exit, finished(output)]);
  failure ||= code ?? 1;
}
process.exitCode = failure;

/** Its report is held until it is read, so that two are never mixed. */
function startMocha(group) {
  const patterns = group.map((suite) => `test/${suite}/**/*.test.ts`);
  const args = ['node_modules/mocha/bin/mocha.js', ...(process.stdout.isTTY ? ['--color'] : []), ...patterns];
  const child = spawn(process.execPath, args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  return {
    output: child.stdout.pipe(new PassThrough({ highWaterMark: 2 ** 26 })),
    exit: once(child, 'exit'),
  };
}
