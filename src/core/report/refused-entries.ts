import { type Finding, isNamedIn } from '../../model/finding';
import type { ClientCount } from './client-count';

/** An entry that keeps its client from starting has no tools, so no rule on definitions would see it. */
export function refusedEntries(
  { client, servers }: ClientCount,
  disabledRules: readonly string[],
): Finding[] {
  return [...servers]
    .flatMap(([server, { entry }]): Finding | [] => {
      if (!client || entry?.state.status !== 'failed' || !entry.state.stopsClient) return [];
      return {
        rule: 'breaks_client',
        server,
        tools: [],
        title: `${client.name} will not start`,
        message: `${client.name} refuses its whole config over this entry, so nothing is loaded. Mend or remove the entry.`,
        actor: 'user',
        severity: 'warning',
        saving: null,
        drop: [],
      };
    })
    .filter((finding) => !isNamedIn(disabledRules, finding));
}
