import assert from 'node:assert/strict';
import { HIDDEN_HOST, MockProxy } from '../support/mock-proxy';
import { scratchFolder } from '../support/scratch';
import { accept, review, settled, status } from './scenes/steps';
import { describeInEditor, eventually, openEditor } from './support/editor';

describeInEditor('A server behind a proxy', function () {
  let proxies: MockProxy[] = [];
  after(() => proxies.forEach((proxy) => proxy.close()));

  it("is reached through the user's http.proxy as it changes, not the workspace's or the variable's", async () => {
    const login = `Basic ${btoa('ann:right-password')}`;
    proxies = await Promise.all([MockProxy.start({ login }), MockProxy.start()]);
    const [users, other] = proxies;
    const workspace = scratchFolder({
      '.vscode/mcp.json': { servers: { far: { type: 'http', url: `http://${HIDDEN_HOST}/mcp` } } },
      '.vscode/settings.json': { 'http.proxy': `http://${other.host}` },
    });
    const editor = await openEditor({
      workspace,
      extraExtensions: [proxySetter(`http://ann:right-password@${users.host}`)],
      settings: { 'http.proxy': `http://ann:wrong-password@${users.host}` },
      env: { HTTP_PROXY: `http://${other.host}` },
    });
    await review(editor);
    await accept(editor);
    await eventually(() =>
      assert.match(editor.log(), /\*\*\*@127\S+ \(from the setting http\.proxy\) wants a/),
    );
    await settled(editor);

    await editor.runCommand('Correct the Proxy');
    await eventually(async () => {
      await editor.runCommand('Re-weigh All Servers');
      await status(editor, /MCP ~?[1-9]/).waitFor({ timeout: 3_000 });
    });
    assert.match(editor.log(), /far: listed 1 tool/);
    assert.doesNotMatch(editor.log(), /-password/);
    assert.deepEqual(other.reachedServer, []);
  });
});

/** `updateSettings` writes code-server's remote settings, where the editor ignores `http.proxy`. */
function proxySetter(address: string): string {
  return scratchFolder({
    'package.json': {
      publisher: 'test',
      name: 'proxy-setter',
      version: '1.0.0',
      engines: { vscode: '^1.101.0' },
      main: 'main.js',
      contributes: { commands: [{ command: 'proxySetter.set', title: 'Correct the Proxy' }] },
    },
    'main.js': `
      const { commands, workspace } = require('vscode');
      exports.activate = () => commands.registerCommand('proxySetter.set', () =>
        workspace.getConfiguration('http').update('proxy', ${JSON.stringify(address)}, true));`,
  });
}
