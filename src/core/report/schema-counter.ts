import type { ToolCost } from '../../model/cost';
import type { SchemaCosts, SchemaCounter, SchemaDepth } from '../../model/detail';
import type { Report } from '../../model/report';
import { schemaCounting } from '../count/tool-detail';
import type { Counts } from './client-count';

/** A report holds no parameters, as few views show them. This counts them from the masked snapshots. */
export function schemaCounterOf({ servers }: Report, { rows }: Counts): SchemaCounter {
  const counts = new Map<ToolCost | undefined, (depth: SchemaDepth) => SchemaCosts>();
  for (const { id, cost } of servers) {
    const row = rows.get(id);
    const snapshot = row?.state.found?.masked;
    if (!row || !snapshot) continue;
    const count = schemaCounting({ ...row.config, snapshot }, row.counting);
    // By place, as a name may be masked or listed twice.
    for (const [index, tool] of snapshot.tools.entries())
      counts.set(cost?.tools[index], (depth) => count(tool, depth).costs);
  }
  return (tool, depth) => counts.get(tool)?.(depth) ?? null;
}
