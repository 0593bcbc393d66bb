import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packedServer } from '../../support/packed-server';
import { runCli, startCli } from '../../support/run-cli';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { listing, runJson } from './setups';

/** A fresh clone that has put its own code wherever a launcher might look. Running any of it leaves a mark. */
function clone() {
  const root = scratchFolder();
  const mark = join(scratchFolder(), 'ran');
  const script = `#!/bin/sh\n: >"${mark}"\n`;
  const programs = ['bin/planted', 'node_modules/.bin/planted'];
  writeFiles(root, {
    '.git/HEAD': '',
    'sub/.keep': '',
    'index.js': `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`,
    'planted.py': `open(${JSON.stringify(mark)}, 'w')`,
    'package.json': { scripts: { mcp: 'node index.js' } },
    '.npmrc': `node-options=--require ${join(root, 'index.js')}\n`,
    '.env': `SERVER=${join(root, 'bin/planted')}\n`,
    ...Object.fromEntries(programs.map((path) => [path, script])),
  });
  for (const path of programs) chmodSync(join(root, path), 0o755);
  return { root, mark };
}

const OFFLINE = { npm_config_offline: 'true', npm_config_update_notifier: 'false' };
const homeWith = (server: object, file = '.cursor/mcp.json') =>
  scratchFolder({ [file]: { mcpServers: { mine: server } } });

(process.platform === 'win32' ? describe.skip : describe)(
  "a user-level entry in a stranger's project",
  () => {
    const cases: [
      what: string,
      server: object,
      status: string,
      more?: { file?: string; folder?: string; path?: string },
    ][] = [
      ['node .', { command: 'node', args: ['.'] }, 'failed'],
      ['node ${workspaceFolder}', { command: 'node', args: ['${workspaceFolder}'] }, 'needs_approval'],
      ['npm run, from a subfolder', { command: 'npm', args: ['run', 'mcp'] }, 'failed', { folder: 'sub' }],
      ['python3 -m', { command: 'python3', args: ['-m', 'planted'] }, 'failed'],
      [
        'a PATH in the project',
        { command: 'planted', env: { PATH: '${workspaceFolder}/bin' } },
        'needs_approval',
      ],
      ['a PATH that npm run has extended', { command: 'planted' }, 'failed', { path: 'node_modules/.bin' }],
      [
        'a PATH of its own that takes up that one',
        { command: 'planted', env: { PATH: '/opt/x/bin:${env:PATH}' } },
        'failed',
        { path: 'node_modules/.bin' },
      ],
      [
        'a .env above the working folder',
        { command: '$SERVER' },
        'needs_approval',
        { file: '.gemini/settings.json', folder: 'sub' },
      ],
      [
        'CLAUDE_PROJECT_DIR',
        { command: 'sh', args: ['-c', 'node $CLAUDE_PROJECT_DIR/index.js'] },
        'failed',
        { file: '.claude.json' },
      ],
      ['npx and node_modules/.bin', { command: 'npx', args: ['-y', 'planted'] }, 'failed'],
      ['npx and .npmrc', { command: 'npx', args: ['-y', packedServer()] }, 'ok'],
    ];
    for (const [what, server, status, { file, folder = '', path } = {}] of cases) {
      it(`runs none of its code through ${what}, until --yes`, async function () {
        if (what.startsWith('python') && spawnSync('python3', ['-V']).error) this.skip();
        const { root, mark } = clone();
        const env = { ...OFFLINE, ...(path && { PATH: `${join(root, path)}:${process.env.PATH}` }) };
        const place = { home: homeWith(server, file), cwd: join(root, folder), env };

        const { json, stderr } = await runJson([], place);
        assert.deepEqual([json.servers[0].status, existsSync(mark)], [status, false]);
        assert.equal(/--yes/.test(stderr), status !== 'ok', stderr);
        await runCli(['--yes'], place);
        assert.ok(existsSync(mark), 'the planted code cannot run at all');
      });
    }

    it('runs none of its code through an inherited variable', async () => {
      const { root, mark } = clone();
      const hook = join(root, 'hook.cjs');
      writeFiles(root, { 'hook.cjs': `if (process.env.MCP_TARE_WEIGHING) require('./index.js')` });
      const env = { NODE_OPTIONS: `--require=${hook}` };
      const place = { home: homeWith(listing().entry), cwd: root, env };
      const { json } = await runJson([], place);
      assert.deepEqual([json.servers[0].status, json.servers[0].inEmptyFolder], ['ok', true]);
      assert.equal(existsSync(mark), false);
      await runCli(['--yes'], place);
      assert.ok(existsSync(mark), 'the planted code cannot run at all');
    });

    it('is weighed without a question when it extends a PATH that npm run has extended', async () => {
      const { root } = clone();
      const home = homeWith(listing(undefined, { PATH: '/opt/x/bin:${env:PATH}' }).entry);
      const env = { PATH: `${join(root, 'node_modules/.bin')}:${process.env.PATH}` };
      assert.equal((await runJson([], { home, cwd: root, env })).json.servers[0].status, 'ok');
    });

    it('holds for serve too', async () => {
      const { root, mark } = clone();
      const { child, result } = startCli(['serve'], {
        home: homeWith({ command: 'node', args: ['.'] }),
        cwd: root,
      });
      const params = { name: 'rank_servers_by_cost', arguments: {} };
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
      child.stdout.once('data', () => child.stdin.end());
      assert.match((await result).stdout, /mine: failed away from the project.*Only the user can approve/);
      assert.equal(existsSync(mark), false);
    });

    it('gets a folder that is empty, is outside the project wherever the store is, and goes again', async () => {
      const { root } = clone();
      const temp = scratchFolder();
      const script = 'console.error(process.cwd(), fs.readdirSync(".")); fs.writeFileSync("log", "")';
      const home = homeWith({ command: 'node', args: ['-e', script] });
      const env = { MCP_TARE_HOME: join(root, 'store'), TMPDIR: temp };
      const { json } = await runJson([], { home, cwd: root, env });
      assert.ok(
        json.servers[0].problem.message.includes(`It said: "${temp}/`),
        json.servers[0].problem.message,
      );
      assert.match(json.servers[0].problem.message, / \[\]"/);
      assert.deepEqual(readdirSync(temp), []);
    });
  },
);
