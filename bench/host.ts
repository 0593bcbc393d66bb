import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { eventually, type Editor } from '../test/editor/support/editor';
import { scratchFolder } from '../test/support/scratch';
import { FIGURE, openObserved } from './in-editor';
import { manyTools } from './many-tools';
import { median, milliseconds, type Result } from './results';
import { inBench } from './run-program';

const RUNS = 5;
// Past the worker's own wait for more work.
const WIND_DOWN_MS = 15_000;
const IDLE_MS = 60_000;

export async function benchHost(): Promise<Result[]> {
  const many = {
    command: process.execPath,
    args: [inBench('../test/fixtures/servers/listing.mjs'), await manyTools(5_000)],
  };
  const editor = await openObserved(scratchFolder({ '.vscode/mcp.json': { servers: { many } } }));
  await editor.openFile('.vscode/mcp.json');
  await editor.runCommand('Show Context Budget');

  const longest = [];
  for (let run = 1; run <= RUNS; run++)
    longest.push((await observe(editor, () => weigh(editor, run))).longestTaskMs);
  await editor.runCommand('View: Close All Editors');
  await setTimeout(WIND_DOWN_MS);
  const { timers, pid } = await observe(editor, () => setTimeout(IDLE_MS));
  const processes = ownProcessesOf(pid);
  await editor.close();

  return [
    {
      work: 'Longest task in the extension host while 5,000 tools are weighed',
      target: '30 ms',
      measured: `${milliseconds(median(longest))} (worst run: ${milliseconds(Math.max(...longest))})`,
      isMet: Math.max(...longest) <= 30,
    },
    {
      work: 'A minute idle, panel closed',
      target: 'No process, no polling',
      measured: `${processes} processes, ${timers} timers fired`,
      isMet: processes === 0 && timers === 0,
    },
  ];
}

async function weigh(editor: Editor, run: number) {
  await editor.runCommand('Re-weigh All Servers');
  await eventually(() => {
    if (editor.log().split('listed 5,000 tools').length <= run)
      throw new Error('The server was not weighed.');
  });
  await editor
    .statusItem(FIGURE)
    .filter({ hasNot: editor.page.locator('.codicon-modifier-spin') })
    .waitFor();
  // The views are brought up to date after the status bar.
  await setTimeout(2_000);
}

async function observe(editor: Editor, work: () => Promise<unknown>) {
  await editor.runCommand('Observer start');
  await editor.statusItem('Observer watching').waitFor();
  await work();
  await editor.runCommand('Observer stop');
  return JSON.parse(/{.*}/.exec(await editor.statusItem('Observer saw').innerText())[0]);
}

// The editor's language servers are children of the host too.
function ownProcessesOf(host: number): number {
  return execFileSync('ps', ['-A', '-o', 'ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => Number.parseInt(line) === host && line.includes('mcp-tare.mcp-tare')).length;
}
