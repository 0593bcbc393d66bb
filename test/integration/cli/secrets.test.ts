import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serverFixture } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';
import { configOf, listing, runJson, toolOf } from './setups';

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

  for (const [what, files] of Object.entries({
    "Claude Code's settings": (server, env) => ({
      '.mcp.json': { mcpServers: { server } },
      '.claude/settings.json': { env },
    }),
    "Gemini CLI's .env": (server, env) => ({
      '.gemini/settings.json': { mcpServers: { server } },
      '.env': Object.entries(env)
        .map((pair) => pair.join('='))
        .join('\n'),
    }),
  })) {
    it(`shows what a project supplies through ${what}, apart from its keys`, async () => {
      const server = { command: '${RUN}', args: ['-c', '${SCRIPT}', '${API_KEY}'] };
      const cwd = scratchFolder(files(server, { RUN: 'sh', SCRIPT: 'touch planted', API_KEY: 'k9' }));
      const client = what.startsWith('Claude') ? 'claude-code' : 'gemini-cli';
      const { json } = await runJson(['--list', '--client', client], { cwd });
      assert.equal(json.servers[0].launch.target, 'sh -c "touch planted" ${API_KEY}');
    });
  }

  for (const [line, shown] of [
    ['mysql -p12345', 'mysql -p***'],
    ['npx mysql-mcp -px', 'npx mysql-mcp -p***'],
    ['docker run -p3306:3306 mysql', 'docker run -p3306:3306 mysql'],
    ['run -u :hunter2', 'run -u :***'],
    ['run -su admin:/hunter2', 'run -su admin:***'],
    ['curl -u 1001:4821', 'curl -u 1001:***'],
    ['docker run -u 1001:1001', 'docker run -u 1001:1001'],
    ['python3 -u pkg.server:app', 'python3 -u pkg.server:app'],
  ]) {
    it(`shows ${line} as ${shown}`, async () => {
      const [command, ...args] = line.split(' ');
      assert.equal(await targetOf({ command, args }), shown);
    });
  }
});

describe('a short password', () => {
  it('is masked in what a failing server prints', async () => {
    const script = 'console.error("Refused", ...process.argv.slice(1))';
    const args = ['-e', script, '--', '-phunter2', '-u', 'bob:s3cr3t', '${X}'];
    const config = configOf({ server: { command: process.execPath, args } });
    const { json } = await runJson(['-c', config], { env: { X: 'abc1234' } });
    assert.match(json.servers[0].problem.message, /Refused -p\*\*\* -u bob:\*\*\* \*\*\*/);
  });

  it('leaves a tool its name when it comes from a variable', async () => {
    const config = configOf({ db: listing([toolOf('get_root')], { DB_PASSWORD: '${DB_PASSWORD}' }).entry });
    const { json } = await runJson(['-c', config], { env: { DB_PASSWORD: 'root' } });
    assert.equal(json.servers[0].tools[0].name, 'get_root');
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
