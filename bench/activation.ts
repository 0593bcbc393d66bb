import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Editor } from '../test/editor/support/editor';
import { FIGURE, openObserved } from './in-editor';
import { median, milliseconds, type Result } from './results';
import { inBench, NINE_SERVERS } from './run-program';

const STARTS = 11;
// Long enough for a window's start-up work to end before it is reloaded.
const SETTLE_MS = 4_000;

// Runs in the page, and notes when each status bar item is first there.
const NOTE_ARRIVALS = `
  window.arrivals = {};
  new MutationObserver(() => {
    for (const { textContent } of document.querySelectorAll('.statusbar-item')) {
      if (textContent.includes('Empty 0')) arrivals.empty ??= performance.now();
      if (${FIGURE}.test(textContent)) arrivals.figure ??= performance.now();
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });`;

export async function benchActivation(): Promise<Result[]> {
  const editor = await openObserved(NINE_SERVERS);
  await editor.runCommand('Re-weigh All Servers');
  await editor.statusItem(/MCP \d\d(\.\d)?k · \d+%\s*$/).waitFor();
  await editor.page.addInitScript(NOTE_ARRIVALS);
  const starts = [];
  for (let start = 0; start < STARTS; start++) starts.push(await timeStart(editor));
  await editor.close();

  const [later, held] = [median(starts.map(({ later }) => later)), median(starts.map(({ held }) => held))];
  const bundle = readFileSync(inBench('../dist/extension.cjs'), 'utf8');
  const isLight = !/bpe_ranks|notifications\/initialized|TOMLTable|YAMLParseError/.test(bundle);
  return [
    {
      work: 'Stored figure on screen, against an empty extension',
      target: '100 ms more',
      measured: `${milliseconds(Math.max(0, later))} more`,
      isMet: later <= 100,
    },
    {
      work: 'Extension host held at activation',
      target: '60 ms',
      measured: milliseconds(held),
      isMet: held <= 60,
    },
    {
      work: "The host's bundle",
      target: 'No tokenizer, SDK or parser',
      measured: `${Math.round(bundle.length / 1_000)} kB, ${isLight ? 'with none' : 'with one of them'}`,
      isMet: isLight,
    },
  ];
}

/** How much later than the empty extension's item the figure is on screen, and how long MCP Tare held the host. */
async function timeStart(editor: Editor) {
  await setTimeout(SETTLE_MS);
  await editor.reload();
  const arrived = await editor.page.waitForFunction('arrivals.figure && arrivals.empty && arrivals');
  const { figure, empty } = await arrived.jsonValue();
  const timed = await editor.statusItem('Observer timed').innerText();
  return { later: figure - empty, held: Number(/[\d.]+/.exec(timed)[0]) };
}
