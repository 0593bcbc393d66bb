import type { VNode } from 'preact';
import { formatCount, plainLine } from '../../src/model/format';
import { TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import type { ZoomTarget } from '../state/view';

interface Stop {
  label: string;
  place: ZoomTarget;
}

/** The way from all servers down to a place. */
export function stopsTo({ server, tool, range }: ZoomTarget, labelOf: (server: string) => string): Stop[] {
  const stops: Stop[] = [{ label: 'All servers', place: {} }];
  if (server !== undefined) stops.push({ label: labelOf(server), place: { server } });
  if (tool !== undefined) stops.push({ label: tool, place: { server, tool } });
  if (range) {
    const label = `Ranks ${formatCount(range[0] + 1)} to ${formatCount(range[1])}`;
    stops.push({ label, place: { server, range } });
  }
  return stops;
}

export function Trail({ stops, onGo }: { stops: Stop[]; onGo: (place: ZoomTarget) => void }): VNode {
  return (
    <nav class="trail" aria-label="Zoom">
      {stops.map(({ label, place }, index) =>
        index < stops.length - 1 ? (
          <>
            <TextButton onClick={() => onGo(place)}>{plainLine(label)}</TextButton>
            <Icon name="chevron" />
          </>
        ) : (
          <strong class="clipped" aria-current="location">
            {plainLine(label)}
          </strong>
        ),
      )}
    </nav>
  );
}
