import assert from 'node:assert/strict';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { claudeSteps, linesOf } from '../../support/transcripts';
import { inUse, summaryOf } from './in-use';

const [SEARCH, FETCH] = ['mcp__notes__search', 'mcp__notes__fetch'];
const FILE = '.claude/projects/p/one.jsonl';

describe('a scan of transcripts', () => {
  const start = () => {
    const own = inUse('claude-code');
    return { ...own, claude: claudeSteps(own.project), store: join(own.home, '.local/state/mcp-tare/usage') };
  };
  const storedText = (folder) =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path, 'utf8'));

  it('gives the same counts wherever a file is cut between two scans', async () => {
    const { claude, write, open } = start();
    const text = linesOf([
      ...claude.call(1, SEARCH, 'één twee drie'),
      ...claude.call(1, FETCH, 'No', 'error'),
    ]);
    const bytes = Buffer.from(text);
    const engine = await open();
    const scan = async () => {
      await engine.readUsage(new AbortController().signal, () => undefined);
      const { requests, counts, usage } = summaryOf(await engine.report());
      return { requests, counts, troubles: usage.troubles };
    };
    const file = write(FILE, text);
    const whole = await scan();
    assert.deepEqual([whole.requests, whole.counts['notes/fetch']], [2, [1, 1, 0, 0, 1]]);
    const lineEnds = [...bytes.keys()].filter((at) => bytes[at] === 10);
    for (const cut of [bytes.indexOf('é') + 1, ...lineEnds.flatMap((end) => [end - 9, end, end + 1])]) {
      await engine.forgetUsage();
      write(FILE, bytes.subarray(0, cut));
      assert.deepEqual((await scan()).troubles, [], `cut at ${cut}`);
      appendFileSync(file, bytes.subarray(cut));
      assert.deepEqual(await scan(), whole, `cut at ${cut}`);
    }
  });

  it('loses only a damaged or unknown record, also in a file as Windows saves it', async () => {
    const { claude, write, read } = start();
    const lines = [
      linesOf(claude.call(1, SEARCH)),
      '{"type":"assistant","mess\n\0\0\n[1]\n{"type":"novel"}\n',
      linesOf(claude.call(1, FETCH)),
    ];
    write(FILE, `\ufeff${lines.join('').replaceAll('\n', '\r\n').trimEnd()}`);
    const { requests, counts, usage } = await read();
    assert.deepEqual(
      [requests, counts['notes/search'][4], counts['notes/fetch'][4], usage.troubles],
      [2, 2, 2, []],
    );
  });

  it('reads a file that was rewritten from its start', async () => {
    const { claude, write, read } = start();
    const past = claude.call(2, SEARCH);
    write(FILE, linesOf(past));
    await read();
    write(FILE, linesOf([...claude.call(1, FETCH), ...past]));
    const { counts } = await read();
    assert.deepEqual([counts['notes/search'][0], counts['notes/fetch'][0]], [1, 1]);
  });

  it('keeps the counts of a deleted transcript, and none of its words, until they are forgotten', async () => {
    const { claude, write, read, open, store } = start();
    const file = write(
      FILE,
      linesOf([...claude.call(40, SEARCH), ...claude.call(3, 'mcp__notes__hush', 'A secret plan')]),
    );
    assert.equal((await read()).requests, 1);
    rmSync(file);
    const later = await read({ days: 60 });
    assert.deepEqual([later.requests, later.counts['notes/search'][0]], [2, 1]);
    assert.equal(storedText(store).length, 1);
    assert.doesNotMatch(storedText(store)[0], /secret|hush|moment/);

    await (await open()).forgetUsage();
    const forgotten = await read({ days: 60 });
    assert.deepEqual([forgotten.usage.history, forgotten.counts['notes/search']], [null, undefined]);
  });

  it('counts an old conversation once when it is forked after its ids were let go', async () => {
    const { claude, write, read } = start();
    const past = claude.call(70, SEARCH);
    write(FILE, linesOf(past));
    await read({ days: 90 });
    write(
      '.claude/projects/p/fork.jsonl',
      linesOf([...past, ...claude.call(0, SEARCH), ...claude.call(500, SEARCH)]),
    );
    assert.equal((await read({ days: 900 })).counts['notes/search'][0], 2);
  });

  it('says that it was cancelled, and goes on from there', async () => {
    const { claude, write, read, open } = start();
    write(
      FILE,
      linesOf(Array.from({ length: 300 }, () => claude.call(1, SEARCH, 'word '.repeat(2_000))).flat()),
    );
    const [engine, controller] = [await open(), new AbortController()];
    await engine.readUsage(controller.signal, () => controller.abort());
    const cut = summaryOf(await engine.report());
    assert.ok(cut.requests > 0 && cut.requests < 300);
    assert.match(cut.usage.troubles.join(), /was cancelled/);
    const { requests, counts, usage } = await read();
    assert.deepEqual([requests, counts['notes/search'], usage.troubles], [300, [300, 0, 0, 0, 600_300], []]);
  });

  it('reads a restored file, and leaves out a record with no time or a future one', async () => {
    const { claude, write, read } = start();
    const timeless = claude.answer(1).map((record) => ({ ...record, timestamp: undefined }));
    utimesSync(write(FILE, linesOf([...timeless, ...claude.call(1, SEARCH), ...claude.answer(-60)])), 1, 1);
    const { requests, usage } = await read();
    assert.deepEqual([requests, usage.troubles], [1, []]);
  });

  it('reports a folder that it cannot list', async () => {
    const { claude, write, read, home } = start();
    write(FILE, linesOf(claude.call(1, SEARCH)));
    // Unlike a lack of rights, a link to itself stops every user.
    mkdirSync(join(home, '.config/claude'), { recursive: true });
    symlinkSync('projects', join(home, '.config/claude/projects'));
    const { requests, usage } = await read();
    assert.deepEqual([requests, usage.troubles.length], [1, 1]);
  });

  it('stores nothing once the counts were forgotten meanwhile', async () => {
    const { claude, write, open, store } = start();
    write(
      FILE,
      linesOf(Array.from({ length: 3_000 }, () => claude.call(1, SEARCH, 'word '.repeat(900))).flat()),
    );
    const [scanning, other] = [await open(), await open()];
    let forgetting;
    await scanning.readUsage(new AbortController().signal, () => (forgetting ??= other.forgetUsage()));
    await forgetting;
    assert.equal(existsSync(store), false);
  });

  it('opens no transcript until it is asked to', async () => {
    const { claude, write, open } = start();
    write(FILE, linesOf(claude.call(1, SEARCH)));
    assert.equal(summaryOf(await (await open()).report()).usage.history, null);
  });
});
