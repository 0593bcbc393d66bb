import assert from 'node:assert/strict';
import { scratchFolder } from '../support/scratch';
import { ListingServer, tool } from './scenes/servers';
import { status, statusTokens, statusTooltip } from './scenes/steps';
import { describeInEditor, type Editor, eventually, openEditor } from './support/editor';

/** Another extension, with an MCP server that is in no config file, and a chat model. */
function neighbour({ entry }: ListingServer): string {
  return scratchFolder({
    'package.json': {
      name: 'neighbour',
      publisher: 'test',
      version: '1.0.0',
      engines: { vscode: '^1.101.0' },
      main: 'main.js',
      activationEvents: ['*'],
      contributes: {
        commands: [{ command: 'neighbour.start', title: 'Start the Editor’s Servers' }],
        mcpServerDefinitionProviders: [{ id: 'neighbour', label: 'Neighbour' }],
        languageModelChatProviders: [{ vendor: 'neighbour', displayName: 'Neighbour' }],
      },
    },
    'main.js': `
      const { commands, lm, McpStdioServerDefinition } = require('vscode');
      const { command, args, env } = ${JSON.stringify(entry)};
      const model = { id: 'm', name: 'Small Model', family: 'm', version: '1', maxInputTokens: 64000, maxOutputTokens: 1, capabilities: {} };
      exports.activate = () => {
        lm.registerMcpServerDefinitionProvider('neighbour', {
          provideMcpServerDefinitions: () => [new McpStdioServerDefinition('provided', command, args, env)],
        });
        lm.registerLanguageModelChatProvider('neighbour', { provideLanguageModelChatInformation: () => [model] });
        commands.registerCommand('neighbour.start', () => commands.executeCommand('workbench.mcp.startServer', '*'));
      };`,
  });
}

describeInEditor('The editor’s own lists', function () {
  const provided = new ListingServer([tool('search', 3000), tool('fetch', 100)]);
  const tooltipText = async () => (await statusTooltip(editor)).innerText();
  // The list has no change event, and is read again when the user does something.
  const moveCursor = async () => {
    for (const key of ['End', 'Home']) await editor.page.keyboard.press(key);
  };
  let editor: Editor;

  before(async () => {
    editor = await openEditor({
      workspace: scratchFolder({ 'notes.txt': 'Notes' }),
      extraExtensions: [neighbour(provided)],
    });
    await editor.openFile('notes.txt');
  });

  it('weighs a server through lm.tools alone, without starting it or asking', async () => {
    // The editor learns of the server a moment after its extension has started.
    await eventually(async () => {
      if (provided.starts === 0) await editor.runCommand('Start the Editor’s Servers');
      assert.equal(provided.starts, 1);
    });
    await eventually(async () => {
      await moveCursor();
      await status(editor, /MCP ~3\.2k · 1\.6%/).waitFor({ timeout: 5_000 });
    });
    const text = await tooltipText();
    assert.match(text, /provided\s+3,1\d\d.*From the editor’s list/s);
    assert.doesNotMatch(text, /mcp-tare/);
    assert.equal(provided.starts, 1);
  });

  it('offers the chat’s models with their windows, which a chosen window overrides', async () => {
    await editor.runCommand('Choose Model...');
    await editor.pickItem('Small Model');
    await status(editor, /· (4\.9|5)%/).waitFor();
    await editor.runCommand('Choose Context Window...');
    await editor.pickItem(/^32k/);
    await status(editor, /· 9\.\d%/).waitFor();
    await editor.runCommand('Choose Model...');
    await editor.pickItem('Context Window…');
    await editor.pickItem('The Model’s Own');
    await status(editor, /· (4\.9|5)%/).waitFor();
  });

  it('offers its own MCP server to the editor once that is switched on', async () => {
    const before = await statusTokens(editor);
    await editor.updateSettings({ 'mcpTare.agentServer': true });
    await eventually(async () => {
      await editor.runCommand('Start the Editor’s Servers');
      await moveCursor();
      assert.ok((await statusTokens(editor)) > before);
    });
    assert.match(await tooltipText(), /mcp-tare\s+\d{3}\s/);
  });
});
