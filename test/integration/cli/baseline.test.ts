import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../../support/run-cli';
import { scratchFolder } from '../../support/scratch';
import { configOf, DEAD, LISTING, listing, runJson, toolOf } from './setups';

const small = [toolOf('search', 'word')];
const grown = [toolOf('search', `word${' word'.repeat(100)}`)];

describe('--dump and --baseline', () => {
  // The second name is not a file name, and must find its snapshot all the same.
  const servers = () => ({ docs: listing(small).entry, '../team/db': listing().entry });
  const folder = scratchFolder();
  const saved = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const against = (changes: object, ...args: string[]) =>
    runJson(['-c', configOf({ ...servers(), ...changes }), '--baseline', folder, ...args]);
  before(() => runCli(['-c', configOf(servers()), '--dump', folder]));

  it('says so when a side of a diff is in another encoding', async () => {
    const text = JSON.stringify([toolOf('size', 'Größe')]);
    const cwd = scratchFolder({ 'old.json': text, 'new.json': Buffer.from(text, 'latin1') });
    assert.match(
      (await runCli(['diff', 'old.json', 'new.json'], { cwd })).stderr,
      /new\.json: It is not saved as UTF-8/,
    );
  });

  it('finds no change in the same servers, and writes the same bytes again', async () => {
    const earlier = saved();
    const { code, json } = await against({}, '--max-growth', '0', '--dump', folder);
    assert.deepEqual([code, json.diff.delta, json.diff.servers.length], [0, 0, 2]);
    assert.deepEqual(saved(), earlier);
  });

  it('exits 1 only above the growth limit', async () => {
    const docs = listing(grown).entry;
    const runs = await Promise.all(
      ['100', '99', '5%'].map((most) => against({ docs }, '--max-growth', most)),
    );
    assert.deepEqual(
      runs.map(({ code }) => code),
      [0, 1, 1],
    );
  });

  it('takes a failed server for no saving, and keeps its snapshot', async () => {
    const earlier = saved();
    const { code, json } = await against({ docs: DEAD }, '--max-growth', '5%', '--dump', folder);
    assert.deepEqual([code, json.diff.delta], [3, 0]);
    assert.deepEqual(saved(), earlier);
  });

  it('takes a server that --server leaves out for no saving', async () => {
    assert.equal((await against({}, '-s', 'docs')).json.diff.delta, 0);
  });

  it('compares a server that is named alone with its own snapshot only', async () => {
    const cwd = scratchFolder({ 'old/docs.json': small, 'old/db.json': grown, 'docs.json': grown });
    const gate = ['--baseline', 'old', '--max-growth', '10'];
    const { code, json } = await runJson([...gate, '--tools-json', 'docs.json'], { cwd });
    assert.deepEqual([code, json.diff.delta], [1, 100]);
    const unmatched = await runCli([...gate, '--', process.execPath, LISTING, 'docs.json'], { cwd });
    assert.equal(unmatched.code, 2);
    assert.match(unmatched.stderr, /old has no snapshot named listing/);
  });

  it('keeps the snapshot of a server that can be counted only in part', async () => {
    const earlier = saved();
    const inputSchema = JSON.parse(`${'{"items":'.repeat(300)}{}${'}'.repeat(300)}`);
    const docs = listing([{ name: 'search', inputSchema }]).entry;
    const { code, json } = await against({ docs }, '--strict', '--dump', folder);
    assert.deepEqual([code, json.diff.delta], [3, 0]);
    assert.deepEqual(saved(), earlier);
  });

  it('warns of the snapshot of a server that is gone', async () => {
    const { stderr } = await against({ docs: undefined }, '--dump', folder);
    assert.match(stderr, /also holds docs\.json/);
  });

  it('passes no gate against a baseline taken with other variables', async () => {
    const { code, json } = await against(
      { docs: listing(small, { API_KEY: 'placeholder' }).entry },
      '--strict',
    );
    const docs = json.diff.servers.find(({ id }: { id: string }) => id === 'docs');
    assert.deepEqual([code, docs.comparable], [3, false]);
    assert.match(docs.reason, /API_KEY/);
  });
});

describe('mcp-tare diff', () => {
  const cwd = scratchFolder({
    'v1.json': small,
    'v2.json': { tools: grown },
    'old/docs.json': small,
    'old/db.json': small,
    'new/docs.json': grown,
  });

  it('compares two files as one server, whatever they are called', async () => {
    const { code, json } = await runJson(['diff', 'v1.json', 'v2.json'], { cwd });
    const [{ comparable, tools }, ...others] = json.servers;
    assert.deepEqual(
      [code, json.delta, json.after - json.before, comparable, others],
      [0, 100, 100, null, []],
    );
    assert.deepEqual(tools, [
      {
        name: 'search',
        change: 'changed',
        delta: 100,
        descriptionDelta: 100,
        schemaDelta: 0,
        parameters: [],
      },
    ]);
  });

  it('pairs the files of two folders by name', async () => {
    const { code, stdout } = await runCli(['diff', 'old', 'new', '-f', 'markdown', '--max-growth', '10'], {
      cwd,
    });
    assert.equal(code, 1);
    assert.match(stdout, /^\| docs \| \d+ \| \d+ \| \+100 \|$[^]*^\| db \| \d+ \| gone \|/m);
  });

  it("compares a file with its own counterpart in a folder, and not with the folder's other servers", async () => {
    assert.equal((await runJson(['diff', 'old', 'new/docs.json'], { cwd })).json.delta, 100);
  });
});
