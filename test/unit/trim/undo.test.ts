import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { openStore } from '../../../src/core/store/store';
import { readClaims, recordClaims } from '../../../src/core/store/owned-rules';
import { scratchEnvironment, scratchFolder } from '../../support/scratch';
import { CLAUDE_SETTINGS, CLIENT_FILES } from './client-files';
import { sceneOf } from './scene';

const launch = (command: string) => ({ command, args: [] });
const ALL = ['read', 'write', 'drop'];
const allOf = (server: string) => ALL.map((tool) => `${server}/${tool}`);
const switching = (client: string, files: Record<string, unknown>) =>
  sceneOf(client, files, ALL, { switchesServers: true });

describe('taking trims back', () => {
  for (const [client, [file, textOf]] of Object.entries(CLIENT_FILES)) {
    it(`gives ${client} back every byte after three of them, one of a whole server`, async () => {
      const original = textOf([
        ['db', launch('x')],
        ['notes', launch('y')],
      ]);
      const scene = switching(client, { [file]: original });
      await scene.apply({ drop: ['db/read', 'notes/write'] });
      await scene.apply({ drop: ['notes/read', 'notes/drop'] });
      await scene.apply({ drop: ['db/drop'] });
      // Continue's rules name no server.
      assert.deepEqual(await scene.sent(), client === 'continue' ? [] : ['db/write']);

      const { edits, after, guards } = await scene.apply('undo');
      assert.deepEqual([after, guards, scene.text(file)], [600, [], original]);
      const others = edits.filter((edit) => edit.file !== scene.path(file));
      assert.deepEqual(
        others.filter((edit) => existsSync(edit.file)),
        [],
      );
      assert.deepEqual((await scene.plan('undo')).edits, []);
    });
  }

  it('leaves the rules and the later edits of the user alone', async () => {
    const files = {
      'home/.claude.json': { mcpServers: { db: launch('x') } },
      [CLAUDE_SETTINGS]: '{ "permissions": { "deny": ["mcp__db__drop"] } }',
    };
    const scene = switching('claude-code', files);
    await scene.apply({ drop: ['db/write'] });
    writeFileSync(scene.path(CLAUDE_SETTINGS), scene.text(CLAUDE_SETTINGS).replace('"]', '", "Bash"]'));
    await scene.apply('undo');
    assert.equal(scene.text(CLAUDE_SETTINGS), '{ "permissions": { "deny": ["mcp__db__drop", "Bash"] } }');
  });

  it("puts the names of Copilot CLI's list back where they stood", async () => {
    const file = 'home/.copilot/mcp-config.json';
    const original = '{ "mcpServers": { "db": { "command": "x", "tools": ["c", "a", "d", "b"] } } }';
    const scene = sceneOf('copilot-cli', { [file]: original }, ['a', 'b', 'c', 'd']);
    await scene.apply({ drop: ['db/a'] });
    await scene.apply({ drop: ['db/b', 'db/c'] });
    await scene.apply('undo');
    assert.equal(scene.text(file), original);
  });

  it('still knows a rule after any number of later trims', async () => {
    const home = scratchFolder();
    const { files } = openStore({ platform: 'linux', home, env: scratchEnvironment(home) }, assert.fail);
    const ruleOf = (name: string) => ({ file: '/a', path: ['deny'], kind: 'rule' as const, name });
    await recordClaims(files, { claimed: [ruleOf('first')], released: [] });
    for (let round = 0; round < 60; round++) {
      await recordClaims(files, { claimed: [ruleOf('other')], released: [] });
      await recordClaims(files, { claimed: [], released: [ruleOf('other')] });
    }
    assert.deepEqual((await readClaims(files)).held(), [ruleOf('first')]);
    assert.ok((await files.list('claims')).length < 100);
  });
});

describe('a server that loses its last tool', () => {
  const CODEX = 'home/.codex/config.toml';
  const codex = (lines = '') => switching('codex', { [CODEX]: `[mcp_servers.db]\ncommand = "x"\n${lines}` });

  it("is switched off by the client's own switch, and no tool is named", async () => {
    const scene = codex();
    const { servers, warnings } = await scene.apply({ drop: allOf('db') });
    assert.equal(scene.text(CODEX), '[mcp_servers.db]\ncommand = "x"\nenabled = false\n');
    assert.deepEqual([servers[0]!.switched, warnings.map(({ code }) => code)], ['off', ['empties_server']]);
  });

  it("comes back with the flag and the user's filter as they were", async () => {
    const lines = 'enabled = true # yes\ndisabled_tools = ["drop"]\n';
    const scene = codex(lines);
    await scene.apply({ drop: ['db/read', 'db/write'] });
    assert.match(scene.text(CODEX), /enabled = false # yes/);
    await scene.apply({ switchOn: ['db'] });
    assert.equal(scene.text(CODEX), `[mcp_servers.db]\ncommand = "x"\n${lines}`);
  });

  it('can come back with some of its tools, in one edit', async () => {
    const scene = codex();
    await scene.apply({ drop: allOf('db') });
    const { edits } = await scene.apply({ switchOn: ['db'], drop: ['db/drop'] });
    assert.deepEqual([edits.length, await scene.sent()], [1, ['db/read', 'db/write']]);
    await scene.apply('undo');
    assert.equal(scene.text(CODEX), '[mcp_servers.db]\ncommand = "x"\n');
  });

  it('is not switched on when the user switched it off', async () => {
    const scene = codex('enabled = false\n');
    assert.deepEqual(
      [(await scene.plan({ switchOn: ['db'] })).edits, (await scene.plan('undo')).edits],
      [[], []],
    );
  });

  it('is not switched off again by an undo, after the user switched it on', async () => {
    const file = 'home/.kiro/settings/mcp.json';
    const scene = switching('kiro', { [file]: { mcpServers: { db: { command: 'x', disabled: false } } } });
    await scene.apply({ drop: allOf('db') });
    writeFileSync(scene.path(file), scene.text(file).replace('true', 'false'));
    assert.deepEqual((await scene.plan('undo')).edits, []);
  });
});
