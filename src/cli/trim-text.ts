import { isOn } from '../model/cost';
import { formatCount, formatShare, plainLine, plural, tokenFormat } from '../model/format';
import type { Report } from '../model/report';
import { nameOf, onAfter, type ToolRef } from '../model/selection';
import { activeRows, tally } from '../model/totals';
import type { TrimPlan } from '../model/trim';

/** The plan for a terminal: the figures, the tools, the diffs, then what is left to the user. */
export function planText(report: Report, plan: TrimPlan, ranked: boolean): string {
  const name = report.clientInfo?.name ?? '';
  const sections = [
    [headline(report, plan)],
    ...toolSections(report, plan, ranked),
    ...plan.edits.map(({ diff }) => diff.trimEnd().split('\n')),
    titled(`Switch these in ${name} itself:`, plan.manual.map(nameOf)),
    plan.notes,
  ];
  // Tabs are a file's indentation; anything else that a terminal would act on is a stranger's.
  const plain = (line: string): string => line.split('\t').map(plainLine).join('\t');
  const blocks = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(plain).join('\n'));
  return `${blocks.join('\n\n')}\n`;
}

function headline(report: Report, { before, after }: TrimPlan): string {
  const { clientInfo, figure, window, encoding, model } = report;
  const format = tokenFormat(report);
  const counted = figure === 'up-front' ? 'tokens up front' : 'tokens';
  const basis = `${formatShare(after / window)} of ${formatCount(window)}, ${model?.name ?? encoding}`;
  return `${clientInfo?.name ?? ''}: ${format.marked(before)} → ${format.marked(after)} ${counted} (${format.delta(after - before)}), ${basis}`;
}

function toolSections(report: Report, plan: TrimPlan, ranked: boolean): string[][] {
  const { cut, restored } = switchedBy(report, plan);
  const width = formatCount(
    [...cut, ...restored].reduce((most, { tokens }) => Math.max(most, tokens), 0),
  ).length;
  const lines = (tools: readonly Switched[]): string[] =>
    tools.map((tool) => `${tokenFormat(report).count(tool.tokens).padStart(width)}  ${nameOf(tool)}`);
  const ranking = 'ranked by size alone (protect one with --keep)';
  // Where everything is the user's to switch, the list of that names the tools.
  if (report.clientInfo?.trim === 'manual')
    return ranked && cut.length > 0 ? [[`The cuts are ${ranking}.`]] : [];
  return [
    titled(`Cut ${plural(cut.length, 'tool')}${ranked ? `, ${ranking}` : ''}:`, lines(cut)),
    titled(`Restore ${plural(restored.length, 'tool')}:`, lines(restored)),
  ];
}

type Switched = ToolRef & { tokens: number };

/** What the plan changes, heaviest first. */
export function switchedBy(
  report: Report,
  { selection }: TrimPlan,
): { cut: Switched[]; restored: Switched[] } {
  const willBeOn = onAfter(selection);
  const isDeferred = report.figure === 'up-front' && tally(report).defers;
  const turned = (on: boolean): Switched[] =>
    activeRows(report)
      .flatMap(({ id, cost }) =>
        (cost?.tools ?? [])
          .filter((tool) => willBeOn(id, tool) === on && isOn(tool) !== on)
          .map(({ name, tokens, deferredTokens }) => ({
            server: id,
            tool: name,
            tokens: isDeferred ? (deferredTokens ?? tokens) : tokens,
          })),
      )
      .sort((a, b) => b.tokens - a.tokens);
  return { cut: turned(false), restored: turned(true) };
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}
