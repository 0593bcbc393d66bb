import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';

const PROGRAM = `
  const hasAjv = () => Object.keys(require.cache).some((path) => /node_modules.ajv.dist/.test(path));
  require('./src/core/engine.ts');
  const { DRAFT_07, firstViolation } = require('./src/core/count/meta-schemas.ts');
  const before = hasAjv();
  firstViolation({}, DRAFT_07);
  console.log(JSON.stringify([before, hasAjv()]));`;

describe('start-up', () => {
  it('leaves ajv unloaded until a schema is checked', () => {
    const env = scratchEnvironment(scratchFolder());
    const output = execFileSync(process.execPath, ['--require=tsx/cjs', '-e', PROGRAM], { env });
    assert.deepEqual(JSON.parse(String(output)), [false, true]);
  });
});
