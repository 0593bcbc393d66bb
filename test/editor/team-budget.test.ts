import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serverFixture } from '../support/misbehaving-servers';
import { runCli } from '../support/run-cli';
import { scratchFolder, writeFiles } from '../support/scratch';
import { runLogin, type SignInServers, startSignInServers } from '../support/sign-in-servers';
import {
  approveAll,
  exported,
  lens,
  notification,
  problemsWith,
  settled,
  status,
  textOnScreen,
} from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

const KEY = { NOTES_API_KEY: 'placeholder-key-0123456789' };
const listing = (name: string, env = {}) => ({
  command: 'node',
  args: [serverFixture('listing.mjs'), `lists/${name}.json`],
  env,
});
const listOf = (name: string) => ({
  tools: [1, 2, 3].map((index) => ({
    name: `${name}_${index}`,
    description: 'word '.repeat(100),
    inputSchema: { type: 'object' },
  })),
});

describeInEditor('A team’s budget, with a plain, a keyed and a signed-in server', function () {
  const home = scratchFolder();
  const workspace = scratchFolder({
    '.git/HEAD': '',
    ...Object.fromEntries(['plain', 'keyed', 'extra'].map((name) => [`lists/${name}.json`, listOf(name)])),
  });
  const laptop = { home, cwd: workspace, env: KEY };
  let remote: SignInServers;
  let editor: Editor;

  const write = (file: string, value: object) =>
    writeFiles(workspace, { [file]: JSON.stringify(value, null, 2) });
  const configure = (more: object = {}) =>
    write('.mcp.json', {
      mcpServers: {
        plain: listing('plain'),
        keyed: listing('keyed', { NOTES_API_KEY: '${NOTES_API_KEY}' }),
        tracker: { type: 'http', url: remote.url },
        ...more,
      },
    });
  const projectKeys = () => JSON.parse(readFileSync(join(workspace, 'mcp-tare.json'), 'utf8'));
  const judged = ({ client, figure, budget, total }) => ({ client, figure, budget, total });
  async function check(place: Parameters<typeof runCli>[1]) {
    const { code, stdout, stderr } = await runCli(['check', '--yes', '--json'], place);
    return { code, stderr, ...JSON.parse(stdout) };
  }
  function cleanCheckout() {
    const cwd = scratchFolder();
    cpSync(workspace, cwd, { recursive: true });
    return { cwd };
  }

  before(async () => {
    remote = await startSignInServers();
    configure();
    assert.equal((await runLogin(['tracker', '--yes'], laptop)).code, 0);
    const settings = { 'mcpTare.client': 'claude-code' };
    editor = await openEditor({ workspace, home, env: KEY, settings });
    await editor.openFile('.mcp.json');
    await approveAll(editor);
  });
  after(() => remote?.close());

  it('is written from the editor, which then says where its figures come from', async () => {
    await editor.runCommand('Create a Team Budget');
    await notification(editor, 'mcp-tare.json').waitFor();
    assert.deepEqual(projectKeys().fromSnapshot, ['keyed', 'tracker']);
    await editor.openFile('.mcp.json');
    await lens(editor, 'snapshot').nth(1).waitFor();
    await editor.runCommand('Show Context Budget');
    await editor.webview().getByText('from its snapshot').nth(1).waitFor();
    await editor.webview().getByRole('button', { name: 'mcp-tare.json' }).click();
    await eventually(async () => assert.match(await textOnScreen(editor), /"budget"/));
  });

  it('is judged alike in the editor, on a laptop with a filter, and in a clean checkout', async () => {
    const keys = projectKeys();
    for (const [budget, code] of [
      [500, 1],
      [keys.budget, 0],
    ]) {
      write('mcp-tare.json', { ...keys, budget });
      const runner = await check(cleanCheckout());
      assert.deepEqual([runner.code, runner.total.tools, runner.budget.limit], [code, 8, budget]);
      await eventually(async () =>
        assert.equal(/over/i.test((await status(editor).getAttribute('aria-label'))!), code === 1),
      );
      assert.deepEqual(judged(JSON.parse(await exported(editor, 'JSON'))), judged(runner));
    }

    const runner = await check(cleanCheckout());
    writeFiles(home, { '.claude/settings.json': { permissions: { deny: ['mcp__plain'] } } });
    const own = await check(laptop);
    assert.deepEqual([own.code, judged(own)], [0, judged(runner)]);
  });

  it('fails the check on a new server, and on one that only this machine has signed in to', async () => {
    configure({ extra: listing('extra') });
    assert.equal((await check(cleanCheckout())).code, 1);
    configure();

    const keys = projectKeys();
    write('mcp-tare.json', { ...keys, fromSnapshot: ['keyed'] });
    const { code, stderr } = await check(laptop);
    assert.equal(code, 3);
    assert.match(stderr, /Not every machine can weigh tracker/);
    write('mcp-tare.json', keys);
  });

  it('marks a bad key until it is mended, and completes the keys', async () => {
    const keys = projectKeys();
    write('mcp-tare.json', { ...keys, budget: undefined, budjet: 500 });
    await editor.openFile('mcp-tare.json');
    await eventually(async () => assert.ok((await problemsWith(editor, 'budjet')).length > 0));
    write('mcp-tare.json', keys);
    await eventually(async () => assert.deepEqual(await problemsWith(editor, 'budjet'), []));
    await settled(editor);

    await editor.openFile('mcp-tare.json');
    for (const key of ['ControlOrMeta+Home', 'End', 'Enter', 'Control+Space'])
      await editor.page.keyboard.press(key);
    await editor.page.locator('.suggest-widget').getByText('failOn').waitFor();
  });
});
