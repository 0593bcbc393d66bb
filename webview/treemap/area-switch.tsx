import type { VNode } from 'preact';
import { TextButton } from '../parts/controls';
import { Segments } from '../parts/segments';
import { useHost, usePanel } from '../state/panel';
import { type Area, FIRST_VIEW } from '../state/view';

const AREAS: { id: Area; label: string; title: string }[] = [
  { id: 'definitions', label: 'Definitions', title: 'The size of each definition, fully loaded' },
  {
    id: 'use',
    label: 'Cost in use',
    title: 'What was sent with each request, loaded and returned over the period',
  },
];

/** Says what the area stands for, and switches it once use is known. */
export function AreaSwitch(): VNode | null {
  const { report, current, hasUse, area, view, update } = usePanel();
  const host = useHost();
  if (host && report.clientInfo?.offersUsage)
    return <TextButton onClick={() => host.showUsage()}>Show which tools you use…</TextButton>;
  if (!hasUse)
    return current.total.tokens === current.total.upFront ? null : (
      <span class="muted small">fully loaded</span>
    );
  // A range of ranks, and some columns, belong to one area.
  const choose = (id: Area): void =>
    update({ area: id, place: { ...view.place, range: undefined }, sort: FIRST_VIEW.sort });
  return <Segments label="Area" options={AREAS} chosen={area} onChoose={choose} />;
}
