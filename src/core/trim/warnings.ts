// What the user loses by a plan.
import { isOn } from '../../model/cost';
import { formatList, plainLine, plural } from '../../model/format';
import type { ServerRow } from '../../model/report';
import type { ToolRef } from '../../model/selection';
import type { Snapshot } from '../../model/snapshot';
import type { ServerChange, TrimWarning } from '../../model/trim';
import { groupBy } from '../base/group-by';
import type { TrimBase } from '../filters/trim-base';
import { needsOf } from '../snapshots/tool-needs';
import type { Proposal } from './propose';

/** Verbs that undo each other. */
const PAIRS = [
  ['start', 'stop'],
  ['start', 'end'],
  ['begin', 'end'],
  ['open', 'close'],
  ['create', 'delete'],
  ['enable', 'disable'],
  ['pause', 'resume'],
  ['lock', 'unlock'],
  ['connect', 'disconnect'],
  ['attach', 'detach'],
  ['subscribe', 'unsubscribe'],
  ['install', 'uninstall'],
] as const;

/** In the order of their weight. */
export function lossWarnings(
  { report, snapshots }: TrimBase,
  servers: readonly ServerChange[],
): TrimWarning[] {
  const rows = new Map(report.servers.map((row) => [row.id, row]));
  const losses = servers.flatMap((change) => {
    const row = rows.get(change.server);
    if (!row) return [];
    const gone = new Set(change.cut.map(({ tool }) => tool));
    const staying = (row.cost?.tools ?? [])
      .filter((tool) => isOn(tool) && !gone.has(tool.name))
      .map(({ name }) => name)
      .concat(change.restored.map(({ tool }) => tool));
    return { change, row, gone, staying, snapshot: snapshots.get(row.id) };
  });
  return (Object.keys(CHECKS) as (keyof typeof CHECKS)[]).flatMap((code) =>
    losses.flatMap((loss) => {
      const message = CHECKS[code](loss);
      return message === null ? [] : warning(code, loss.row.id, message);
    }),
  );
}

interface Loss {
  change: ServerChange;
  row: ServerRow;
  gone: ReadonlySet<string>;
  staying: readonly string[];
  snapshot: Snapshot | undefined;
}

const CHECKS = {
  cuts_used({ change, row }: Loss): string | null {
    const used = change.cut.flatMap(({ tool, use }) =>
      use?.callsAnywhere
        ? `${tool} (${plural(use.callsAnywhere, 'call')}${use.calls === 0 ? ' in other projects' : ''})`
        : [],
    );
    return used.length > 0
      ? `${row.label} loses ${plural(used.length, 'tool')} that you use: ${formatList(used)}.`
      : null;
  },

  cuts_needed({ change, row, gone, staying, snapshot }: Loss): string | null {
    if (!snapshot) return null;
    const [on, back] = [new Set(staying), new Set(change.restored.map(({ tool }) => tool))];
    const broken = staying.flatMap((tool) =>
      [...(needsOf(snapshot).get(tool) ?? [])].flatMap((needed) =>
        gone.has(needed) || (back.has(tool) && !on.has(needed)) ? `${tool} to ${needed}` : [],
      ),
    );
    return broken.length > 0
      ? `In ${row.label}, what stays sends the model to a tool that will be off: ${formatList(broken)}.`
      : null;
  },

  splits_pair({ row, gone, staying }: Loss): string | null {
    const byWords = new Map([...gone].map((tool) => [wordsOf(tool).join(' '), tool]));
    const split = staying.flatMap((tool) => {
      const other = oppositesOf(wordsOf(tool))
        .map((words) => byWords.get(words))
        .find(Boolean);
      return other ? `${tool} without ${other}` : [];
    });
    return split.length > 0 ? `${row.label} keeps half of a pair: ${formatList(split)}.` : null;
  },

  empties_server({ change: { left, switched, cut }, row }: Loss): string | null {
    if (left > 0 || cut.length === 0) return null;
    const tools = ['its last tool', 'both its tools'][cut.length - 1] ?? `all ${plural(cut.length, 'tool')}`;
    return `${row.label} loses ${tools}${switched === 'off' ? ', and is switched off' : ''}.`;
  },
};

function wordsOf(name: string): string[] {
  return name.split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}

/** A tool that creates is of use without the one that deletes, but not the other way round. */
function oppositesOf(words: readonly string[]): string[] {
  return words.flatMap((word, index) =>
    PAIRS.flatMap(([first, second]) => {
      const other = word === second ? first : word === first && first !== 'create' ? second : null;
      return other === null ? [] : words.with(index, other).join(' ');
    }),
  );
}

export function sparedWarnings({ report }: TrimBase, { spared }: Proposal): TrimWarning[] {
  const labels = new Map(report.servers.map(({ id, label }) => [id, label]));
  return [...groupBy(spared, ({ server }) => server)].map(([server, tools]) => {
    const names = formatList(tools.map(({ tool, neededBy }) => `${tool} (for ${neededBy})`));
    const message = `${labels.get(server) ?? server} keeps what its other tools send the model to: ${names}.`;
    return warning('keeps_needed', server, message);
  });
}

export function manualWarnings({ report }: TrimBase, manual: readonly ToolRef[]): TrimWarning[] {
  return [...groupBy(manual, ({ server }) => server)].map(([server, tools]) => {
    const label = report.servers.find(({ id }) => id === server)?.label ?? server;
    const names = formatList(tools.map(({ tool }) => tool));
    const advice = `Switch ${tools.length > 1 ? 'them' : 'it'} in ${report.clientInfo?.name ?? 'the client'} itself.`;
    return warning('cannot_switch', server, `No edit can switch ${names} of ${label}. ${advice}`);
  });
}

export function warning(code: TrimWarning['code'], server: string | null, message: string): TrimWarning {
  return { code, server, message: plainLine(message) };
}
