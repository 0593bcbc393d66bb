import assert from 'node:assert/strict';
import { join } from 'node:path';
import { BROKEN_LISTS } from '../../support/broken-lists';
import { runCli } from '../../support/run-cli';
import { scratchFolder } from '../../support/scratch';
import { LISTING, runJson, toolOf } from './setups';

const fileOf = (reply: object) => join(scratchFolder({ 'depot.json': reply }), 'depot.json');

describe('a list that breaks a client', () => {
  it('fails the gate with no client chosen, and says which clients break', async () => {
    const server = ['--', process.execPath, LISTING, fileOf(BROKEN_LISTS.nullcursor.reply)];
    const { code, stdout } = await runCli(['--fail-on', 'breaks_client', ...server]);
    assert.equal(code, 1);
    assert.match(stdout, /Needs a fix .* Nothing loads in Gemini CLI and OpenCode/s);
    assert.equal((await runCli(['--fail-on', 'breaks_client', '--client', 'codex', ...server])).code, 0);
  });

  it("checks a config that could be any client's against them all, and a client's own against that one", async () => {
    const config = {
      mcpServers: { depot: { command: process.execPath, args: [LISTING, fileOf(BROKEN_LISTS.anyof.reply)] } },
    };
    const cwd = scratchFolder({ 'dev/servers.json': config, '.mcp.json': config });
    const clientsFor = async (file: string) =>
      (await runJson(['-c', file], { cwd })).json.findings
        .map(({ message }) => /^(.*?) (passes|merges|drops)/.exec(message)?.[1])
        .sort();
    assert.deepEqual(await clientsFor('dev/servers.json'), [
      'Claude Code, like Copilot CLI,',
      'Codex CLI',
      'OpenCode',
      'VS Code',
    ]);
    assert.deepEqual(await clientsFor('.mcp.json'), ['Claude Code']);
  });

  it('keeps a null cursor in a snapshot, which then gives the same finding', async () => {
    const dump = scratchFolder();
    const server = ['--', process.execPath, LISTING, fileOf(BROKEN_LISTS.nullcursor.reply)];
    const live = await runJson(['--client', 'opencode', '--dump', dump, ...server]);
    const saved = await runJson(['--client', 'opencode', '--tools-json', dump]);
    assert.match(live.json.findings[0].message, /^OpenCode loads nothing .* nextCursor is null/);
    assert.deepEqual(saved.json.findings, live.json.findings);
  });

  it('is not called light when its only tool is left out', async () => {
    const file = fileOf([{ ...toolOf('search'), inputSchema: {} }]);
    const { stdout } = await runCli(['--tools-json', file, '--client', 'claude-code']);
    assert.match(stdout, /^Needs a fix +0 tokens/m);
  });

  it("defers in Cursor, whose loaded figure is the generic method's", async () => {
    const args = ['--tools-json', fileOf([toolOf('search'), toolOf('fetch')])];
    const [generic, cursor] = await Promise.all([runJson(args), runJson([...args, '--client', 'cursor'])]);
    assert.deepEqual([cursor.json.total.tokens, cursor.json.total.upFront], [generic.json.total.tokens, 4]);
  });
});
