import { formatCount, messageOf } from '../../../src/model/format';
import { sum } from '../../../src/model/totals';
import type { Driver } from '../drivers/driver';
import { opencode } from '../drivers/opencode';
import { LONG, SEARCHED } from './plan';
import { play } from './play';
import { SCENES, type Scene } from './scenes';
import { FIELDS, truthOf, type ToolCounts } from './truth';

// Not the other suites' constant, whose import clears the environment that the clients' install needs.
const SQLITE_NODE = process.getBuiltinModule('node:sqlite') ? process.execPath : process.env.SQLITE_NODE;
const COLUMNS = ['requests', ...FIELDS];

/** Prints a row of what MCP Tare read for each scene, with every difference below it. Returns how many failed. */
export async function reportUsage(drivers: Driver[]) {
  console.log('\nuse of tools, as read from the transcripts');
  printRow('', '', COLUMNS);
  let failures = 0;
  for (const scene of SCENES.filter(({ driver }) => drivers.includes(driver))) {
    const label = scene.mode ? `${scene.driver.id}, ${scene.mode}` : scene.driver.id;
    const node = scene.driver === opencode ? SQLITE_NODE : process.execPath;
    if (!node) {
      const rule = '!'.repeat(80);
      console.log(
        `${rule}\nSKIPPED: ${label} DID NOT RUN. It needs Node 22.15, or SQLITE_NODE set to one.\n${rule}`,
      );
      // As in the other suites, CI may skip nothing.
      if (process.env.CI === 'true') failures++;
      continue;
    }
    const { figures, faults } = await compare(scene, node).catch((error) => ({
      figures: [],
      faults: [messageOf(error)],
    }));
    printRow(faults.length === 0 ? 'ok' : 'FAIL', label, figures.map(formatCount));
    for (const fault of faults) console.log(`        ${fault}`);
    if (faults.length > 0) failures++;
  }
  return failures;
}

/** Tool by tool, so that a count that went to the wrong one cannot hide in a total. */
async function compare(scene: Scene, node: string) {
  const { logs, reading } = await play(scene, node);
  const truth = truthOf(scene, logs);
  const tools: ToolCounts[] = reading.servers.flatMap((server) => server.tools);
  const unlisted = SEARCHED.filter((name) => !tools.some((tool) => tool.name === name));
  const faults: string[] = [
    ...reading.problems,
    ...unlisted.map((name) => `${name} is not in the report.`),
    ...difference('requests', reading.requests, truth.requests),
    ...tools.flatMap((tool) =>
      FIELDS.flatMap((field) => {
        const slack = tool.name === LONG && field === 'resultTokens' ? scene.slack : 0;
        return difference(`${field} of ${tool.name}`, tool[field], truth.ofTool(tool.name)[field], slack);
      }),
    ),
  ];
  const totals = FIELDS.map((field) => sum(tools, (tool) => tool[field]));
  return { figures: [reading.requests ?? 0, ...totals], faults };
}

function difference(subject: string, read: number | null, actual: number, slack = 0) {
  return read !== null && Math.abs(read - actual) <= slack
    ? []
    : [`${subject}: read ${read}, actual ${actual}`];
}

function printRow(verdict: string, label: string, cells: string[]) {
  const figures = cells.map((cell, at) => cell.padStart(COLUMNS[at].length));
  console.log(`  ${verdict.padEnd(4)}  ${label.padEnd(20)} ${figures.join('  ')}`);
}
