import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { serverFixture, StartLog } from '../../support/misbehaving-servers';
import { runCli } from '../../support/run-cli';
import { scratchFolder, writeFiles } from '../../support/scratch';

const KEY = { NOTES_API_KEY: 'placeholder-key-0123456789' };
const toolsOf = (verb: string, count: number) =>
  Array.from({ length: count }, (_, index) => ({
    name: `${verb}_${index}`,
    description: 'word '.repeat(100),
    inputSchema: { type: 'object' },
  }));
const listing = (name: string, env = {}) => ({
  command: 'node',
  args: [serverFixture('listing.mjs'), `lists/${name}.json`],
  env,
});

/** A project with a plain server, and one that takes a key. */
function projectOf(files: Record<string, unknown> = {}) {
  const log = new StartLog();
  const servers = {
    plain: listing('plain'),
    keyed: listing('keyed', { NOTES_API_KEY: '${NOTES_API_KEY}', START_LOG: log.file }),
  };
  const cwd = scratchFolder({
    '.git/HEAD': '',
    '.mcp.json': JSON.stringify({ mcpServers: servers }, null, 2),
    ...Object.fromEntries(
      ['plain', 'keyed', 'extra'].map((name) => [`lists/${name}.json`, { tools: toolsOf(name, 4) }]),
    ),
    ...files,
  });
  const home = scratchFolder();
  const run = (args: string, env = {}) => runCli(args.split(' '), { cwd, home, env });
  return {
    ...{ cwd, home, log, servers, run },
    init: () => run('init --yes', KEY),
    read: (file: string) => JSON.parse(readFileSync(join(cwd, file), 'utf8')),
    setServers: (mcpServers: object) =>
      writeFiles(cwd, { '.mcp.json': JSON.stringify({ mcpServers }, null, 2) }),
    async json(args: string, env = {}) {
      const { stdout, ...rest } = await run(`${args} --json`, env);
      return { ...JSON.parse(stdout), ...rest };
    },
  };
}

describe('a project’s mcp-tare.json', () => {
  it('is written with snapshots and a little room, and never over an earlier one', async () => {
    const project = projectOf();
    const { code, stdout } = await project.init();
    assert.equal(code, 0);
    assert.match(stdout, /counted from their snapshots: keyed/);
    const { budget, client, figure, fromSnapshot, model } = project.read('mcp-tare.json');
    assert.deepEqual([client, figure, fromSnapshot], ['claude-code', 'loaded', ['keyed']]);
    assert.deepEqual(readdirSync(join(project.cwd, 'mcp-snapshots')), ['keyed.json', 'plain.json']);
    assert.doesNotMatch(JSON.stringify(project.read('mcp-snapshots/keyed.json')), /placeholder/);

    const report = await project.json('check --yes');
    assert.deepEqual([report.code, report.model], [0, { id: model, source: 'project', estimated: true }]);
    assert.ok(budget > report.total.tokens && budget < report.total.tokens * 1.25);
    assert.match((await project.init()).stderr, /is there already/);
  });

  it('gives the same answer with personal settings and in a clean checkout without the key', async () => {
    const project = projectOf();
    await project.init();
    const clean = scratchFolder();
    cpSync(project.cwd, clean, { recursive: true });
    const starts = project.log.pids().length;
    writeFiles(project.cwd, { '.claude/settings.local.json': { permissions: { deny: ['mcp__plain'] } } });
    writeFiles(project.home, {
      '.claude.json': { mcpServers: { extra: listing('extra') } },
      '.claude/settings.json': { model: 'haiku', permissions: { deny: ['mcp__keyed'] } },
    });
    const laptop = await project.json('check --yes --figure up-front', {
      ...KEY,
      ENABLE_TOOL_SEARCH: 'false',
    });
    const runner = await runCli('check --yes --figure up-front --json'.split(' '), {
      cwd: join(clean, 'lists'),
    });
    const { total, budget, problems } = JSON.parse(runner.stdout);
    assert.deepEqual([laptop.code, laptop.total, laptop.budget], [runner.code, total, budget]);
    assert.deepEqual([runner.code, total.tools, problems, project.log.pids().length], [0, 8, [], starts]);
    assert.match((await project.run('check --yes')).stdout, /committed snapshot: keyed/);
  });

  it('sees no change in servers that a client numbers by their order', async () => {
    const named = (name: string) => [
      `lists/${name}.json`,
      { serverInfo: { name: 'x', version: '1' }, tools: toolsOf(name, 2) },
    ];
    const project = projectOf(Object.fromEntries(['plain', 'keyed'].map(named)));
    await project.run('init --yes --client vscode', KEY);
    const { diff } = await project.json('check --yes');
    assert.deepEqual(
      diff.servers.map(({ change }) => change),
      ['unchanged', 'unchanged'],
    );
  });

  it('fails the author’s recipe on a snapshot that is stale, also at equal size', async () => {
    const project = projectOf({ 'mcp-tare.json': { config: ['dev/servers.json'], budget: '5k' } });
    writeFiles(project.cwd, { 'dev/servers.json': { mcpServers: { mine: listing('plain') } } });
    const snapshot = async () => {
      assert.equal((await project.run('check --yes --update')).code, 0);
      return readFileSync(join(project.cwd, 'mcp-snapshots/mine.json'), 'utf8');
    };
    const committed = await snapshot();
    assert.equal(await snapshot(), committed);
    writeFiles(project.cwd, { 'lists/plain.json': { tools: toolsOf('other', 4) } });
    assert.notEqual(await snapshot(), committed);
  });

  it('grants no consent', async () => {
    const project = projectOf({ 'mcp-tare.json': { config: ['.mcp.json'] } });
    const { code, servers } = await project.json('check', KEY);
    assert.deepEqual([code, servers.map(({ status }) => status)], [3, ['needs_approval', 'needs_approval']]);
    assert.deepEqual(project.log.pids(), []);
  });

  it('fails on a new server, on its line, until an update accepts it and the budget has room', async () => {
    const project = projectOf();
    await project.init();
    project.setServers({ ...project.servers, extra: listing('extra') });
    const { code, stderr } = await project.run('check --yes', { GITHUB_ACTIONS: 'true' });
    assert.equal(code, 1);
    assert.match(stderr, /^::error file=\.mcp\.json,line=22,title=MCP Tare::extra is new, and adds/m);
    assert.match(
      stderr,
      /^::error file=mcp-tare\.json,line=6,title=MCP Tare::The total is .* over the budget/m,
    );

    assert.equal((await project.run('check --yes --update')).code, 1);
    assert.equal((await project.run('check --yes --budget 5k')).code, 0);
    project.setServers(project.servers);
    assert.match((await project.run('check --yes --update')).stderr, /each server that is gone: extra/);
    assert.ok(!existsSync(join(project.cwd, 'mcp-snapshots/extra.json')));
  });

  it('exits 3 when the entry of a server from a snapshot changes, until it is weighed with its key', async () => {
    const project = projectOf();
    await project.init();
    const { keyed, plain } = project.servers;
    project.setServers({ keyed: { timeout: 5, ...keyed }, plain });
    assert.equal((await project.run('check --yes')).code, 0);
    await project.run('--yes --dump mcp-snapshots', KEY);
    project.setServers({ plain, keyed: { ...keyed, args: [...keyed.args, '--all'] } });
    const { code, servers } = await project.json('check --yes');
    assert.deepEqual([code, servers.at(-1).problem.code], [3, 'snapshot_outdated']);
    assert.equal((await project.run('check --yes --update')).code, 3);
    assert.equal((await project.run('check --yes --update', KEY)).code, 0);
    assert.equal((await project.run('check --yes')).code, 0);
  });

  it('counts a new server that comes in a new file, or says that its list of files leaves that out', async () => {
    const project = projectOf({ '.vscode/mcp.json': { servers: { first: listing('plain') } } });
    project.setServers({});
    await project.run('init --yes --client vscode');
    project.setServers({ extra: listing('extra') });
    assert.equal((await project.run('check --yes')).code, 1);
    writeFiles(project.cwd, {
      'mcp-tare.json': { ...project.read('mcp-tare.json'), config: ['.vscode/mcp.json'] },
    });
    const { code, problems } = await project.json('check --yes');
    assert.deepEqual([code, problems.length], [0, 1]);
    assert.match(problems[0].message, /is not counted/);
  });

  it('loses no snapshot to an update that lacks a key, or is for other servers', async () => {
    const project = projectOf({ 'other.json': { mcpServers: { extra: listing('extra') } } });
    const keyed = listing('keyed', { NOTES_API_KEY: '${NOTES_API_KEY:-}' });
    project.setServers({ ...project.servers, keyed });
    await project.init();
    const saved = project.read('mcp-snapshots/keyed.json');
    writeFiles(project.cwd, { 'lists/keyed.json': { tools: [] } });
    assert.match((await project.run('check --yes --update')).stderr, /No new snapshot was taken of keyed/);
    await project.run('check --update -c other.json');
    assert.ok(existsSync(join(project.cwd, 'mcp-snapshots/plain.json')));
    assert.equal((await project.run('check --yes --update --client cursor')).code, 2);
    project.setServers({ plain: project.servers.plain, renamed: keyed });
    const { code, stderr } = await project.run('check --yes --update');
    assert.equal(code, 3);
    assert.match(stderr, /"fromSnapshot" in mcp-tare.json lists keyed/);
    assert.deepEqual(project.read('mcp-snapshots/keyed.json'), saved);
  });

  it('passes in a checkout that lacks a server’s env file', async () => {
    const servers = { local: { ...listing('plain'), envFile: '${workspaceFolder}/.env' } };
    const project = projectOf({ '.vscode/mcp.json': { servers }, '.env': 'REGION=eu' });
    project.setServers({});
    await project.run('init --yes --client vscode');
    rmSync(join(project.cwd, '.env'));
    const { code, total } = await project.json('check --yes');
    assert.deepEqual([code, total.tools], [0, 4]);
  });

  it('does not pass a check that could never fail', async () => {
    const cases: [unknown, RegExp][] = [
      ['', /so there is nothing to check/],
      [{ failOn: ['undocumented_tool:plian'] }, /no server of that name/],
      [{ failOn: ['undocumented_tool'], disabledRules: ['undocumented_tool'] }, /that rule is disabled/],
    ];
    for (const [keys, reason] of cases) {
      const { code, stderr } = await projectOf({ 'mcp-tare.json': keys }).run('check --yes');
      assert.equal(code, 3);
      assert.match(stderr, reason);
    }
  });

  it('holds for a plain run too, where flags win and named servers are no part of it', async () => {
    const project = projectOf({ 'mcp-tare.json': '// Ours.\n{ "client": "claude-code", "budget": "500", }' });
    const { code, client, model, figure } = await project.json('--yes');
    assert.deepEqual([code, client, model, figure], [1, 'claude-code', null, 'loaded']);
    assert.equal((await project.run('--yes --budget 9k')).code, 0);
    assert.equal((await project.json('--tools-json lists')).budget, null);
  });

  it('fails on the findings that it or a flag names', async () => {
    const undocumented = {
      'lists/plain.json': { tools: [{ name: 'bare', inputSchema: { type: 'object' } }] },
    };
    const project = projectOf({ ...undocumented, 'mcp-tare.json': { failOn: ['undocumented_tool'] } });
    const { code, stderr } = await project.run('check --yes');
    assert.equal(code, 1);
    assert.match(stderr, /plain fails on undocumented_tool/);
    const codes = ['undocumented_tool', 'undocumented_tool:keyed', 'undocumented', 'unused_tools'].map(
      async (rule) => (await project.run(`--tools-json lists --fail-on ${rule}`)).code,
    );
    assert.deepEqual(await Promise.all(codes), [1, 0, 2, 2]);
  });

  it('is refused with the line and the cause of each bad key', async () => {
    const keys = { max_growth: 5, budget: 'lots', config: ['../x.json'], snapshots: 'link/in', failOn: 'x' };
    const project = projectOf({
      'mcp-tare.json': JSON.stringify(keys, null, 1).replaceAll(/\[\s+(.*)\s+\]/g, '[$1]'),
    });
    symlinkSync(project.home, join(project.cwd, 'link'));
    const { code, stderr } = await project.run('check --yes', { GITHUB_ACTIONS: 'true' });
    assert.equal(code, 2);
    for (const fault of [
      /^::error file=mcp-tare.json,line=2,/m,
      /mcp-tare.json:2: There is no key "max_growth". Write "maxGrowth"/,
      /:3: "budget" is "lots", but must be tokens such as/,
      /:4: "config" names ..\/x.json, which is not inside/,
      /:5: "snapshots" names link\/in, which is not inside/,
      /:6: "failOn" is "x", but must be a list/,
    ])
      assert.match(stderr, fault);
  });

  it('lets a trim write the team’s settings, spare what it keeps, and take that back', async () => {
    const settings = '{\n  "permissions": { "deny": ["Bash"] }\n}\n';
    const project = projectOf({
      'mcp-tare.json': { client: 'claude-code', budget: 300, keep: ['plain/*_2'] },
      '.claude/settings.json': settings,
    });
    assert.equal((await project.run('check --yes')).code, 1);
    const { files, switchedOff } = await project.json(
      'trim --yes --shared --to 200 --write --workspace lists',
    );
    assert.deepEqual([files, switchedOff], [[join(project.cwd, '.claude/settings.json')], ['keyed']]);
    const { code, servers } = await project.json('check --yes');
    assert.deepEqual(
      [code, servers[0].tools.filter(({ sent }) => sent).map(({ name }) => name)],
      [0, ['plain_2']],
    );
    await project.run('trim --yes --undo --write');
    assert.equal(readFileSync(join(project.cwd, '.claude/settings.json'), 'utf8'), settings);
  });
});

describe('leaving servers out', () => {
  it('names them, and does not count them as gone or as grown', async () => {
    const project = projectOf();
    await project.run('-c .mcp.json --dump base');
    for (const choice of ['--exclude keyed', '-s plain']) {
      const { leftOut, diff, stderr } = await project.json(`-c .mcp.json ${choice} --baseline base`);
      assert.deepEqual([leftOut, diff.delta], [['keyed'], 0]);
      assert.match(stderr, /Left out: keyed/);
    }
    assert.match((await project.run('-c .mcp.json -s plain -f markdown')).stdout, /Left out.*keyed/);
    const withSnapshot =
      '-c .mcp.json -s plain -s keyed --tools-json base/keyed.json --baseline base --max-growth 0';
    const { code, diff, total } = await project.json(withSnapshot);
    assert.deepEqual([code, diff.delta, total.tools], [0, 0, 8]);
    const without = await project.json(
      '-c .mcp.json --tools-json base/keyed.json --exclude keyed --baseline base',
    );
    assert.equal(without.diff.delta, 0);
  });
});
