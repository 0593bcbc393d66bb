import assert from 'node:assert/strict';
import { runCli } from '../../support/run-cli';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { listing, runJson } from './setups';

const RULE = 'param_desc_restates_name';
const TITLE = /Descriptions that restate a name/;
const tool = {
  name: 'find_user',
  description: 'word '.repeat(600),
  inputSchema: { type: 'object', properties: { user_id: { type: 'string', description: 'The user ID' } } },
};

describe('a saving too small to act on', () => {
  const project = () => scratchFolder({ 'people.json': [tool] });
  const run = (args: string[], cwd = project()) => runCli(['--tools-json', 'people.json', ...args], { cwd });

  for (const format of ['table', 'markdown']) {
    it(`is one line in the ${format}, until --all-findings lists it`, async () => {
      const { stdout } = await run(['-f', format]);
      assert.match(stdout, /Not shown: 1 small finding that saves under 100 tokens. --all-findings shows/);
      assert.doesNotMatch(stdout, /restate|To save/);
      const all = await run(['-f', format, '--all-findings']);
      assert.match(all.stdout, TITLE);
      assert.doesNotMatch(all.stdout, /Not shown/);
    });
  }

  it('stays in the JSON', async () => {
    const { json } = await runJson(['--tools-json', 'people.json'], { cwd: project() });
    assert.deepEqual(
      json.findings.map(({ rule }) => rule),
      [RULE],
    );
  });

  it('is listed when it fails a gate of the run', async () => {
    const { code, stdout } = await run(['--fail-on', RULE]);
    assert.equal(code, 1);
    assert.match(stdout, TITLE);
  });

  it('is listed when it fails the project’s gate', async () => {
    const cwd = project();
    writeFiles(cwd, {
      'mcp-tare.json': { failOn: [RULE] },
      '.mcp.json': { mcpServers: { people: listing([tool]).entry } },
    });
    assert.match((await runCli(['--yes'], { cwd })).stdout, TITLE);
  });
});
