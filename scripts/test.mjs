// Installs, builds and runs every suite. Name suites to run only those: `npm test -- unit webview`.
import { buildAndPackage, install, node, orExit } from './steps.mjs';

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
const patterns = (named.length > 0 ? named : SUITES).map((suite) => `test/${suite}/**/*.test.ts`);
orExit(node(['node_modules/mocha/bin/mocha.js', ...patterns]));
