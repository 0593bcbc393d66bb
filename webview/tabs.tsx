import './tabs.css';
import type { VNode } from 'preact';
import type { Diff } from '../src/model/diff';
import type { PanelTab } from '../src/model/panel-protocol';
import { activeRows } from '../src/model/totals';
import { Breakdown } from './breakdown';
import { BaselineChanges, Changes } from './changes/changes';
import { Compare } from './compare/compare';
import { Badge } from './parts/controls';
import { Findings } from './findings/findings';
import { stepFor } from './parts/keys';
import { useHost, usePanel } from './state/panel';

interface Tab {
  id: PanelTab;
  label: string;
  count?: number;
  content: VNode | null;
}

export function Tabs({ diff }: { diff: Diff | null }): VNode {
  const { report, findings, view, update } = usePanel();
  const host = useHost();
  const breakdown: Tab = { id: 'breakdown', label: 'Breakdown', content: <Breakdown /> };
  const all: Tab[] = [
    breakdown,
    { id: 'findings', label: 'Findings', count: findings.length, content: <Findings /> },
    {
      id: 'changes',
      label: 'Changes',
      count: activeRows(report).filter((row) => row.growth?.unacknowledged).length,
      content: host ? <Changes /> : diff && <BaselineChanges diff={diff} />,
    },
    { id: 'compare', label: 'Clients', content: host || report.clients.length > 1 ? <Compare /> : null },
  ];
  const tabs = all.filter((tab) => tab.content);
  const current = tabs.find((tab) => tab.id === view.tab) ?? breakdown;

  const onKeyDown = (event: KeyboardEvent): void => {
    const index = stepFor(event.key, tabs.indexOf(current), tabs.length);
    const next = index === null ? undefined : tabs[index];
    if (!next) return;
    event.preventDefault();
    update({ tab: next.id });
    document.getElementById(`tab-${next.id}`)?.focus();
  };

  return (
    <>
      <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
        {tabs.map(({ id, label, count }) => (
          <button
            key={id}
            id={`tab-${id}`}
            role="tab"
            aria-selected={id === current.id}
            aria-controls="tab-panel"
            tabIndex={id === current.id ? 0 : -1}
            onClick={() => update({ tab: id })}
          >
            {label} {count ? <Badge>{count}</Badge> : null}
          </button>
        ))}
      </div>
      <div
        key={current.id}
        id="tab-panel"
        class="tab-panel"
        role="tabpanel"
        aria-labelledby={`tab-${current.id}`}
        tabIndex={current === breakdown ? undefined : 0}
      >
        {current.content}
      </div>
    </>
  );
}
