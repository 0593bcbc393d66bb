import { createInterface } from 'node:readline';
import { approvalSections } from '../core/formats/sections/launches';
import { printForTerminal } from '../core/formats/terminal';
import { plural } from '../model/format';
import type { ServerRow } from '../model/report';
import { output, styleOf } from './output';

const CONSEQUENCE =
  'Weighing runs these commands and calls these URLs. An approval is remembered until its entry changes, and lets the editor extension weigh that server again in the background.';

/** Shows what would run, and returns the rows that the user approves. */
export async function askApproval(rows: ServerRow[]): Promise<ServerRow[]> {
  const intro = {
    label: 'Approve',
    text: `${plural(rows.length, 'server')} ${rows.length === 1 ? 'needs' : 'need'} your approval to start in this project, whose files can decide what runs.`,
  };
  const question =
    rows.length === 1 ? 'Approve it? [y/N] ' : 'Approve all, none, or some by number? [y/N/1,2] ';
  output.stderr(
    printForTerminal(
      [
        { blocks: [{ type: 'facts', facts: [intro] }] },
        ...approvalSections(rows),
        { blocks: [{ type: 'remark', text: CONSEQUENCE }] },
      ],
      styleOf(process.stderr),
    ),
  );
  output.stderr(`\n${question}`);

  // The terminal's own line editing is enough, and it leaves Ctrl-C a signal.
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    for await (const line of lines) {
      const chosen = parseChoice(line, rows);
      if (chosen) return chosen;
      output.stderr(question);
    }
    return [];
  } finally {
    lines.close();
    output.stderr('\n');
  }
}

/** Null when the answer is unclear, which must never count as consent. */
function parseChoice(line: string, rows: ServerRow[]): ServerRow[] | null {
  const answer = line.trim().toLowerCase();
  if (['y', 'yes', 'all'].includes(answer)) return rows;
  if (['', 'n', 'no', 'none'].includes(answer)) return [];
  const chosen = answer
    .split(/[\s,]+/)
    .map((word) => (/^\d+$/.test(word) ? rows[Number(word) - 1] : undefined));
  return chosen.every((row) => row !== undefined) ? chosen : null;
}
