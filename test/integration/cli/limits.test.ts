import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { misbehavingEntry, StartLog } from '../../support/misbehaving-servers';
import { runCli } from '../../support/run-cli';
import { scratchFolder } from '../../support/scratch';
import { configOf, listing, runJson } from './setups';

const onLinux = process.platform === 'linux' ? describe : describe.skip;

onLinux('with 1 GB of memory', () => {
  const weigh = async (...names: string[]) => {
    const log = new StartLog();
    const servers = names.map((name, index) => {
      const entry = misbehavingEntry(name, log);
      return [`${index}`, { ...entry, args: [...entry.args, `${index}`] }];
    });
    const args = ['-c', configOf(Object.fromEntries(servers))];
    const { json } = await runJson(args, { shell: 'ulimit -d 1048576; exec "$@"' });
    return json.servers
      .sort((a, b) => a.id - b.id)
      .map(({ problem, notes }) => problem?.message ?? notes.join());
  };

  it('refuses each oversized reply by its limit, and weighs the rest', async () => {
    const [text, values, tool, healthy] = await weigh(
      'long-description',
      'many-values',
      'large-tool',
      'healthy',
    );
    assert.match(text, /sent more than the limit of \d+ MiB/);
    assert.match(values, /sent more than the limit of 1,000,000 JSON values/);
    assert.match(tool, /Not counted, being over a tool's limit of 100,000 JSON values.*: large\./);
    assert.equal(healthy, '');
  });

  it('holds many large replies to one limit', async () => {
    const outcomes = await weigh('healthy', ...Array(12).fill('large-tool'));
    assert.match(outcomes.join('\n'), /the others together sent more than the limit of /);
    assert.match(outcomes.join('\n'), /Not counted/);
    assert.equal(outcomes[0], '');
  });
});

onLinux('a snapshot that is no file', () => {
  const { file } = listing();

  it('is refused by name, alone, in a folder and as the target of a dump', async () => {
    const cwd = scratchFolder({ 'pipe/.keep': '', 'zero/.keep': '' });
    execFileSync('mkfifo', [join(cwd, 'pipe/tools.json')]);
    symlinkSync('/dev/zero', join(cwd, 'zero/tools.json'));
    const commands = ['pipe', 'zero'].flatMap((folder) => [
      ['diff', `${folder}/tools.json`, file],
      ['diff', folder, file],
      ['--tools-json', file, '--dump', folder],
      ['explain', `${folder}/tools.json`],
    ]);
    for (const { code, stderr } of await Promise.all(commands.map((args) => runCli(args, { cwd })))) {
      assert.match(stderr, /tools\.json\. It is a (pipe|device)/);
      assert.equal(code, 2);
    }
  });

  it('is read when it is a pipe that a shell fills', async () => {
    const { code, stdout, stderr } = await runCli(['diff', '--json', file], {
      shell: `"$@" <(sleep 0.5; cat "${file}")`,
    });
    assert.equal(code, 0, stderr);
    assert.equal(JSON.parse(stdout).delta, 0);
  });
});

onLinux('running out of file descriptors', () => {
  it('is never taken for a broken budget, and is named', async () => {
    const servers = Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`s${number}`, listing().entry]));
    const args = ['-c', configOf(servers), '--budget', '1m'];
    const codes = new Set();
    // Below these, Node itself does not start.
    for (const limit of [20, 22, 25, 29, 34, 40, 80]) {
      const { code, stdout, stderr } = await runCli(args, { shell: `ulimit -n ${limit}; exec "$@"` });
      if (code !== 0) assert.match(stdout + stderr, /Too many files are open/i, `with ${limit}`);
      codes.add(code);
    }
    assert.deepEqual([codes.has(0), codes.has(3), codes.has(1), codes.has(70)], [true, true, false, false]);
  });
});
