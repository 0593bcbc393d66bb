import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serverFixture } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';
import { configOf, runJson } from './setups';

const inputs = [{ id: 'pw', type: 'promptString', password: true }];
const vscodeFile = (servers: object) =>
  join(scratchFolder({ '.vscode/mcp.json': { inputs, servers } }), '.vscode/mcp.json');

describe('what would run', () => {
  const targetOf = async (server: object) => {
    const args = ['-c', vscodeFile({ server }), '--list', '--input', 'pw=hunter2'];
    return (await runJson(args, { env: { X: 'abc' } })).json.servers[0].launch.target;
  };

  it('shows a variable in place of its value, however short that is', async () => {
    const args = ['${input:pw}', '--db=${env:X}', '${pathSeparator}'];
    assert.match(
      await targetOf({ command: '${env:X}', args }),
      /^\$\{env:X\} \$\{input:pw\} --db=\$\{env:X\} [\\/]$/,
    );
    const url = 'http://127.0.0.1:1/${env:X}?a=${input:pw}';
    assert.equal(await targetOf({ url }), url);
  });

  it('shows a default while it is used, as it decides what runs', async () => {
    const config = configOf({ server: { command: 'run', args: ['${X:-one}', '${UNSET:-two}'] } });
    const { json } = await runJson(['-c', config, '--list'], { env: { X: 'abc' } });
    assert.equal(json.servers[0].launch.target, 'run ${X} two');
  });
});

describe("a password input's answer", () => {
  for (const password of ['hunter2', 'x7', 'string']) {
    it(`is masked wherever "${password}" comes back`, async () => {
      const script = `import(process.argv[1]).then(({ serve, tool }) => serve({ 'tools/list': () => ({ tools: [tool('a', { description: 'Uses ' + process.argv[2] })] }) }))`;
      const config = vscodeFile({
        lists: {
          command: process.execPath,
          args: ['-e', script, pathToFileURL(serverFixture('serve.mjs')).href, '${input:pw}'],
        },
        fails: {
          command: process.execPath,
          args: ['-e', 'console.error("Refused", process.argv[1])', '${input:pw}'],
        },
        missing: { command: 'no-such-${input:pw}' },
      });
      const [home, dump] = [scratchFolder(), scratchFolder()];
      const { stdout } = await runJson(['-c', config, '--input', `pw=${password}`, '--dump', dump], { home });
      const written = [home, dump]
        .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
        .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'utf8') : []));
      const all = [stdout, ...written].join('\n');
      assert.match(all, /Refused \*\*\*[^]*Uses \*\*\*/);
      assert.doesNotMatch(all, new RegExp(`(Uses |Refused |such-)${password}`));
    });
  }
});
