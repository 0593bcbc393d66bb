import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { clientById } from '../../../src/core/clients/registry';
import { discover } from '../../../src/core/config/discover';
import { mcpServers, run, World } from './world';

const agent = (settings: string) => `---\nname: scout\ndescription: Looks around.\n${settings}\n---\nLook.\n`;
const AGENTS: Record<string, [project: string, user: string, settings: string]> = {
  'claude-code': [
    '.claude/agents/team',
    '.claude/agents',
    'mcpServers:\n  - s:\n      command: run\n  - github',
  ],
  'copilot-cli': ['.github/agents/team', '.copilot/agents', 'mcp-servers:\n  s:\n    command: run'],
  'gemini-cli': ['.gemini/agents', '.gemini/agents', 'mcp_servers:\n  s:\n    command: run'],
  kiro: ['.kiro/agents', '.kiro/agents', 'mcpServers:\n  s:\n    command: run'],
};

describe("custom agents' servers", () => {
  it('are not looked for in an agent that only speaks of them', async () => {
    const text = '---\nname: scout\ndescription: Expert on mcp-servers: builds them\n---\n';
    assert.equal((await new World({ 'project/.claude/agents/a.md': text }).discover()).said, '');
  });

  for (const [client, [project, user, settings]] of Object.entries(AGENTS)) {
    const files = [`project/${project}/a.md`, `home/${user}/a.md`];
    const world = () => new World(Object.fromEntries(files.map((file) => [file, agent(settings)])));

    it(`${client}: are listed and watched, but not counted`, async () => {
      const own = world();
      const found = await own.discover();
      assert.deepEqual([found.rows, found.said], [['s user disabled', 's workspace disabled'], '']);
      assert.deepEqual([found.entry().client, found.entry().place.line], [client, 5]);
      assert.match(found.cause(), /only for the agent "scout", so it is not counted/);
      assert.ok(found.watch.folders.includes(own.path(`project/${project}`)));
    });

    it(`${client}: count when their file is named, with the trust of its place`, async () => {
      const own = world();
      const ofProject = await own.named(files.slice(0, 1), undefined, { folders: ['elsewhere'] });
      const ofUser = await own.named(files.slice(1));
      for (const found of [ofProject, ofUser]) {
        assert.deepEqual([found.rows, found.entry().client, found.said], [['s named enabled'], client, '']);
        assert.equal(found.stdio().cwd, own.path('project'));
      }
      assert.deepEqual([ofProject.entry().trust.userLevel, ofUser.entry().trust.userLevel], [false, true]);
    });

    it(`${client}: are recognised in a file that lies anywhere`, async () => {
      const found = await new World({ 'a.md': agent(settings).replaceAll('\n', '\r\n') }).named(['a.md']);
      assert.deepEqual([found.rows, found.entry().client], [['s named enabled'], client]);
    });
  }

  it('shadow no server of the same name', async () => {
    const found = await new World({
      'home/.kiro/settings/mcp.json': mcpServers({ s: run('main') }),
      'project/.kiro/agents/a.json': `// An agent\n${JSON.stringify(mcpServers({ s: run('other') }))}`,
    }).discover('kiro');
    assert.deepEqual(found.rows, ['s user enabled', 's workspace disabled']);
  });

  it('are left out of what a team checks', async () => {
    const world = new World({ 'project/.kiro/agents/a.json': mcpServers({ s: run() }) });
    const { setups } = await discover({ ...world.context(), sharedOnly: true }, [clientById('kiro')!]);
    assert.deepEqual(setups[0].entries, []);
  });

  it('are the only reason to fault an agent, and never make the total partial', async () => {
    const { said } = await new World({
      'project/.claude/agents/README.md': '# Agents\n\nmcpServers: is a setting.',
      'project/.claude/agents/loose.md': `${agent('when: Use it: always')}Add "mcpServers": {} to a file.`,
      'project/.claude/agents/broken.md': agent('mcpServers: [s'),
      'project/.claude/agents/map.md': agent('mcpServers:\n  s:\n    command: run'),
      'project/.gemini/agents/key.md': agent('mcpServers:\n  s:\n    command: run'),
    }).discover();
    const [broken, map, key, ...others] = said.split('\n');
    assert.match(broken, /^warning project\/.claude\/agents\/broken.md:\d .*YAML front matter/);
    assert.match(map, /^warning .*map.md:4 Claude Code reads "mcpServers" only as a list/);
    assert.match(key, /^warning .*key.md:4 Gemini CLI ignores "mcpServers".*"mcp_servers"/);
    assert.deepEqual(others, []);
  });

  it("follow Gemini CLI's own spelling of fields", async () => {
    const settings = 'mcp_servers:\n  s:\n    http_url: http://127.0.0.1:9/mcp\n    exclude_tools: [b]';
    const found = await new World({ 'a.md': agent(settings) }).named(['a.md']);
    const allows = clientById('gemini-cli')!.filter!.allows(found.entry(), found.setups[0]);
    assert.deepEqual([found.remote().url, ['a', 'b'].filter(allows)], ['http://127.0.0.1:9/mcp', ['a']]);
  });

  it('are not looked for in a Markdown file without front matter', async () => {
    const world = new World({ 'a.md': '# Notes\n', 'b.md': mcpServers({ s: run() }) });
    await assert.rejects(world.named(['a.md']), /a\.md:1: .*between two lines of ---/);
    assert.deepEqual((await world.named(['b.md'])).rows, ['s named enabled']);
  });

  it('are found once through a link that leads back, and in a limited number of folders', async () => {
    const world = new World({ 'project/.claude/agents/a.md': agent(AGENTS['claude-code'][2]) });
    const folder = world.path('project/.claude/agents');
    symlinkSync(folder, `${folder}/loop`, 'junction');
    const found = await world.discover('claude-code');
    assert.deepEqual([found.rows, found.said], [['s workspace disabled'], '']);
    for (let index = 0; index <= 200; index++) mkdirSync(`${folder}/${index}`);
    assert.match(
      (await world.discover('claude-code')).said,
      /^warning \S+ Only the first 200 folders[^\n]*$/,
    );
  });
});

describe("a dev container's servers", () => {
  const server = run('run', {
    args: ['${containerWorkspaceFolder}', '${localEnv:UNSET:x}', '${localEnv:SET}'],
  });
  const container = { image: 'i', customizations: { vscode: { mcp: { servers: { s: server } } } } };

  for (const name of [
    '.devcontainer.json',
    '.devcontainer/devcontainer.json',
    '.devcontainer/a/devcontainer.json',
  ]) {
    const file = `project/${name}`;
    it(`in ${name} are listed, and count only when the file is named`, async () => {
      const world = new World({ [file]: container }, { env: { SET: 'y' } });
      const found = await world.discover();
      assert.deepEqual([found.rows, found.said], [['s workspace disabled'], '']);
      assert.match(found.cause(), /only in the dev container/);
      assert.ok(found.watched.includes(file));

      const named = await world.named([file], undefined, { folders: ['elsewhere'] });
      const { client, trust, cautions } = named.entry();
      assert.deepEqual([named.rows, client, trust.userLevel], [['s named enabled'], 'vscode', false]);
      assert.deepEqual([named.stdio().args, named.said], [[world.path('project'), 'x', 'y'], '']);
      assert.match(cautions.join(), /meant for the dev container/);
    });
  }

  it("give way to their copies inside the container, and to none of the desktop's", async () => {
    const rowsWith = async (file: string) =>
      (
        await new World({
          'project/.devcontainer.json': container,
          [file]: { servers: { s: run() } },
        }).discover()
      ).rows;
    assert.deepEqual(await rowsWith('home/.vscode-server/data/User/mcp.json'), ['s user enabled']);
    assert.deepEqual(await rowsWith('home/.config/Code/User/mcp.json'), [
      's user enabled',
      's workspace disabled',
    ]);
  });

  it('are the only reason to fault its file', async () => {
    assert.equal((await new World({ 'project/.devcontainer.json': '{ "image": ' }).discover()).said, '');
  });
});

describe("the servers of Kiro's powers", () => {
  it('are listed, and count only when the file is named', async () => {
    const file = 'home/.kiro/settings/mcp.json';
    const world = new World({ [file]: { ...mcpServers({ s: run() }), powers: mcpServers({ p: run('p') }) } });
    const found = await world.discover();
    assert.deepEqual(found.rows, ['p user disabled', 's user enabled']);
    assert.match(found.cause('p'), /only while its power is active/);
    assert.deepEqual((await world.named([file])).rows, ['p named enabled', 's named enabled']);
  });
});
