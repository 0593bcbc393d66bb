import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { CLIENT_FILES, FILTER_FILES } from './client-files';
import { sceneOf } from './scene';

const launch = { command: 'x', args: [] };

function sceneWith(client: string, rules: unknown, tools?: string[], servers = ['db']) {
  const [file, textOf] = CLIENT_FILES[client]!;
  const filter = rules === null ? {} : { [FILTER_FILES[client]![0]]: rules };
  return sceneOf(client, { [file]: textOf(servers.map((name) => [name, launch])), ...filter }, tools);
}

describe("Cline's filter", () => {
  const [SETTINGS] = FILTER_FILES.cline!;

  it('reads exact names, and no pattern', async () => {
    const scene = sceneWith('cline', { disabledTools: [' db__write ', 'db__*', 'read', 'other__drop'] });
    assert.deepEqual(await scene.sent(), ['db/read', 'db/drop']);
  });

  it('hashes a name that is odd or over 64 characters long', async () => {
    const tools = ['write.. all', 'x'.repeat(60), 'x'.repeat(61)];
    const scene = sceneWith('cline', null, [...tools, 'read']);
    await scene.apply({ drop: tools.map((tool) => `db/${tool}`) });
    assert.deepEqual(scene.json(SETTINGS).disabledTools, [
      'db__write_all_7c910ab6',
      `db__${'x'.repeat(60)}`,
      `db__${'x'.repeat(51)}_f136b389`,
    ]);
  });

  it("asks before it lifts the user's own rule", async () => {
    const scene = sceneWith('cline', { disabledTools: ['db__drop ', 'editor'] });
    const { guards, edits } = await scene.plan({ restore: ['db/drop'] });
    assert.deepEqual([guards.map(({ rule }) => rule), edits], [['disabledTools: db__drop '], []]);
    await scene.apply({ restore: ['db/drop'], confirm: guards });
    assert.deepEqual(scene.json(SETTINGS).disabledTools, ['editor']);
  });

  it('follows CLINE_GLOBAL_SETTINGS_PATH', async () => {
    const scene = sceneWith('cline', { disabledTools: ['db__read'] });
    Object.assign(scene.context.machine.env, { CLINE_GLOBAL_SETTINGS_PATH: scene.path('moved.json') });
    assert.equal((await scene.apply({ drop: ['db/drop'] })).after, 200);
    assert.deepEqual(scene.json('moved.json'), { disabledTools: ['db__drop'] });
  });
});

describe("Continue's filter", () => {
  const [PERMISSIONS] = FILTER_FILES.continue!;

  const files = {
    'allow: [write]\nask: [write]\nexclude: [write, db_read]': 'read drop',
    'exclude: ["r??d", "*p"]': 'write',
    'exclude: ["read(*)", "write(a*)", " drop ()"]': 'write',
    'exclude: [read]\ndeny: []': 'read write drop',
    'exclude: [read]\nallow: write': 'read write drop',
  };
  for (const [text, sent] of Object.entries(files)) {
    it(`sends ${sent} under ${JSON.stringify(text)}`, async () =>
      assert.equal((await sceneWith('continue', text).sent()).join(' ').replaceAll('db/', ''), sent));
  }

  it('creates its file, says who obeys it, and deletes it again', async () => {
    const scene = sceneWith('continue', null);
    const { notes } = await scene.apply({ drop: ['db/write', 'db/drop'] });
    assert.equal(scene.text(PERMISSIONS), 'exclude:\n  - write\n  - drop\n');
    assert.match(notes.join(), /Only Continue's CLI obeys/);
    await scene.apply({ restore: ['db/write', 'db/drop'] });
    assert.equal(existsSync(scene.path(PERMISSIONS)), false);
  });

  it('counts the tool of the same name in another server, and says so', async () => {
    const { after, notes } = await sceneWith('continue', null, undefined, ['db', 'notes']).apply({
      drop: ['db/read'],
    });
    assert.equal(after, 400);
    assert.match(notes.join(), /notes\/read too/);
  });

  it('writes no rule that would reach a built-in tool, or be read as a pattern', async () => {
    const tools = ['Read', 'a*', 'a(', ' a'];
    const scene = sceneWith('continue', null, [...tools, 'kept']);
    const { edits, manual } = await scene.plan({ drop: tools.map((tool) => `db/${tool}`) });
    assert.deepEqual([edits, manual.map(({ tool }) => tool)], [[], tools]);
  });

  it('leaves a pattern alone, and a file that Continue ignores', async () => {
    const wide = await sceneWith('continue', 'exclude: [r*]').plan({ restore: ['db/read'] });
    assert.match(wide.notes.join(), /The rule r\* .* is left as it is/);
    const ignored = await sceneWith('continue', 'deny: []').plan({ drop: ['db/read'] });
    assert.match(ignored.notes.join(), /Continue ignores/);
    assert.deepEqual([wide.edits, ignored.edits], [[], []]);
  });

  it('does not reach a server that only the editor extensions load', async () => {
    const scene = sceneOf('continue', {
      'project/.continue/mcpServers/db.json': launch,
      [PERMISSIONS]: 'exclude: [read]',
    });
    const { before, edits, notes } = await scene.plan({ drop: ['db/write'] });
    assert.deepEqual([before, edits], [300, []]);
    assert.match(notes.join(), /does not load/);
  });
});
