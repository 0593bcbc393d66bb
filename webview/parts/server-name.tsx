import type { VNode } from 'preact';
import { plainLine } from '../../src/model/format';
import { usePanel } from '../state/panel';

/** A server's name behind its colour. */
export function ServerName({ id }: { id: string }): VNode {
  const { hues, labelOf } = usePanel();
  const hue = hues.get(id);
  return (
    <span class="server-name">
      <span class={hue === undefined ? 'swatch neutral' : 'swatch hued'} style={{ '--hue': hue }} />
      <span class="clipped">{plainLine(labelOf(id))}</span>
    </span>
  );
}
