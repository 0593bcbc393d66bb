import assert from 'node:assert/strict';
import { CLIENTS } from '../../../src/core/clients/registry';
import { readEntry, run, VSCODE_USER, World } from './world';

const SECRET = 'hunter2hunter2';

describe('variables as people write them', () => {
  const env = { API_KEY: SECRET };
  const fixes: [client: string, written: string, replace: string | null, resolves?: boolean][] = [
    ['vscode', '{workspaceFolder}', '${workspaceFolder}'],
    ['vscode', '{input:k}', '${input:k}'],
    ['vscode', '${API_KEY}', '${env:API_KEY}'],
    ['vscode', '$API_KEY', '${env:API_KEY}'],
    ['vscode', '%API_KEY%', '${env:API_KEY}'],
    ['cursor', '{env:API_KEY}', '${env:API_KEY}'],
    ['claude-code', '${env:API_KEY}', '${API_KEY}'],
    ['claude-code', '${workspaceFolder}', '.'],
    ['continue', '${API_KEY}', '${{ secrets.API_KEY }}'],
    ['claude-desktop', '${API_KEY}', null],
    ['kiro', '${API_KEY}', null],
    ['gemini-cli', '${process.env.API_KEY}', '${API_KEY}'],
    ['claude-code', '${env.API_KEY}', '${API_KEY}'],
    ['claude-code', '${{ env.API_KEY }}', '${API_KEY}'],
    ['claude-code', '${localEnv:API_KEY}', '${API_KEY}'],
    ['claude-code', '${ API_KEY }', '${API_KEY}'],
    ['cursor', '${ENV:API_KEY}', '${env:API_KEY}'],
    ['cursor', '$env:API_KEY', '${env:API_KEY}'],
    ['cursor', '{{API_KEY}}', '${env:API_KEY}'],
    ['cursor', '${N8N_KEY}', '${env:N8N_KEY}'],
    ['cursor', '$S3_KEY', '${env:S3_KEY}'],
    ['vscode', '$<workspaceFolder>', '${workspaceFolder}', true],
    ['vscode', '$<env:API_KEY>', '${env:API_KEY}', true],
    ['claude-code', '$<env:API_KEY>', '${API_KEY}', true],
  ];
  for (const [client, written, replace, resolves = false] of fixes) {
    it(`${client}: ${written} ${resolves ? 'resolves' : 'stays'}, with a warning`, async () => {
      const found = await readEntry(client, run('run', { args: ['a', `${written}/x`] }), { env });
      assert.equal(found.stdio().args[1] === `${written}/x`, !resolves);
      const [problem, ...more] = found.problems;
      assert.deepEqual([more, problem?.severity, problem?.keyPath?.slice(-2)], [[], 'warning', ['args', 1]]);
      assert.deepEqual(
        problem?.fix && [problem.fix.find, problem.fix.replace],
        replace && [written, replace],
      );
      assert.ok(found.said.includes(written));
    });
  }

  it('leaves alone what a shell or a bridge will expand', async () => {
    const shell = await readEntry('vscode', run('/bin/sh', { args: ['-c', 'x $API_KEY'] }), { env });
    const bridge = await readEntry('claude-desktop', run('npx', { args: ['A:${AUTH}'], env: { AUTH: 'a' } }));
    assert.equal(shell.said + bridge.said, '');
  });

  it('knows a bare process.env only as a whole value, and none in a script', async () => {
    const env = { A: 'process.env.API_KEY', B: 'see process.env.API_KEY' };
    const { problems } = await readEntry('cursor', run('node', { args: ['-e', '`${process.env.A}`'], env }));
    assert.deepEqual(
      problems.map(({ keyPath, fix }) => [keyPath.at(-1), fix.replace]),
      [['A', '${env:API_KEY}']],
    );
    assert.equal((await readEntry('cursor', run('pwsh', { args: ['-c', 'x $env:API_KEY'] }))).said, '');
  });

  it('does not quote the part of a password that looks like a variable', async () => {
    const env = { DB_PASSWORD: 'pa$env:ssw0rd', OTHER_PASSWORD: 'ab{{SEC_RET9}}cd' };
    assert.equal((await readEntry('cursor', run('node', { env }))).said, '');
  });

  it('warns of a default that the client does not know, without repeating it', async () => {
    for (const written of ['${API_KEY:-', '${API_KEY-', '${API_KEY:', '${API_KEY:?', '${env:API_KEY:-']) {
      const { said, problems } = await readEntry(
        'cursor',
        run('run', { env: { A: `${written}${SECRET}}` } }),
      );
      assert.match(said, /default/);
      assert.doesNotMatch(JSON.stringify(problems), /hunter2/);
    }
  });

  it("repeats no key that was pasted in a name's place", async () => {
    const key = 'ghp_placeholder0PLACEHOLDER1a2b3c';
    for (const client of ['vscode', 'claude-code', 'codex']) {
      const { said } = await readEntry(client, run('run', { env: { A: `\${env:${key}}`, B: `\${${key}}` } }));
      assert.doesNotMatch(said, /placeholder/);
    }
  });

  it('names an unset variable, a missing folder and an open input, and keeps the other servers', async () => {
    const servers = {
      a: run('x${env:NONE}'),
      b: run('${workspaceFolder}/x'),
      c: run('${input:k}'),
      s: run(),
    };
    const found = await new World({ [`${VSCODE_USER}/mcp.json`]: { servers } }, { folders: [] }).discover();
    assert.deepEqual([found.stdio('a').command, found.cause()], ['x', 'enabled']);
    assert.match(found.said, /The variable NONE is not set, so it counts as empty/);
    assert.match(found.cause('b'), /^failed: \$\{workspaceFolder\} needs a folder, and none is open/);
    assert.match(found.cause('c'), /^needs_input: .*"k"/);
  });

  it('repeats no part of a password that looks like a variable', async () => {
    const values = [`pa$${SECRET}`, `%${SECRET}%`, `\${NONE:-${SECRET}}`, `$<${SECRET}>`];
    const remote = { url: SECRET, type: SECRET, bearer_token_env_var: SECRET };
    for (const client of ['vscode', 'claude-code', 'gemini-cli', 'copilot-cli', 'codex']) {
      for (const server of [run('run', { env: { ...values } }), remote]) {
        const found = await readEntry(client, server);
        assert.doesNotMatch(found.said + found.cause(), /hunter2/);
      }
    }
  });

  it("keeps an input's answer out of the cautions", async () => {
    const found = await readEntry(
      'vscode',
      run('run', { envFile: '${input:k}' }),
      { inputs: { k: SECRET } },
      { [`home/${SECRET}`]: '' },
    );
    assert.match(found.entry().cautions.join(), /^Takes variables from (?!.*hunter2)/);
  });

  it("keeps an input's answer out of the path of a missing file", async () => {
    const found = await readEntry('vscode', run('run', { envFile: '${input:k}' }), { inputs: { k: SECRET } });
    assert.match(found.cause(), /home.\*\*\* cannot be read/);
  });

  it('takes a substituted value for a secret by any telling name', async () => {
    const env = { DB_PASS: 'short', GH_PAT: 'a longer one', MYTOKEN2: 'd', USE_AUTH: 'true', REGION: 'e' };
    const args = Object.keys(env).map((name) => `\${env:${name}}`);
    const found = await readEntry('cline', run('run', { args }), { env });
    assert.deepEqual(found.entry().secrets, ['short', 'a longer one', 'd', 'true', { plain: 'e' }]);
  });

  it('does not advise writing a key into the shared .mcp.json', async () => {
    const file = { mcpServers: { s: run('run', { env: { A: '${API_KEY}' } }) } };
    const found = await new World(
      { 'project/.mcp.json': file },
      { env, editor: { version: '1.128.0' } },
    ).discover('vscode');
    assert.match(found.said, /as text\. To use it in VS Code, define it in \.vscode\/mcp\.json too\.$/);
  });

  it('refuses an entry that expands without bound', async () => {
    const found = await readEntry('cursor', run('${env:BIG}'.repeat(5_000)), {
      env: { BIG: 'x'.repeat(100_000) },
    });
    assert.match(found.cause(), /^failed: The entry is over the limit of 4 MB/);
  });
});

describe('advice on a variable that the client does not expand', () => {
  const server = {
    type: 'http',
    url: 'http://127.0.0.1:1/mcp',
    headers: { A: 'Bearer ${input:shed-token}' },
  };

  it('turns an input into a variable of the environment', async () => {
    const { said, problems } = await readEntry('claude-code', server);
    assert.match(said, /Write \$\{SHED_TOKEN\} instead, and set that variable\./);
    assert.equal(problems[0].fix.replace, '${SHED_TOKEN}');
  });

  it('never has the value written into the file, in any client', async () => {
    const env = { A: '${input:k}', B: '${process.env.API_KEY}', C: '%API_KEY%' };
    for (const { id } of CLIENTS) {
      const server =
        id === 'opencode' ? { type: 'local', command: ['run'], environment: env } : run('run', { env });
      const { problems } = await readEntry(id, server, { env: { API_KEY: SECRET } });
      assert.ok(problems.length > 0, id);
      for (const { message } of problems)
        assert.match(message, /Write \$?\{.*\} instead|your environment|Add it to "inputs"/, id);
    }
  });

  for (const client of ['claude-desktop', 'codex', 'zed', 'workbuddy']) {
    it(`points ${client} to the environment, and not to the file`, async () => {
      const { said } = await readEntry(client, { command: 'run', env: { KEY: '${env:KEY}' } });
      assert.match(said, /gets it as text\. .*your environment/);
    });
  }
});
