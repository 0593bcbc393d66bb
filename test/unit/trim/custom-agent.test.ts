import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { toolsOf } from '../../../src/model/trim';
import { sceneOf } from './scene';

const AGENT = 'project/.github/agents/trimmed.agent.md';

const sceneWith = (agent?: string, tools = ['query', 'write.all']) =>
  sceneOf(
    'vscode',
    {
      'project/.vscode/mcp.json': { servers: { 'My DB': { command: 'x' } } },
      ...(agent === undefined ? {} : { [AGENT]: agent }),
    },
    tools,
  );
const fileOf = (header: string) =>
  `---\n${header}\nmodel: x # mine\n---\nBe brief.\n---\n`.replaceAll('\n', '\r\n');

describe("VS Code's custom agent", () => {
  it('lists the built-in sets and the kept tools, as VS Code spells them', async () => {
    const scene = sceneWith();
    const { before, after } = await scene.apply({ drop: ['My DB/query'] });
    const builtIn = ['vscode', 'execute', 'read', 'edit', 'search', 'web', 'agent', 'todo'];
    assert.deepEqual(parse(scene.text(AGENT).split('---')[1]!).tools, [...builtIn, 'my-db/write_all']);
    assert.deepEqual([before, after], [200, 100]);
    assert.deepEqual(await scene.sent(), ['My DB/write.all']);
  });

  it('does not promise to cut a tool that shares the name of a built-in set', async () => {
    const { after, manual } = await sceneWith(undefined, ['search', 'query']).plan({
      drop: ['My DB/search', 'My DB/query'],
    });
    assert.deepEqual([after, manual], [100, [{ server: 'My DB', tool: 'search' }]]);
  });

  it('keeps its earlier cuts when one more is made', async () => {
    const scene = sceneWith(undefined, ['a', 'b', 'c']);
    await scene.apply({ drop: ['My DB/a'] });
    const { before, after, servers } = await scene.apply({ drop: ['My DB/b'] });
    assert.deepEqual([before, after, toolsOf(servers, 'cut')], [200, 100, [{ server: 'My DB', tool: 'b' }]]);
  });

  it('never names a tool whose name has lost a key', async () => {
    const scene = sceneWith(undefined, ['get_***', 'query']);
    const { manual, edits } = await scene.plan({ drop: ['My DB/query'] });
    assert.deepEqual([manual, edits], [[{ server: 'My DB', tool: 'query' }], []]);
    await scene.apply({ drop: ['My DB/get_***'] });
    assert.doesNotMatch(scene.text(AGENT), /get_/);
  });

  it('lists a server that is kept whole by one name, also once its tools are restored', async () => {
    const servers = { db: { command: 'x' }, notes: { command: 'y' } };
    const scene = sceneOf('vscode', { 'project/.vscode/mcp.json': { servers } }, ['a', 'b']);
    const listed = () => parse(scene.text(AGENT).split('---')[1]!).tools.filter((name) => name.includes('/'));
    await scene.apply({ drop: ['db/a'] });
    assert.deepEqual(listed(), ['db/b', 'notes/*']);
    await scene.apply({ restore: ['db/a'] });
    assert.deepEqual(listed(), ['notes/*', 'db/*']);
  });

  for (const listed of ['github/one', 'io.github.github/github-mcp-server/one']) {
    it(`knows a tool of GitHub's server as ${listed}`, async () => {
      const servers = { 'io.github.github/github-mcp-server': { command: 'x' } };
      const files = { 'project/.vscode/mcp.json': { servers }, [AGENT]: fileOf(`tools: ['${listed}']`) };
      const scene = sceneOf('vscode', files, ['one', 'two']);
      const { before, after } = await scene.apply({
        drop: [{ server: Object.keys(servers)[0], tool: 'one' }],
      });
      assert.deepEqual([before, after], [100, 0]);
    });
  }

  it('is deleted by an undo, unless the user has written in it', async () => {
    const scene = sceneWith();
    await scene.apply({ drop: ['My DB/query'] });
    const written = scene.text(AGENT);
    assert.equal((await scene.apply('undo')).after, 200);
    assert.equal(existsSync(scene.path(AGENT)), false);

    writeFileSync(scene.path(AGENT), `${written}Be brief.\n`);
    assert.equal((await scene.apply('undo')).after, 200);
    assert.match(scene.text(AGENT), /'my-db\/\*'\n---\nBe brief/);
  });

  it('fills an empty file', async () =>
    assert.equal((await sceneWith('').apply({ drop: ['My DB/query'] })).after, 100));

  it('is not written when nothing is cut', async () =>
    assert.deepEqual((await sceneWith().plan({})).edits, []));

  const headers = {
    'a list on one line': [
      "tools: ['edit', 'my-db/query', 'my-db/write_all', other/x]",
      "tools: ['edit', 'my-db/query', other/x]",
    ],
    'a block list': [
      'tools:\n- edit # always\n- my-db/write_all\n- my-db/query',
      'tools:\n- edit # always\n- my-db/query',
    ],
    'a whole server': ['tools:\n  - edit\n  - my-db/*', "tools:\n  - edit\n  - 'my-db/query'"],
    'one string': ['tools: edit, my-db/*', "tools: ['edit', 'my-db/query']"],
    'a tool to put back': ['tools: [my-db/write_all]', "tools: ['my-db/query']"],
  } as const;
  for (const [title, [before, after]] of Object.entries(headers)) {
    it(`changes only its own names in ${title}`, async () => {
      const scene = sceneWith(fileOf(before));
      assert.equal((await scene.apply({ drop: ['My DB/write.all'], restore: ['My DB/query'] })).after, 100);
      assert.equal(scene.text(AGENT), fileOf(after));
    });
  }

  it('is left with an empty list, not with every tool, once its last one goes', async () => {
    const scene = sceneWith(fileOf('tools:\n  - my-db/query\n  - my-db/write_all'));
    assert.equal((await scene.apply({ drop: ['My DB/query', 'My DB/write.all'] })).after, 0);
    assert.deepEqual(parse(scene.text(AGENT).split('---')[1]!), { tools: [], model: 'x' });
  });

  it('switches nothing off, and is not overwritten, when its header is broken', async () => {
    const scene = sceneWith(fileOf('tools: [a'));
    assert.deepEqual(await scene.sent(), ['My DB/query', 'My DB/write.all']);
    await assert.rejects(scene.plan({ drop: ['My DB/query'] }), {
      name: 'InputError',
      message: /not valid YAML/,
    });
  });
});
