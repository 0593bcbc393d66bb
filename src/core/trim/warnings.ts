// What the user loses by a plan, and how far the evidence for it goes.
import { isOn } from '../../model/cost';
import { formatList, plainLine, plural } from '../../model/format';
import type { ServerRow } from '../../model/report';
import type { ToolRef } from '../../model/selection';
import type { Snapshot } from '../../model/snapshot';
import type { ServerChange, TrimWarning } from '../../model/trim';
import { LEAST_DAYS } from '../../model/usage';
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
    if (!row || change.cut.length === 0) return [];
    const gone = new Set(change.cut.map(({ tool }) => tool));
    const staying = (row.cost?.tools ?? [])
      .filter((tool) => isOn(tool) && !gone.has(tool.name))
      .map(({ name }) => name);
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

  cuts_needed({ row, gone, staying, snapshot }: Loss): string | null {
    if (!snapshot) return null;
    const broken = staying.flatMap((tool) =>
      [...(needsOf(snapshot).get(tool) ?? [])].flatMap((needed) =>
        gone.has(needed) ? `${tool} to ${needed}` : [],
      ),
    );
    return broken.length > 0
      ? `In ${row.label}, what stays sends the model to a tool that goes: ${formatList(broken)}.`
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
    if (left > 0) return null;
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

/** On the cuts that were proposed rather than ticked. `byUse` says whether they were chosen by the history. */
export function proposalWarnings(
  { report }: TrimBase,
  { spared }: Proposal,
  servers: readonly ServerChange[],
  byUse: boolean,
): TrimWarning[] {
  const rows = new Map(report.servers.map((row) => [row.id, row]));
  const needed = [...groupBy(spared, ({ server }) => server)].map(([server, tools]) => {
    const names = formatList(tools.map(({ tool, neededBy }) => `${tool} (for ${neededBy})`));
    const label = rows.get(server)?.label ?? server;
    return warning(
      'keeps_needed',
      server,
      `${label} keeps what its other tools send the model to: ${names}.`,
    );
  });
  const young = servers.flatMap(({ server, cut }) => {
    const { label = server, use } = rows.get(server) ?? {};
    return byUse && cut.length > 0 && use && use.evidence.days < LEAST_DAYS ? { label, use } : [];
  });
  if (young.length === 0) return needed;
  const days = Math.max(...young.map(({ use }) => use.evidence.days));
  const requests = Math.max(...young.map(({ use }) => use.requests));
  const length = `${days === 0 ? 'less than a day' : `only ${plural(days, 'day')}`} of history, with ${plural(requests, 'request')}`;
  const message = `For ${formatList(young.map(({ label }) => label))} there is ${length}. A tool that you need now and then may go.`;
  return [warning('little_history', null, message), ...needed];
}

export function manualWarnings({ report }: TrimBase, manual: readonly ToolRef[]): TrimWarning[] {
  return [...groupBy(manual, ({ server }) => server)].map(([server, tools]) => {
    const label = report.servers.find(({ id }) => id === server)?.label ?? server;
    const names = formatList(tools.map(({ tool }) => tool));
    const advice = `Switch ${tools.length > 1 ? 'them' : 'it'} in ${report.clientInfo?.name ?? 'the client'} itself.`;
    return warning('cannot_switch', server, `No edit can switch ${names} of ${label}. ${advice}`);
  });
}

function warning(code: TrimWarning['code'], server: string | null, message: string): TrimWarning {
  return { code, server, message: plainLine(message) };
}
