import type { VNode } from 'preact';
import { plainLine } from '../../src/model/format';
import type { ShownPlan } from '../../src/model/review';
import { TextButton } from '../parts/controls';
import { useHost, usePanel } from '../state/panel';
import type { ReviewState } from './use-review';

const VERBS = { created: 'Creates', edited: 'Edits', deleted: 'Deletes' };

/** The files that Apply changes, each with its diff. */
export function Edits({ state: { goal }, plan }: { state: ReviewState; plan: ShownPlan }): VNode | null {
  const { clientInfo, editor } = usePanel().report;
  const host = useHost();
  const { id, files, notes, servers } = plan;
  const hasPicker = goal.kind === 'cut' && clientInfo?.trim === 'agent' && clientInfo.id === editor;
  if (files.length + servers.length + plan.manual.length === 0) return null;
  return (
    <div class="edits stack">
      {files.map(({ file, label, change }, index) => (
        <p key={file} title={plainLine(file)}>
          {VERBS[change]} <span class="code">{plainLine(label)}</span>{' '}
          <TextButton onClick={() => host?.showDiff(id, index)}>Show the diff</TextButton>
        </p>
      ))}
      {notes.map((note) => (
        <p class="muted">{plainLine(note)}</p>
      ))}
      {hasPicker && (
        <TextButton onClick={() => host?.useToolPicker(id)}>Use the tool picker instead…</TextButton>
      )}
    </div>
  );
}
