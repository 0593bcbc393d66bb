import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesBelow } from '../../src/core/usage/find-files';
import { serverFixture } from '../support/misbehaving-servers';
import { runCli } from '../support/run-cli';
import { scratchFolder, writeFiles } from '../support/scratch';
import { describeInEditor, eventually, openEditor } from './support/editor';

const LONG_NAME = `list_${'very_'.repeat(11)}old_notes`;

const SERVER = `
  import { serve, tool } from '${pathToFileURL(serverFixture('serve.mjs')).href}';
  const safe = { annotations: { readOnlyHint: true } };
  serve({
    'tools/list': () => ({
      tools: [tool('find.notes', { ...safe, title: 'Find' }), tool('${LONG_NAME}', safe), tool('fail', safe), tool('erase'), tool('idle')],
    }),
    'tools/call': ({ name }) => ({ content: [{ type: 'text', text: 'one two three' }], isError: name === 'fail' }),
  });`;

/** Stands in for Copilot Chat, which needs an account. */
const CHAT_EXTENSION = {
  'package.json': {
    name: 'caller',
    publisher: 'test',
    version: '1.0.0',
    engines: { vscode: '^1.101.0' },
    main: 'main.js',
    activationEvents: ['*'],
    enabledApiProposals: ['defaultChatParticipant'],
    contributes: {
      commands: [{ command: 'caller.chat', title: 'Chat with Tools' }],
      chatParticipants: [{ id: 'caller', name: 'caller', isDefault: true, modes: ['ask', 'agent'] }],
      languageModelChatProviders: [{ vendor: 'caller', displayName: 'Caller' }],
    },
  },
  'main.js': `
    const { chat, commands, lm } = require('vscode');
    const model = { id: 'm', name: 'Model', family: 'm', version: '1', maxInputTokens: 64000, maxOutputTokens: 1, isUserSelectable: true, capabilities: { toolCalling: true } };
    const named = (part) => lm.tools.find(({ name }) => name.startsWith('mcp_') && name.includes(part))?.name;
    const run = commands.executeCommand;
    const pause = () => new Promise((resolve) => setTimeout(resolve, 500));
    let finish;

    async function answer({ toolInvocationToken }, stream) {
      for (const part of ['find', 'find', 'very', 'fail', 'erase'])
        await lm.invokeTool(named(part), { input: {}, toolInvocationToken });
      stream.markdown('All done');
    }

    async function tryChat() {
      await run('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      if (!named('find')) return false;
      const isDone = new Promise((resolve) => (finish = resolve));
      await run('workbench.action.chat.open', { query: 'Go', modelSelector: { vendor: 'caller' } });
      if (await isDone) return true;
      await pause();
      await run('workbench.action.chat.newChat');
      return false;
    }

    exports.activate = () => {
      lm.registerLanguageModelChatProvider('caller', { provideLanguageModelChatInformation: () => [model], provideTokenCount: () => 1 });
      chat.createChatParticipant('caller', (request, _, stream) => answer(request, stream).then(() => finish(true), () => finish(false)));
      commands.registerCommand('caller.chat', async () => {
        // An editor that has just started finds the server late, and can cancel a call to it.
        while (!(await tryChat())) await pause();
        await pause();
        await run('workbench.action.chat.open', { query: '/fork' });
      });
    };`,
};

describeInEditor('A chat that the editor saved', function () {
  it('gives the calls, errors, denials and results of each tool, once with its fork', async () => {
    const server = join(scratchFolder({ 'server.mjs': SERVER }), 'server.mjs');
    const servers = { 'My Notes': { command: 'node', args: [server] } };
    const workspace = scratchFolder({ '.vscode/mcp.json': { servers } });
    const editor = await openEditor({ workspace, extraExtensions: [scratchFolder(CHAT_EXTENSION)] });
    await editor.runCommand('Chat with Tools');
    await editor.page.getByText('Skip', { exact: true }).click();

    const portable = scratchFolder();
    await eventually(async () => {
      const files = await filesBelow(join(editor.userFolder, 'workspaceStorage'), /\.jsonl$/, 2);
      const chats = files
        .map((file) => [relative(editor.userFolder, file), readFileSync(file, 'utf8')] as const)
        .filter(([, text]) => text.includes('All done') && text.includes('"result"'));
      assert.equal(chats.length, 2);
      writeFiles(join(portable, 'user-data', 'User'), Object.fromEntries(chats));
    });
    await editor.close();

    const args = ['usage', '--client', 'vscode', '--all-projects', '--yes', '--json'];
    const { stdout } = await runCli(args, { cwd: workspace, env: { VSCODE_PORTABLE: portable } });
    const [{ requests, problems, servers: rows }] = JSON.parse(stdout).clients;
    assert.deepEqual([requests, problems], [1, []]);
    const counts = rows[0].tools.map((tool: Record<string, unknown>) => [
      tool.name,
      [tool.calls, tool.errors, tool.denied, tool.resultTokens],
    ]);
    assert.deepEqual(Object.fromEntries(counts), {
      'find.notes': [2, 0, 0, 6],
      [LONG_NAME]: [1, 0, 0, 3],
      fail: [1, 1, 0, 3],
      erase: [1, 0, 1, 0],
      idle: [0, 0, 0, 0],
    });
  });
});
