import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { CONFIG_LIMITS } from '../../../src/core/files/limits';
import { serversOf } from '../../../src/core/inventory/servers';
import { mcpServers, run, userConfig, VSCODE_USER, World } from './world';

const FILE = 'project/.vscode/mcp.json';
const CODEX = 'home/.codex/config.toml';
const CONTINUE = 'home/.continue/config.yaml';
const GOOD = userConfig('workbuddy', run());
const SECRET = 'hunter2hunter2';

describe('config files as people save them', () => {
  const texts = {
    [FILE]: '{\n"servers": {\n"s": { "command": "café €" }\n}\n}\n',
    [CODEX]: '# mine\n\n[mcp_servers.s]\ncommand = "café €"\n',
    [CONTINUE]: '# mine\nmcpServers:\n- name: s\n  command: café €\n',
  };
  const discoverAs = (encode: (text: string) => Buffer) =>
    new World(
      Object.fromEntries(
        Object.entries(texts).map(([name, text]) => [name, encode(text.replaceAll('\n', '\r\n'))]),
      ),
    ).discover();
  const encodings: [string, (text: string) => Buffer, string | null, RegExp | null][] = [
    ['UTF-8', (text) => Buffer.from(text), 'café €', null],
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`), 'café €', null],
    [
      'UTF-16 LE',
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      'café €',
      /^warning .*not accept UTF-16LE/,
    ],
    [
      'UTF-16 BE',
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      'café €',
      /^warning .*UTF-16BE/,
    ],
    [
      'Latin-1',
      (text) => Buffer.from(text, 'latin1'),
      'caf\ufffd \ufffd',
      /^warning \S+:[34] .*not saved as UTF-8/,
    ],
    ['UTF-16 without a mark', (text) => Buffer.from(text, 'utf16le'), null, /^error .*not saved as UTF-8/],
  ];
  for (const [name, encode, command, problem] of encodings) {
    it(`reads ${name} with CRLF as ${command ?? 'nothing'}`, async () => {
      const { entries, said } = await discoverAs(encode);
      assert.deepEqual(
        entries.map(({ fields, place }) => `${fields.command}:${place.line}`),
        command ? Array(3).fill(`${command}:3`) : [],
      );
      const lines = said.split('\n').filter(Boolean);
      assert.deepEqual(
        lines.map((line) => problem?.test(line) || line),
        problem ? [true, true, true] : [],
      );
    });
  }

  it('warns of a byte-order mark where the client rejects one', async () => {
    const found = await new World({
      'project/.roo/mcp.json': `\ufeff${JSON.stringify(mcpServers({ s: run() }))}`,
    }).discover();
    assert.deepEqual(found.rows, ['s workspace enabled']);
    assert.match(found.said, /Roo Code does not accept a byte-order mark/);
  });

  it('reads comments and trailing commas, warning only in a strict file', async () => {
    const text = (key: string) => `{\n// mine\n"${key}": { "s": { "command": "a//b",\n}, },\n}`;
    const world = new World({ [FILE]: text('servers'), 'project/.mcp.json': text('mcpServers') });
    assert.equal((await world.discover('vscode')).said, '');
    const strict = await world.discover('claude-code');
    assert.equal(strict.stdio().command, 'a//b');
    assert.match(
      strict.said,
      /^warning project\/.mcp.json:2 .*comments, so it will load nothing.*\nwarning project\/.mcp.json:3 .*trailing comma/,
    );
  });

  const broken: [file: string, text: string, said: RegExp][] = [
    [
      FILE,
      `{\n"servers": {\n"s": { "command": ${SECRET} }}}`,
      /:3 .*as JSON: there is text here that is not in straight double quotes/,
    ],
    [FILE, '{\n"servers": { "s": { "command": "C:\\Users" }}}', /:2 .*Windows path/],
    [FILE, '{\n"servers": {\n', /:3 .*closing brace is missing/],
    [FILE, '"servers": {}', /:1 .*outermost braces are missing/],
    [FILE, '```json\n{}\n```', /:1 .*code fence/],
    [FILE, '{\n<<<<<<< HEAD\n}', /:2 .*merge conflict/],
    [FILE, '{\n“servers”: {}}', /:2 .*curly quotes/],
    [CODEX, 'a = 1\rmodel\u00a0= "x"', /:2 .*no-break/],
    [FILE, `[${'0,'.repeat(CONFIG_LIMITS.values)}0]`, /limit of 1,000,000 values/],
    [FILE, '[]', /:1 The file must hold an object/],
    [FILE, '{\n"servers": []}', /:2 "servers" must be an object/],
    [CODEX, `[mcp_servers.s]\nkey = ${SECRET}`, /:2 .*as TOML/],
    [CODEX, '[mcp_servers.s]\ncommand = "C:\\Users"', /:2 .*Windows path/],
    [CODEX, '[mcp_servers.s]\n[mcp_servers.s]', /:2 .*multiple times/],
    [CONTINUE, `mcpServers:\n- name: s\n  key: *${SECRET}`, /:3 .*alias has no anchor/],
    [CONTINUE, `mcpServers:\n- name: "s" ${SECRET}`, /:2 .*as YAML/],
    [CONTINUE, 'mcpServers:\n\t- name: s', /:2 .*tabs cannot indent/],
    [FILE, '['.repeat(200_000), /limit of 100 levels/],
    [CODEX, `a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /limit of 100 levels/],
    [CODEX, `${'a.'.repeat(5_000)}a = 1`, /limit of 100 levels/],
    [CONTINUE, `a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /limit of 100 levels/],
    [CONTINUE, 'a: &a [*a]', /limit of 100 levels/],
    [CONTINUE, 'a: &a { <<: *a }', /limit of/],
    [
      CONTINUE,
      Array.from({ length: 30 }, (_, i) => `a${i}: &a${i} [${i ? `*a${i - 1}, *a${i - 1}` : 1}]`).join('\n'),
      /limit of 100,000 values/,
    ],
    [CONTINUE, '#'.repeat(CONFIG_LIMITS.otherBytes + 1), /limit of 1 MB/],
    [FILE, JSON.stringify({ servers: { ...Array(2_001).fill(run()) } }), /limit of 2,000 servers/],
  ];
  for (const [file, text, said] of broken) {
    it(`reports ${JSON.stringify(text.slice(0, 50))} in ${file}, and reads the other files`, async () => {
      const found = await new World({ [file]: text, ...GOOD }).discover();
      assert.deepEqual(found.rows, ['s user enabled']);
      assert.deepEqual([found.problems.length, found.problems[0]?.severity], [1, 'error']);
      assert.match(found.said, said);
      assert.ok(found.said.includes(file) && !found.said.includes(SECRET));
    });
  }

  it('tells a fault once, with every client that it concerns', async () => {
    const { problems } = await new World({ 'project/.mcp.json': '{' }).discover();
    assert.deepEqual(
      problems.map(({ clients }) => clients),
      [['vscode', 'claude-code', 'copilot-cli']],
    );
  });

  const traps: [what: string, make: (path: string) => void, said: RegExp][] = [
    ['a folder', (path) => mkdirSync(path), /it is a folder/],
    ['a pipe', (path) => execFileSync('mkfifo', [path]), /a pipe or a device/],
    ['a link to itself', (path) => symlinkSync(path, path), /leads back to itself/],
  ];
  for (const [what, make, said] of traps) {
    it(`does not hang on ${what}, as a config or an env file`, async function () {
      if (process.platform === 'win32') this.skip();
      const world = new World({ [FILE]: { servers: { s: run('run', { envFile: 'opencode.json' }) } } });
      make(world.path('project/opencode.json'));
      const found = await world.discover();
      assert.match(found.said, said);
      assert.match(found.cause(), said);
      await assert.rejects(world.named(['project/opencode.json']), said);
    });
  }

  it('names a file that it may not read', async function () {
    if (!process.getuid?.()) this.skip();
    const world = new World({ [FILE]: '{}' });
    chmodSync(world.path(FILE), 0);
    assert.match((await world.discover()).said, /^error .*permission is denied/);
  });

  it('refuses a huge file without reading it', async () => {
    const world = new World({ [FILE]: '' });
    truncateSync(world.path(FILE), CONFIG_LIMITS.jsonBytes + 1);
    assert.match((await world.discover()).said, /^error .*limit of 128 MB/);
  });

  it('says nothing of an empty file, or one without servers', async () => {
    for (const text of ['', ' \n', '// later', '{}', '{"servers": null}', '{"inputs": 3}']) {
      const found = await new World({
        [FILE]: text,
        [CODEX]: '',
        [CONTINUE]: '# later\nmcpServers:',
      }).discover();
      assert.deepEqual([found.rows, found.said], [[], '']);
    }
  });

  it('fails a bad entry alone', async () => {
    const bad = {
      a: null,
      b: 'npx x',
      c: {},
      d: run(' '),
      e: { command: ['x'] },
      f: run('x', { args: 'y' }),
      g: run('x', { env: { A: {} } }),
      h: run('x\0'),
    };
    const found = await new World({
      [FILE]: { servers: { ...bad, s: run('x', { args: [8080], env: null }) } },
    }).discover();
    const causes = [
      /must be an object/,
      /must be an object/,
      /no "command"/,
      /is empty/,
      /"command" must be a string/,
      /"args" must be a list/,
      /in "env"/,
      /NUL/,
    ];
    for (const [index, name] of Object.keys(bad).entries()) {
      assert.equal(found.entry(name).state.status, 'failed');
      assert.match(found.cause(name), causes[index]!);
    }
    assert.deepEqual(found.stdio().args, ['8080']);
  });

  it('takes the last of two equal keys, and any name for a server', async () => {
    const text =
      '{"servers": {\n"s": {"command": "a"},\n"s": {"command": "b"},\n"__proto__": {"command": "c", "env": {"__proto__": "d"}}}}';
    const found = await new World({
      [FILE]: text,
      [CODEX]: '[mcp_servers.__proto__]\ncommand = "c"',
    }).discover();
    assert.deepEqual(found.rows, [
      '__proto__ user enabled',
      '__proto__ workspace enabled',
      's workspace enabled',
    ]);
    assert.deepEqual([found.stdio().command, found.entry().place.line], ['b', 3]);
    assert.deepEqual(Object.entries(found.stdio('__proto__').ownEnv), [['__proto__', 'd']]);
    assert.match(found.said, /^warning .*:3 This key repeats/);
    assert.equal('command' in {}, false);
  });

  it("says that a client ignores another's key", async () => {
    const found = await new World({ [FILE]: mcpServers({ s: run() }) }).discover();
    assert.deepEqual(found.rows, []);
    assert.match(found.said, /:2 VS Code ignores "mcpServers"/);
    assert.deepEqual(found.problems[0]?.fix, {
      title: 'Rename to "servers"',
      find: 'mcpServers',
      replace: 'servers',
    });
  });

  const misplaced: [file: string, content: unknown, said: RegExp][] = [
    [FILE, { mcp: { servers: { s: run() } } }, /VS Code ignores "mcp\.servers"/],
    [FILE, { s: run() }, /VS Code ignores servers that are not under "servers"/],
    ['home/.cursor/mcp.json', { s: run() }, /Cursor ignores servers that are not under "mcpServers"/],
    [
      'home/.claude/settings.json',
      mcpServers({ s: run() }),
      /Claude Code ignores "mcpServers" in a settings/,
    ],
  ];
  for (const [file, content, said] of misplaced) {
    it(`counts no server that is misplaced in ${file}, and says so`, async () => {
      const found = await new World({ [file]: content }).discover();
      assert.deepEqual(found.rows, []);
      assert.match(found.said, said);
    });
  }

  it('reads "servers" beside a pasted "mcp" block', async () => {
    const content = { mcp: { servers: { pasted: run() } }, servers: { s: run() } };
    assert.deepEqual((await new World({ [FILE]: content }).discover()).rows, ['s workspace enabled']);
  });

  it('counts the winner of one name, and points the loser to it', async () => {
    const found = await new World({
      [FILE]: { servers: { s: run('near') } },
      ...userConfig('vscode', run('far')),
    }).discover();
    assert.deepEqual(
      [found.rows, found.stdio().command],
      [['s user shadowed', 's workspace enabled'], 'near'],
    );
    const loser = found.entries[1]!.state;
    assert.deepEqual(loser.status === 'shadowed' && loser.by, found.entry().place);
  });

  it('gives twins in one client two rows, and one server in several clients one', async () => {
    const files = {
      [`${VSCODE_USER}/mcp.json`]: { servers: { s: run(), twin: run() } },
      ...GOOD,
      ...userConfig('codex', run()),
    };
    const rows = serversOf((await new World(files).discover()).entries, null, null);
    assert.deepEqual(
      rows.map(({ name, entries }) => `${name} ${entries.length}`),
      ['s 3', 'twin 1'],
    );
  });

  it("takes only this project's scope from a ~/.claude.json of many megabytes", async () => {
    const history = Array(100).fill({ display: 'word '.repeat(20), pasted: {} });
    const others = Array.from({ length: 500 }, (_, i) => [
      `<root>/project${i}`,
      { history, ...mcpServers({ other: run() }) },
    ]);
    const projects = Object.fromEntries([...others, ['<root>/project', mcpServers({ s: run() })]]);
    assert.deepEqual((await new World({ 'home/.claude.json': { projects } }).discover()).rows, [
      's local enabled',
    ]);
  });
});
