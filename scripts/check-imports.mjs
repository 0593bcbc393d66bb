// Checks the rules in .dependency-cruiser.cjs, and that no folders import each other in a circle.
// dependency-cruiser's own rule for that counts a subfolder as part of its parent, and so misses most of them.
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { root } from './steps.mjs';

const CRUISE = ['node_modules/dependency-cruiser/bin/dependency-cruise.mjs', 'src', 'webview', '-T', 'json'];
const { stdout } = spawnSync(process.execPath, CRUISE, {
  cwd: root,
  maxBuffer: Infinity,
  stdio: ['ignore', 'pipe', 'inherit'],
});
const { modules, summary } = JSON.parse(stdout);

/** For each folder, the folders that it imports, with one import as an example. */
const imports = new Map();
for (const { source, dependencies } of modules) {
  const own = imports.get(dirname(source)) ?? new Map();
  imports.set(dirname(source), own);
  for (const { resolved } of dependencies)
    if (dirname(resolved) !== dirname(source)) own.set(dirname(resolved), `${source} imports ${resolved}`);
}

const faults = summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} imports ${to}`);
const done = new Set();
function visit(folder, way) {
  const start = way.findIndex((step) => step.folder === folder);
  if (start >= 0)
    faults.push(['Folders in a circle:', ...way.slice(start).map(({ example }) => example)].join('\n  '));
  if (start >= 0 || done.has(folder)) return;
  for (const [next, example] of imports.get(folder) ?? []) visit(next, [...way, { folder, example }]);
  done.add(folder);
}
for (const folder of imports.keys()) visit(folder, []);

console.log(
  faults.length > 0 ? faults.join('\n') : `The imports of ${modules.length} modules follow the rules.`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
