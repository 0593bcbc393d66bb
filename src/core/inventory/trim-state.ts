import { isDeepStrictEqual } from 'node:util';
import type { ClientId } from '../../model/basis';
import type { ServerRow } from '../../model/report';
import type { Claim, OptionClaim } from '../../model/trim';
import type { Client } from '../clients/kit/client';
import { clientById, objectionToEditing } from '../clients/registry';
import { type ClientConfig, type ConfigContext, type Entry, isOnDemand } from '../config/entry';
import { Project } from '../config/project';
import type { OwnedRules } from '../filters/owned-rules';
import { claimOn, type ServerSwitch } from '../filters/server-switch';
import { type ClientRules, takeBack } from '../filters/take-back';

/** What trims have done to the configs, and where one could switch a whole server. */
export interface TrimState {
  /** The clients in whose files an edit of a trim still stands. */
  trimmed: ReadonlySet<ClientId>;
  switches: ReadonlyMap<Entry, ServerRow['serverSwitch']>;
}

export function trimStateOf(
  setups: readonly ClientConfig[],
  context: ConfigContext,
  claims: OwnedRules,
): TrimState {
  const trimmed = new Set<ClientId>();
  const switches = new Map<Entry, ServerRow['serverSwitch']>();
  const held = claims.held();
  for (const config of setups) {
    const client = clientById(config.client);
    if (!client) continue;
    const rules = rulesOf(client, config, context, claims);
    const standing = takeBack(held, rules).flatMap((step) => step.claims);
    if (standing.length > 0 || optionClaimsOf(config, held).length > 0) trimmed.add(client.id);
    for (const [entry, own] of rules.byEntry) {
      const isTrimmed = claims.has(claimOn(own)) && takeBack([claimOn(own)], rules).length > 0;
      switches.set(entry, entry.state.status !== 'disabled' ? 'free' : isTrimmed ? 'trimmed' : null);
    }
  }
  return { trimmed, switches };
}

/** A client's rules, with the switch of each entry that has one in a file that may be edited. */
export function rulesOf(
  client: Client,
  config: ClientConfig,
  context: ConfigContext,
  claims: OwnedRules,
): ClientRules & { byEntry: ReadonlyMap<Entry, ServerSwitch> } {
  const byEntry = new Map(
    config.entries.flatMap((entry) => {
      const hasNone = entry.state.status === 'shadowed' || isOnDemand(entry);
      const own = hasNone ? null : client.switchOf?.(entry, config, context);
      return own && objectionToEditing(client, own.file) === null ? [[entry, own] as const] : [];
    }),
  );
  const folder = context.folders[0]?.path;
  const project = folder && new Project(context).rootOf(folder);
  return { config, project, filter: client.filter, switches: [...byEntry.values()], claims, byEntry };
}

/** The options that trims have set in a client's entries, the latest first. */
export function optionClaimsOf({ entries }: ClientConfig, held: readonly Claim[]): [OptionClaim, Entry][] {
  return held.toReversed().flatMap((claim): [OptionClaim, Entry][] => {
    if (claim.kind !== 'option') return [];
    const entry = entries.find(({ layers }) =>
      layers.some(({ file, keyPath }) => file.path === claim.file && isDeepStrictEqual(keyPath, claim.path)),
    );
    return entry ? [[claim, entry]] : [];
  });
}
