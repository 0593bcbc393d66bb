import type { SchemaCounter } from '../../model/detail';
import type { Report } from '../../model/report';
import { countSchema } from '../count/tool-detail';
import type { Counts } from './client-count';

/** A report holds no parameters, as few views show them. This counts them from the masked snapshots. */
export function schemaCounterOf({ servers }: Report, { rows }: Counts): SchemaCounter {
  // By place, as a name may be masked or listed twice.
  const places = new Map(
    servers.flatMap(({ id, cost }) => (cost?.tools ?? []).map((tool, index) => [tool, { id, index }])),
  );
  return (tool, depth) => {
    const place = places.get(tool);
    const row = place && rows.get(place.id);
    const snapshot = row?.state.found?.masked;
    const definition = place && snapshot?.tools[place.index];
    if (!row || !snapshot || !definition) return null;
    return countSchema({ ...row.config, snapshot }, definition, row.counting, depth).costs;
  };
}
