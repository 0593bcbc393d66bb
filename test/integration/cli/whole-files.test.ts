import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startCli } from '../../support/run-cli';
import { scratchFolder } from '../../support/scratch';
import { CLIENT_FILES } from '../../unit/trim/client-files';
import { listing, runJson, toolOf } from './setups';

const onUnix = process.platform === 'win32' ? describe.skip : describe;
const manyTools = (count: number) => Array.from({ length: count }, (_, index) => toolOf(`tool_${index}`));
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

/** A home with one server in Kiro's config, which is about 8 KB. */
function kiroUser(tools: object[], env = {}) {
  const config = { mcpServers: { db: listing(tools, env).entry }, note: 'x'.repeat(8_000) };
  const home = scratchFolder({ '.kiro/settings/mcp.json': config });
  const folder = join(home, '.kiro/settings');
  const text = () => readFileSync(join(folder, 'mcp.json'), 'utf8');
  const original = text();
  return {
    home,
    disabled: () => JSON.parse(text()).mcpServers.db.disabledTools,
    assertUntouched: () => assert.deepEqual([text(), readdirSync(folder)], [original, ['mcp.json']]),
  };
}
const trim = (...args: string[]) => ['trim', '--client', 'kiro', '--write', ...args];

// A limit on the size of files makes the system cut a write short, exactly as a full disk does.
onUnix('when a write is cut short', () => {
  const shell = 'ulimit -f 4; exec "$@"';

  it('a trim keeps the old file, and says why', async () => {
    const user = kiroUser(manyTools(2));
    const { code, stderr } = await runCli(trim('--drop', 'db/tool_0'), { ...user, shell });
    assert.match(stderr, /mcp\.json cannot be written\. It would be larger.* Nothing was written/);
    assert.equal(code, 2);
    user.assertUntouched();
  });

  it('a dump keeps the old snapshot, and the store holds no part of a record', async () => {
    const user = kiroUser(manyTools(200));
    const cwd = scratchFolder({ 'saved/db.json': '[]' });
    const { code, stderr } = await runCli(['--dump', 'saved'], { ...user, cwd, shell });
    assert.match(stderr, /history are not being saved[^]*Cannot write saved\/db\.json/);
    assert.deepEqual([code, readFileSync(join(cwd, 'saved/db.json'), 'utf8')], [2, '[]']);
    assert.deepEqual([filesIn(cwd).length, filesIn(join(user.home, '.local'))], [1, []]);
  });

  it('a report that is redirected to a file fails', async () => {
    const args = ['--tools-json', listing(manyTools(200)).file, '--json'];
    const { code, stderr } = await runCli(args, { shell: `${shell} >report.json` });
    assert.match(stderr, /Standard output could not be written in full/);
    assert.equal(code, 2);
  });
});

describe('eight trims of one file at once', () => {
  it('are each written or refused', async () => {
    const tools = manyTools(8);
    const user = kiroUser(tools);
    const runs = await Promise.all(tools.map(({ name }) => runCli(trim('--drop', `db/${name}`), user)));
    for (const { code, stderr } of runs)
      assert.match(`${code} ${stderr}`, /^0 [^]*Wrote|^2 [^]*(has changed|another trim)/);
    const written = tools.filter((_, index) => runs[index].code === 0).map(({ name }) => name);
    assert.deepEqual(user.disabled().sort(), written);
  });
});

onUnix('Ctrl-C during trim --write', () => {
  const moments = [
    ["at a server's result", 'stderr', []],
    ['while the plan is printed', 'stdout', []],
    ['while the JSON is printed', 'stdout', ['--json']],
  ] as const;
  for (const [moment, stream, flags] of moments) {
    it(`exits 130 and writes nothing, ${moment}`, async () => {
      // The output is more than a pipe holds, so it cannot end before it is read.
      const user = kiroUser(manyTools(8_000));
      const { child, result } = startCli(trim('--drop', 'db', ...flags), user);
      await once(child[stream], 'data');
      child.kill('SIGINT');
      assert.equal((await result).code, 130);
      user.assertUntouched();
    });
  }
});

describe('a tool whose name holds a key', () => {
  const KEY = 'planted-under-the-elm';
  const tools = [toolOf(`as_${KEY}`), toolOf('search'), toolOf('fetch')];

  for (const [client, [file, textOf]] of Object.entries(CLIENT_FILES)) {
    it(`is never named in the filter of ${client}, nor switched off unasked`, async () => {
      const { command, args } = listing(tools).entry;
      const original = textOf([['db', { command, args: [...args, '--token', KEY] }]]);
      const root = scratchFolder({ 'project/.git/HEAD': '', 'home/.keep': '', [file]: original });
      const place = { home: join(root, 'home'), cwd: join(root, 'project') };
      const run = (...words: string[]) => runJson([...words, '--client', client, '--yes'], place);

      const refused = await run('trim', '--drop', 'db/as_*', '--write');
      assert.deepEqual([refused.code, refused.json.manual], [1, [{ server: 'db', tool: 'as_***' }]]);
      assert.match(refused.json.notes.join(), /holds a key/);

      const other = await run('trim', '--drop', 'db/fetch', '--write');
      assert.doesNotMatch(other.json.diff.replace(/^[^+].*/gm, ''), /as_/);
      const sent = (await run()).json.servers[0].tools.map(({ sent }) => sent);
      assert.deepEqual(sent, [true, true, !other.json.written]);
    });
  }
});
