import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../test/support/run-cli';
import { scratchFolder } from '../test/support/scratch';
import { claudeSteps, linesOf } from '../test/support/transcripts';
import { median, milliseconds, pairedRuns, type Result, times } from './results';
import { inBench, runMeasured, runProgram } from './run-program';

const [MEGABYTE, GIGABYTE] = [1e6, 1e9];
const TOOLS = Array.from({ length: 25 }, (_, index) => ({
  name: `tool_${index}`,
  inputSchema: { type: 'object' },
}));

export async function benchUsage(): Promise<Result[]> {
  const many = history(200, GIGABYTE);
  const pairs = await pairedRuns(
    3,
    async () => {
      rmSync(join(many.home, '.local'), { recursive: true, force: true });
      const first = await many.scan();
      // A day's work.
      many.grow(0, 5 * MEGABYTE);
      return { first, next: await many.scan() };
    },
    () => runProgram([inBench('programs/parse-lines.mjs'), many.folder]),
  );
  const bare = await runProgram([inBench('programs/parse-lines.mjs'), many.folder]);
  assert.equal(pairs.at(-1)[0].next.requests, Number(bare.stdout));
  const ratioOf = (scan: 'first' | 'next') => median(pairs.map(([ours, floor]) => ours[scan].ms / floor.ms));
  const floor = milliseconds(median(pairs.map(([, { ms }]) => ms)));
  rmSync(many.folder, { recursive: true });

  const one = history(1, 2 * GIGABYTE);
  const megabytes = Math.max((await one.scan()).megabytes, ...pairs.map(([{ first }]) => first.megabytes));
  return [
    {
      work: 'First scan of 1 GB of transcripts, against parsing every line',
      target: '1.5x',
      measured: `${times(ratioOf('first'))} (parsing: ${floor})`,
      isMet: ratioOf('first') <= 1.5,
    },
    {
      work: 'The next scan, after 5 MB more',
      target: '0.15x',
      measured: times(ratioOf('next')),
      isMet: ratioOf('next') <= 0.15,
    },
    {
      work: 'Peak memory of a scan, also of one 2 GB file',
      target: '250 MB',
      measured: `${Math.round(megabytes)} MB`,
      isMet: megabytes < 250,
    },
  ];
}

/** A home with one server, and a month of Claude Code's conversations. */
function history(files: number, bytes: number) {
  const lists = scratchFolder({ 'tools.json': { tools: TOOLS } });
  const args = [inBench('../test/fixtures/servers/listing.mjs'), join(lists, 'tools.json')];
  const home = scratchFolder({
    '.claude.json': { mcpServers: { notes: { command: process.execPath, args } } },
  });
  const folder = join(home, '.claude', 'projects', 'project');
  mkdirSync(folder, { recursive: true });
  const nextTurn = turnMaker(home);
  const grow = (file: number, wanted: number) => {
    for (let written = 0; written < wanted;) {
      const text = Array.from({ length: 20 }, () => nextTurn((28 * file) / files)).join('');
      appendFileSync(join(folder, `${file}.jsonl`), text);
      written += Buffer.byteLength(text);
    }
  };
  for (let file = 0; file < files; file++) grow(file, bytes / files);
  async function scan() {
    const run = await runMeasured(
      [CLI, 'usage', '--client', 'claude-code', '--all-projects', '--json'],
      home,
    );
    const [{ requests, servers }] = JSON.parse(run.stdout).clients;
    assert.ok(servers[0].resultTokens > 0);
    return { ...run, requests };
  }
  return { home, folder, grow, scan };
}

/** Results are cut from real source code and manuals. As in the client's own files, each stands twice in its line. */
function turnMaker(cwd: string) {
  const packages = inBench('../node_modules');
  const corpus = readdirSync(packages, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?:\.d\.ts|README\.md)$/.test(path))
    .map((path) => readFileSync(join(packages, path), 'utf8'))
    .join('\n');
  const claude = claudeSteps(cwd);
  let turn = 0;
  return (days: number) => {
    turn++;
    const start = (turn * 104_729) % (corpus.length - 40_000);
    // Most results are short, and a few are very long. One call in ten is of an MCP tool.
    const text = corpus.slice(start, start + [300, 900, 200, 4_000, 1_500, 600, 25_000][turn % 7]);
    const name = turn % 10 === 0 ? `mcp__notes__tool_${turn % 23}` : 'Read';
    const [words, call, result] = claude.call(days, name, text);
    const details = {
      sessionId: 'x'.repeat(36),
      uuid: 'y'.repeat(36),
      parentUuid: 'z'.repeat(36),
      version: '2.1.358',
    };
    words.message.content[0].text = corpus.slice(start + 30_000, start + 30_700);
    return linesOf([
      { ...words, ...details },
      { ...call, ...details },
      { ...result, ...details, toolUseResult: text },
    ]);
  };
}
