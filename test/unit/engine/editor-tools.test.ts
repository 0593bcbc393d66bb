import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { writeFiles } from '../../support/scratch';
import { scratchSetup, tool } from './scratch-setup';

/** Tools as the editor lists them. Older editors give no reference. */
function listed(label: string, names: string[], reference?: string) {
  return names.map((name) => ({
    ...tool(name),
    name: `mcp_${label}_${name}`.slice(0, 64),
    tags: ['mcp'],
    reference: reference ? `${reference}/${name}` : null,
  }));
}

/** `configs` gives each entry's tools, or null for one that is not probed. Rows are `id: origin tools`. */
async function rowsOf(configs: Record<string, string[] | null>, editorTools) {
  const setup = scratchSetup();
  const servers = Object.entries(configs).map(([name, tools], index) => {
    const entry = setup.entry(`list${index}`);
    const list = { serverInfo: { name: 'Announced Name' }, tools: (tools ?? []).map((name) => tool(name)) };
    writeFileSync(entry.args[1], JSON.stringify(list));
    return [name, entry];
  });
  writeFiles(setup.project, { '.vscode/mcp.json': { servers: Object.fromEntries(servers) } });
  const engine = await setup.open({
    context: setup.editorContext,
    editorTools,
    settings: { client: 'vscode' },
  });
  const probed = Object.keys(configs).filter((name) => configs[name]);
  await engine.weigh(probed);
  return (await engine.report()).servers
    .map(({ id, origin, cost }) =>
      `${id}: ${origin ?? 'unknown'} ${cost?.tools.map(({ name }) => name) ?? ''}`.trim(),
    )
    .sort();
}

const LONG = 'a_tool_with_a_name_that_is_longer_than_the_editor_allows_it_to_be';

describe("the editor's list of tools", () => {
  it('leaves out tools that are no server’s', async () => {
    assert.deepEqual(await rowsOf({}, [{ ...listed('a', ['b'])[0], tags: [] }]), []);
  });

  describe('with references', () => {
    it('stands in for an entry, whatever its server announces', async () => {
      const tools = [
        ...listed('other_name', ['find', LONG], 'my-notes'),
        ...listed('maps', ['route'], 'io.example/maps'),
      ];
      assert.deepEqual(await rowsOf({ 'My Notes': null, 'io.example/maps': null }, tools), [
        `My Notes: editor find,${LONG}`,
        'io.example/maps: editor route',
      ]);
    });

    it('adds nothing to a probed server, and keeps its namesake apart', async () => {
      const tools = [...listed('provided', ['drop'], 'db'), ...listed('announced_nam', ['query'], 'db')];
      assert.deepEqual(await rowsOf({ db: ['query'] }, tools), ['db: probe query', 'db@vscode: editor drop']);
    });
  });

  describe('without references', () => {
    it('tells apart entries whose names start alike', async () => {
      const tools = ['db', 'db_prod', 'db_dev'].flatMap((label) => listed(label, ['run_query']));
      assert.deepEqual(await rowsOf({ db: null, 'DB Prod': ['run_query'], db_dev: null }, tools), [
        'DB Prod: probe run_query',
        'db: editor run_query',
        'db_dev: editor run_query',
      ]);
    });

    it('knows dotted names, and names that the editor cuts and numbers', async () => {
      const tools = [...listed('io_example_co', ['find']), ...listed('io_example_co2', ['route'])];
      assert.deepEqual(await rowsOf({ 'io.example.com/a': null, 'io.example.com/b': null }, tools), [
        'io.example.com/a: editor find',
        'io.example.com/b: editor route',
      ]);
    });

    it('counts once each of two servers that announce one name', async () => {
      const tools = [...listed('announced_nam', ['read', LONG]), ...listed('announced_na2', ['read', LONG])];
      assert.deepEqual(await rowsOf({ a: ['read', LONG], b: ['read', LONG] }, tools), [
        `a: probe read,${LONG}`,
        `b: probe read,${LONG}`,
      ]);
    });

    it('never gives a probed server’s tools to its twin', async () => {
      const configs = { 'company-tools-a': null, 'company-tools-b': ['find'] };
      assert.deepEqual(await rowsOf(configs, listed('company-tools2', ['find'])), [
        'company-tools-a: unknown',
        'company-tools-b: probe find',
      ]);
    });

    it('keeps an extension’s server apart from an entry that its name starts with', async () => {
      const tools = [...listed('cloud', ['deploy']), ...listed('cloud_mcp_ser', ['list', 'show'])];
      assert.deepEqual(await rowsOf({ cloud: ['deploy'] }, tools), [
        'cloud: probe deploy',
        'cloud_mcp_ser: editor list,show',
      ]);
    });

    it('knows names without a Latin letter', async () => {
      const tools = [...listed('_', ['find']), ...listed('_2', ['route'])];
      assert.deepEqual(await rowsOf({ 地図: ['route'], 辞書: null }, tools), [
        '地図: probe route',
        '辞書: editor find',
      ]);
    });
  });
});
