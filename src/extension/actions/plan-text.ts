import { plainLine, tokenFormat } from '../../model/format';
import type { ClientInfo } from '../../model/report';
import { nameOf, type Selection } from '../../model/selection';
import type { TrimPlan } from '../../model/trim';

/** A plan for the user to read. It shows the masked diffs, never the files' own text. */
export function planText(clientName: string, plan: TrimPlan): string {
  const { before, after, edits, guards, manual, notes } = plan;
  return joinSections([
    edits.length > 0
      ? `${clientName}: from ${tokenFormat(plan).marked(before)} to ${tokenFormat(plan).marked(after)} tokens.\nNothing is written until you apply it.`
      : `There is no edit to make in the files of ${clientName}.`,
    ...edits.map(({ diff }) => diff.trimEnd()),
    notes.map(plainLine).map(wrap).join('\n'),
    list(
      'These deny rules stay:',
      guards.map(({ rule, file }) => `${rule} in ${file}`),
    ),
    list(`Switch these in ${clientName} itself:`, manual.map(nameOf)),
  ]);
}

/** What to do in a tool picker. */
export function checklistText({ unseen }: ClientInfo, { drop, restore }: Selection): string {
  return joinSections([
    list('Untick these in the tool picker:', drop.map(nameOf)),
    list('Tick these:', restore.map(nameOf)),
    unseen ?? '',
  ]);
}

/** The text has half a window, and the editor does not wrap it. */
function wrap(line: string): string {
  return line.replace(/(.{1,60})(?: |$)/g, '$1\n').trimEnd();
}

function list(heading: string, items: readonly string[]): string {
  return items.length > 0 ? [heading, ...items.map((item) => `  ${plainLine(item)}`)].join('\n') : '';
}

function joinSections(sections: readonly string[]): string {
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
