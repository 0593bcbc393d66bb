import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useEffect, useMemo } from 'preact/hooks';
import type { ToolCost } from '../../src/model/cost';
import type { Finding } from '../../src/model/finding';
import { type TokenFormat, tokenFormat } from '../../src/model/format';
import type { PanelHost } from '../../src/model/panel-protocol';
import type { Report, ServerRow } from '../../src/model/report';
import {
  isEmpty,
  NO_CHANGE,
  onAfter,
  type Selection,
  selectionFor,
  type ToolRef,
  without,
} from '../../src/model/selection';
import { foldFindings } from '../../src/model/small-findings';
import { activeRows, type Tally, tally, type ToolTest } from '../../src/model/totals';
import { assignHues } from './hues';
import { toggled } from './selection';
import { type Area, type View, type ViewChange, withSelection } from './view';

export interface PanelProps {
  report: Report;
  view: View;
  update: (change: ViewChange) => void;
}

/** What every part of the page reads. */
export interface Panel extends PanelProps {
  /** The measured rows of the total. */
  rows: ServerRow[];
  findings: Finding[];
  /** Those that save too little to be among `findings`. */
  smallFindings: Finding[];
  hues: Map<string, number>;
  /** The server and tool that are zoomed to, while they exist. */
  server: ServerRow | null;
  tool: ToolCost | null;
  /** What a server is called, by its id. */
  labelOf: (server: string) => string;
  /** Writes the report's numbers of tokens. */
  format: TokenFormat;
  /** Whether the client's history is known. */
  hasUse: boolean;
  area: Area;
  canTrim: boolean;
  selection: Selection;
  isTicked: ToolTest;
  /** The totals with the selection applied. */
  current: Tally;
  select: (selection: Selection) => void;
  toggle: (server: string, tools: readonly ToolCost[]) => void;
}

export const HostContext = createContext<PanelHost | null>(null);
const PanelContext = createContext<Panel | null>(null);

export function useHost(): PanelHost | null {
  return useContext(HostContext);
}

export function usePanel(): Panel {
  const panel = useContext(PanelContext);
  if (!panel) throw new Error('There is no report to show.');
  return panel;
}

export function PanelProvider({ children, ...props }: PanelProps & { children: ComponentChildren }): VNode {
  const { report, view, update } = props;
  const client = report.client ?? '';
  const ticks = view.selections[client] ?? NO_CHANGE;
  const keep = view.preferences[client]?.keep;
  const listed = useMemo(() => listsOf(report, view, keep ?? []), [report, keep]);
  useEffect(() => update({ hues: [...listed.hues] }), [JSON.stringify([...listed.hues])]);
  const trimmed = useMemo(() => {
    // Ticks can outlive the tools that they name.
    const selection = selectionFor(report, onAfter(ticks));
    const isTicked = onAfter(selection);
    return { selection, isTicked, current: tally(report, isTicked) };
  }, [report, ticks]);

  const host = useHost();
  const hasTicks = !isEmpty(trimmed.selection);
  useEffect(() => host?.noteTicks(hasTicks), [hasTicks]);

  const server = listed.rows.find((row) => row.id === view.place.server) ?? null;
  const select = (selection: Selection): void => update(withSelection(client, selection));
  const hasUse = listed.rows.some(({ use }) => use);
  // The definitions of a client that defers them say little of what they cost.
  const area = hasUse ? (view.area ?? (report.figure === 'up-front' ? 'use' : 'definitions')) : 'definitions';
  const panel: Panel = {
    ...props,
    ...listed,
    ...trimmed,
    server,
    tool: server?.cost?.tools.find((tool) => tool.name === view.place.tool) ?? null,
    format: tokenFormat(report),
    hasUse,
    area,
    canTrim: host !== null && report.clientInfo !== null,
    select,
    toggle: (id, tools) => select(selectionFor(report, toggled(id, tools, trimmed.isTicked))),
  };
  return <PanelContext value={panel}>{children}</PanelContext>;
}

function listsOf(
  report: Report,
  view: View,
  keep: readonly ToolRef[],
): Pick<Panel, 'rows' | 'findings' | 'smallFindings' | 'hues' | 'labelOf'> {
  const inView = new Set(report.servers.filter((row) => row.inView).map((row) => row.id));
  const labels = new Map(report.servers.map(({ id, label }) => [id, label]));
  const isOverruled = ({ rule, server, drop }: Finding): boolean =>
    rule.startsWith('unused_') &&
    drop.length > 0 &&
    without(
      drop.map((tool) => ({ server, tool })),
      keep,
    ).length === 0;
  const { shown, small } = foldFindings(
    report.findings.filter((finding) => inView.has(finding.server) && !isOverruled(finding)),
    report,
  );
  return {
    labelOf: (id) => labels.get(id) ?? id,
    rows: activeRows(report).filter((row) => row.cost),
    findings: shown,
    smallFindings: small,
    hues: assignHues(activeRows(report), view.hues),
  };
}
