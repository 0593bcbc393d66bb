import type { Basis } from '../../model/basis';
import type { EntryDetail, Report, ServerRow, Source } from '../../model/report';
import { isActive } from '../../model/totals';
import { fileKey } from '../window/file-key';

/** A server's entry in a config file. */
export interface ServerPlace {
  row: ServerRow;
  source: Source;
  /** How the entry's own client counts it. Undefined while it has no figure. */
  detail: EntryDetail | undefined;
}

/** One per entry. Where several clients read a file, the selected one speaks for it, else one that uses it. */
export function serverPlaces(report: Report): ServerPlace[] {
  const rank = ({ client, status }: Source): number =>
    client === report.client ? 2 : Number(isActive(status));
  const details = new Map(report.entries.map((entry) => [`${entry.client} ${entry.server}`, entry]));
  const places = new Map<string, ServerPlace>();
  for (const row of report.servers) {
    for (const source of row.sources) {
      const key = JSON.stringify([fileKey(source.file), source.keyPath]);
      const rival = places.get(key);
      if (!rival || rank(source) > rank(rival.source))
        places.set(key, {
          row,
          source,
          detail: isActive(source.status) ? details.get(`${source.client} ${row.id}`) : undefined,
        });
    }
  }
  return [...places.values()];
}

/** Each entry is counted for its own client's model. */
export function basisOf({ source }: ServerPlace, report: Report): Pick<Basis, 'model' | 'window' | 'figure'> {
  return report.clients.find(({ id }) => id === source.client) ?? report;
}
