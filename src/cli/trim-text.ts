import { unifiedDiff } from '../core/formats/unified-diff';
import { describeCallCount, describeChange, RANKINGS } from '../model/describe-trim';
import { formatCount, formatShare, plainLine, plural, shellQuote, tokenFormat } from '../model/format';
import type { Report } from '../model/report';
import { nameOf } from '../model/selection';
import type { ServerOptions } from '../model/server-options';
import { toolsOf, type TrimPlan } from '../model/trim';

/** The plan for a terminal: the figures, the tools, the diffs, then what the user should know before writing. */
export function planText(report: Report, plan: TrimPlan): string {
  const { servers, ranking, isByHand, manual, warnings, edits, notes } = plan;
  const [cut, restored] = [toolsOf(servers, 'cut').length, toolsOf(servers, 'restored').length];
  const counts = [
    cut > 0 && `Cut ${plural(cut, 'tool')}.`,
    restored > 0 && `Switch on ${plural(restored, 'tool')}.`,
  ];
  return joined([
    [...headline(report, plan), [...counts, ranking && RANKINGS[ranking]].filter(Boolean).join(' ')].filter(
      Boolean,
    ),
    // Where everything is the user's to switch, the list of that names the tools.
    ...(isByHand ? [] : serverSections(plan)),
    ...edits.map((edit) => unifiedDiff(edit).trimEnd().split('\n')),
    titled(`Switch these in ${report.clientInfo?.name ?? ''} itself:`, manual.map(nameOf)),
    warnings.flatMap(({ code, message }) => (code === 'cannot_switch' ? [] : `Warning: ${message}`)),
    notes,
  ]);
}

export function optionsText(server: string, { product, docs, checked, options }: ServerOptions): string {
  const basis = checked.version === null ? 'read in its documentation' : `checked against ${checked.version}`;
  return joined([
    [`${server} is ${product}. Its options were ${basis} on ${checked.date}.`, docs],
    ...options.map(({ id, written, description, groups, chosen, isSet }) =>
      titled(`--option ${shellQuote(`${server}/${id}${groups ? '=GROUP,GROUP' : ''}`)}`, [
        `Sets ${written}. ${description}`,
        ...(groups ? [`Groups: ${groups.join(', ')}`] : []),
        ...(isSet ? [`It is set now${chosen?.length ? `, to ${chosen.join(', ')}` : ''}.`] : []),
      ]),
    ),
  ]);
}

function headline({ clientInfo, window, encoding }: Report, plan: TrimPlan): string[] {
  const { before, after, figure, model, loaded } = plan;
  const format = tokenFormat(plan);
  const counted = figure === 'up-front' ? 'tokens up front' : 'tokens';
  const basis = `${formatShare(after / window)} of ${formatCount(window)}, ${model?.name ?? encoding}`;
  return [
    `${clientInfo?.name ?? ''}: ${format.marked(before)} → ${format.marked(after)} ${counted} (${format.delta(after - before)}), ${basis}`,
    loaded.before === before
      ? ''
      : `Fully loaded: ${format.marked(loaded.before)} → ${format.marked(loaded.after)} tokens`,
  ];
}

function serverSections(plan: TrimPlan): string[][] {
  const format = tokenFormat(plan);
  const all = plan.servers.flatMap(({ cut, restored }) => [...cut, ...restored]);
  const width = format.delta(all.reduce((most, { tokens }) => Math.max(most, tokens), 1)).length;
  return plan.servers.map((change) => {
    const { server, cut, restored, delta } = change;
    const lines = [...cut.map((tool) => ({ ...tool, tokens: -tool.tokens })), ...restored].map(
      ({ tool, tokens, use }) =>
        [format.delta(tokens).padStart(width), nameOf({ server, tool }), describeCallCount(use)]
          .join('  ')
          .trimEnd(),
    );
    const title = `${server}: ${describeChange(change)}${delta === null ? '' : ` (${format.delta(delta)})`}`;
    return [title, ...lines.map((line) => `  ${line}`)];
  });
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}

function joined(sections: readonly (readonly string[])[]): string {
  // Tabs are a file's indentation; anything else that a terminal would act on is a stranger's.
  const plain = (line: string): string => line.split('\t').map(plainLine).join('\t');
  const blocks = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(plain).join('\n'));
  return `${blocks.join('\n\n')}\n`;
}
