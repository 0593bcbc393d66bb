import assert from 'node:assert/strict';
import { existsSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { unifiedDiff } from '../../../src/core/formats/unified-diff';
import { CLAUDE_SETTINGS } from './client-files';
import { sceneOf } from './scene';

const db = { command: 'x' };
const OPENCODE = 'home/.config/opencode/opencode.json';
const ZED = 'home/.config/zed/settings.json';
const GEMINI = 'home/.gemini/settings.json';

const claude = (permissions: object, more = {}) =>
  sceneOf('claude-code', {
    'home/.claude.json': { mcpServers: { db } },
    'project/.claude/settings.json': { permissions },
    ...more,
  });
const codex = (lines: string) =>
  sceneOf('codex', { 'home/.codex/config.toml': `[mcp_servers.db]\ncommand = "x"\n${lines}\n` });
const gemini = (fields: object) =>
  sceneOf('gemini-cli', { [GEMINI]: { mcpServers: { db: { ...db, ...fields } } } });
const copilot = (fields: object) =>
  sceneOf('copilot-cli', { 'home/.copilot/mcp-config.json': { mcpServers: { db: { ...db, ...fields } } } });
const opencode = (settings: object, more = {}) =>
  sceneOf('opencode', {
    [OPENCODE]: { mcp: { db: { type: 'local', command: ['x'] } }, ...settings },
    ...more,
  });
const zed = (agent: object) =>
  sceneOf('zed', { [ZED]: { context_servers: { db: { ...db, args: [] } }, agent } });
const zedProfile = (fields: object) =>
  zed({ default_profile: 'mine', profiles: { mine: { name: 'Mine', ...fields } } });

const FILTERS: [title: string, scene: () => ReturnType<typeof sceneOf>, sent: string][] = [
  ['Claude Code: one tool', () => claude({ deny: ['mcp__db__write', 'Bash(rm *)'] }), 'read drop'],
  ['Claude Code: a server', () => claude({ deny: ['mcp__db'] }), ''],
  ['Claude Code: a glob', () => claude({ deny: ['mcp__db__*r*e*'] }), 'drop'],
  [
    'Claude Code: no prefix, and no allow rule',
    () => claude({ deny: ['mcp__d', 'mcp__db__wr'], allow: ['mcp__db__read'] }),
    'read write drop',
  ],
  [
    'Codex: deny after allow',
    () => codex('enabled_tools = ["read", "write"]\ndisabled_tools = ["write", "r*"]'),
    'read',
  ],
  [
    'Gemini CLI: a name with arguments',
    () => gemini({ includeTools: ['read(x)', 'write'], excludeTools: ['write'] }),
    'read',
  ],
  ['Gemini CLI: an empty allow list', () => gemini({ includeTools: [] }), ''],
  ['Copilot CLI: a list', () => copilot({ tools: ['read'] }), 'read'],
  ['Copilot CLI: no list', () => copilot({}), 'read write drop'],
  ['OpenCode: a name after a glob', () => opencode({ tools: { 'db_*': false, db_read: true } }), 'read'],
  ['OpenCode: a glob after a name', () => opencode({ tools: { db_read: true, 'db_????': false } }), 'write'],
  [
    'OpenCode: permission over tools',
    () => opencode({ permission: { db_read: 'ask', db_drop: 'deny' }, tools: { db_read: false } }),
    'read write',
  ],
  [
    'OpenCode: one permission for all',
    () => opencode({ permission: 'ask', tools: { db_read: false } }),
    'read write drop',
  ],
  [
    'OpenCode: the default agent',
    () => opencode({ agent: { build: { tools: { db_drop: false } } } }),
    'read write',
  ],
  [
    "OpenCode: an agent's tools in a project, over its permission in the user's file",
    () =>
      opencode(
        { agent: { build: { permission: { db_read: 'ask' } } } },
        { 'project/opencode.json': { agent: { build: { tools: { db_read: false } } } } },
      ),
    'write drop',
  ],
  [
    'OpenCode: an agent under its old name',
    () => opencode({ mode: { build: { tools: { db_drop: false } } } }),
    'read write',
  ],
  [
    'OpenCode: a project over the user',
    () => opencode({ tools: { 'db_*': false } }, { 'project/opencode.json': { tools: { db_drop: true } } }),
    'drop',
  ],
  [
    'Zed: the default profile',
    () =>
      zed({ profiles: { write: { name: 'Write', context_servers: { db: { tools: { drop: false } } } } } }),
    'read write',
  ],
  [
    'Zed: a profile that opts in',
    () => zedProfile({ context_servers: { db: { tools: { read: true } } } }),
    'read',
  ],
  ['Zed: the built-in profile without servers', () => zed({ default_profile: 'ask' }), ''],
];

describe('a filter that the user wrote', () => {
  for (const [title, create, names] of FILTERS) {
    const sent = names
      .split(' ')
      .filter(Boolean)
      .map((tool) => `db/${tool}`);
    const off = ['db/read', 'db/write', 'db/drop'].find((tool) => !sent.includes(tool));

    it(`${title}: is read, and merged with`, async () => {
      const scene = create();
      assert.deepEqual(await scene.sent(), sent);
      await scene.apply({ drop: sent.slice(0, 1) });
      assert.deepEqual(await scene.sent(), sent.slice(1));
      await scene.apply({ restore: sent.slice(0, 1) });
      assert.deepEqual(await scene.sent(), sent);
    });

    if (!off) continue;
    it(`${title}: is a guard until it is confirmed, and then frees that tool alone`, async () => {
      const scene = create();
      const { guards, edits, before, after } = await scene.plan({ restore: [off] });
      assert.notEqual(guards.length, 0);
      assert.deepEqual([edits, after], [[], before]);
      await scene.apply({ restore: [off], confirm: guards });
      assert.deepEqual((await scene.sent()).sort(), [...sent, off].sort());
    });
  }
});

describe('a plan', () => {
  it("puts Claude Code's rules into the project's local settings", async () => {
    const scene = claude({});
    await scene.apply({ drop: ['db/write'] });
    assert.equal(
      scene.text(CLAUDE_SETTINGS),
      `${JSON.stringify({ permissions: { deny: ['mcp__db__write'] } }, null, 2)}\n`,
    );
  });

  it('deletes a file that it created, once the last of its rules goes', async () => {
    const scene = claude({});
    await scene.apply({ drop: ['db/write'] });
    await scene.apply({ drop: ['db/read'], restore: ['db/write'] });
    const { edits } = await scene.apply({ restore: ['db/read'] });
    assert.match(unifiedDiff(edits[0]!), /^\+\+\+ \/dev\/null$/m);
    assert.equal(existsSync(scene.path(CLAUDE_SETTINGS)), false);

    writeFileSync(scene.path(CLAUDE_SETTINGS), '{}');
    await scene.apply({ drop: ['db/write'] });
    await scene.apply({ restore: ['db/write'] });
    assert.equal(scene.text(CLAUDE_SETTINGS), '{}');
  });

  it('empties a file that it created and that has become a link', async () => {
    const scene = claude({});
    await scene.apply({ drop: ['db/write'] });
    renameSync(scene.path(CLAUDE_SETTINGS), scene.path('kept.json'));
    symlinkSync(scene.path('kept.json'), scene.path(CLAUDE_SETTINGS));
    await scene.apply({ restore: ['db/write'] });
    assert.deepEqual([scene.json(CLAUDE_SETTINGS), scene.json('kept.json')], [{}, {}]);
  });

  it("keeps Copilot CLI's list when its last tool goes, as no list means every tool", async () => {
    const scene = copilot({});
    await scene.apply({ drop: ['db/read'] });
    await scene.apply({ drop: ['db/write', 'db/drop'] });
    assert.deepEqual(await scene.sent(), []);
  });

  it('does not take a tool called (created) for a list that it made', async () => {
    const files = { [GEMINI]: { mcpServers: { db } } };
    const scene = sceneOf('gemini-cli', files, ['read', '(created)']);
    await scene.apply({ drop: ['db/read'] });
    writeFileSync(scene.path(GEMINI), scene.text(GEMINI).replace('"read"', '"read", "(created)"'));
    assert.equal((await scene.plan({ restore: ['db/(created)'] })).guards.length, 1);
  });

  it('keeps what is left of a lifted guard a guard', async () => {
    const scene = claude({ deny: ['mcp__db'] });
    await scene.apply({ restore: ['db/read'], confirm: (await scene.plan({ restore: ['db/read'] })).guards });
    const { guards } = await scene.plan({ restore: ['db/drop'] });
    assert.deepEqual(guards, [
      { file: scene.path('project/.claude/settings.json'), rule: 'permissions.deny: mcp__db__drop' },
    ]);
  });

  it('takes a rule for a guard when the user writes it again after a trim removed it', async () => {
    const scene = claude({});
    await scene.apply({ drop: ['db/write'] });
    const denied = scene.text(CLAUDE_SETTINGS);
    await scene.apply({ restore: ['db/write'] });
    writeFileSync(scene.path(CLAUDE_SETTINGS), denied);
    const { guards, edits } = await scene.plan({ restore: ['db/write'] });
    assert.deepEqual([guards.map(({ rule }) => rule), edits], [['permissions.deny: mcp__db__write'], []]);
  });

  it('never lifts a rule that covers other servers', async () => {
    const { edits, guards, manual, notes } = await claude({ deny: ['mcp__*'] }).plan({
      restore: ['db/read'],
    });
    assert.deepEqual([edits, guards, manual], [[], [], [{ server: 'db', tool: 'read' }]]);
    assert.match(notes.join(), /mcp__\* in .* covers more than db/);
  });

  it('counts a tool that the same rule switches off', async () => {
    const scene = sceneOf('claude-code', { 'home/.claude.json': { mcpServers: { db } } }, [
      'a.b',
      'a_b',
      'c',
    ]);
    const { after, notes } = await scene.apply({ drop: ['db/a.b'] });
    assert.equal(after, 100);
    assert.match(notes.join(), /switch db\/a_b too/);
  });

  it('gives an OpenCode tool back the permission that it had', async () => {
    const permission = { db_read: 'allow', db_write: 'ask' };
    const scene = opencode({ permission });
    await scene.apply({ drop: ['db/read', 'db/write'] });
    await scene.apply({ restore: ['db/read', 'db/write'] });
    assert.deepEqual(scene.json(OPENCODE).permission, permission);
  });

  it('names a Zed profile that it has to create', async () => {
    const scene = zed({});
    await scene.apply({ drop: ['db/read'] });
    assert.deepEqual(scene.json(ZED).agent.profiles, {
      write: { name: 'Write', context_servers: { db: { tools: { read: false } } } },
    });
  });

  it("adds to the list that counts among Codex's layers", async () => {
    const scene = sceneOf('codex', {
      'project/.codex/config.toml': '[mcp_servers.db]\ndisabled_tools = ["drop"]\n',
      'home/.codex/config.toml': '',
    });
    const user = `[mcp_servers.db]\ncommand = "x"\ndisabled_tools = ["read"]\n[projects.${JSON.stringify(scene.path('project'))}]\ntrust_level = "trusted"\n`;
    writeFileSync(scene.path('home/.codex/config.toml'), user);
    await scene.apply({ drop: ['db/write'] });
    assert.equal(
      scene.text('project/.codex/config.toml'),
      '[mcp_servers.db]\ndisabled_tools = ["drop", "write"]\n',
    );
    assert.deepEqual(await scene.sent(), ['db/read']);
  });

  it("filters a Gemini extension's server from the user's settings", async () => {
    const manifest = 'home/.gemini/extensions/data/gemini-extension.json';
    const scene = sceneOf('gemini-cli', {
      [manifest]: { name: 'data', mcpServers: { db: { ...db, excludeTools: ['drop'] } } },
    });
    await scene.apply({ drop: ['db/write'] });
    assert.deepEqual(scene.json(GEMINI), { mcpServers: { db: { excludeTools: ['write'] } } });
    assert.deepEqual(await scene.sent(), ['db/read']);
    const { manual } = await scene.apply({ restore: ['db/write', 'db/drop'] });
    assert.deepEqual([existsSync(scene.path(GEMINI)), manual], [false, [{ server: 'db', tool: 'drop' }]]);
  });

  it("leaves an administrator's file alone", async () => {
    const scene = sceneOf('codex', {
      'home/system/etc/codex/config.toml': '[mcp_servers.db]\ncommand = "x"\n',
    });
    const { edits, after, notes } = await scene.plan({ drop: ['db/read'] });
    assert.deepEqual([edits, after], [[], 300]);
    assert.match(notes.join(), /managed by an administrator/);
  });

  it('keeps a list of its own that has gained a comment', async () => {
    const scene = gemini({});
    await scene.apply({ drop: ['db/read'] });
    writeFileSync(scene.path(GEMINI), scene.text(GEMINI).replace('"read"', '"read" // too big'));
    await scene.apply({ restore: ['db/read'] });
    assert.match(scene.text(GEMINI), /"excludeTools": \[\s+\/\/ too big\s+\]/);
  });

  it('masks the keys that stand next to the edit', async () => {
    const [edit] = (await gemini({ env: { DB: 'correct horse battery' } }).plan({ drop: ['db/read'] })).edits;
    assert.match(unifiedDiff(edit!), /"DB": "\*\*\*"[^]*\+ +"read"/);
    assert.match(edit!.after, /correct horse battery/);
  });

  it('is refused when the filter has changed since it was weighed', async () => {
    const scene = gemini({ excludeTools: [] });
    const weighed = await scene.weigh();
    writeFileSync(scene.path(GEMINI), scene.text(GEMINI).replace('[]', '["write"]'));
    await assert.rejects(scene.plan({ drop: ['db/read'] }, weighed), /has changed since it was read/);
  });

  const broken = {
    'does not parse': ['{\n"a": }', /settings\.local\.json cannot be edited: line 2/],
    'has no list where the rules go': [
      '{"permissions": {"deny": "Bash"}}',
      /permissions\.deny in .* is not a list/,
    ],
    'holds no object': ['[1]', /settings\.local\.json .*not an object/],
  } as const;
  for (const [title, [text, message]] of Object.entries(broken)) {
    it(`is refused when the file ${title}`, () =>
      assert.rejects(claude({}, { [CLAUDE_SETTINGS]: text }).plan({ drop: ['db/read'] }), {
        name: 'InputError',
        message,
      }));
  }

  it('fills a file that is empty', async () => {
    assert.equal((await claude({}, { [CLAUDE_SETTINGS]: '' }).apply({ drop: ['db/read'] })).after, 200);
  });

  it('is a list for a client without a filter', async () => {
    const scene = sceneOf('cursor', { 'home/.cursor/mcp.json': { mcpServers: { db } } });
    const { edits, manual, after, notes } = await scene.plan({ drop: ['db/read'] });
    assert.deepEqual([edits, manual, after], [[], [{ server: 'db', tool: 'read' }], 200]);
    assert.match(notes.join(), /Cursor keeps no tool filter in a file/);
  });
});
