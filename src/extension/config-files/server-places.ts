import type { Report, ServerRow, Source } from '../../model/report';
import { isActive } from '../../model/totals';
import { fileKey } from '../window/file-key';

/** A server's entry in a config file. */
export interface ServerPlace {
  row: ServerRow;
  source: Source;
}

/** One per entry. Where several clients read a file, the selected one speaks for it, else one that uses it. */
export function serverPlaces(report: Report): ServerPlace[] {
  const rank = ({ client, status }: Source): number =>
    client === report.client ? 2 : Number(isActive(status));
  const places = new Map<string, ServerPlace>();
  for (const row of report.servers) {
    for (const source of row.sources) {
      const key = JSON.stringify([fileKey(source.file), source.keyPath]);
      const rival = places.get(key);
      if (!rival || rank(source) > rank(rival.source)) places.set(key, { row, source });
    }
  }
  return [...places.values()];
}

/** Whether the row's tools and findings were counted by the rules of this entry's own client. */
export function isCountedHere({ row, source }: ServerPlace): boolean {
  return row.sources[0]?.client === source.client;
}
