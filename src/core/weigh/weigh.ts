import { tmpdir } from 'node:os';
import { plainLine, plural } from '../../model/format';
import { digest } from '../base/digest';
import { networkOf } from '../base/network';
import { capabilitiesKeyOf, capabilitiesOf, type Client } from '../clients/kit/client';
import type { ConfigContext, Entry } from '../config/entry';
import { Project } from '../config/project';
import { hasConsent, type Permit, permitOf, secretsOfServer } from '../inventory/consent';
import type { Inventory } from '../inventory/inventory';
import { clientFor, isActiveEntry, leadEntry, type Server } from '../inventory/servers';
import type { ProbePool } from '../probe/probe-pool';
import type { ProbeOptions, ProbeResult } from '../probe/protocol/attempt';
import { maskSnapshot } from '../secrets/mask';
import { Allowance, LIMITS } from '../snapshots/limits';
import type { Result } from '../store/results';
import type { Store } from '../store/store';
import { storeFolder } from '../store/store-folder';
import { timeLimitOf } from './time-limit';

/** Lines that are already masked: one for each probe, problems with the store, and an `alert` that needs the user. */
export type Log = (level: 'info' | 'warning' | 'alert' | 'error', message: string) => void;

export interface Run {
  /** Row ids, or null for every server that may start. */
  servers: readonly string[] | null;
  /** Its capabilities are declared to the servers that it uses. */
  selected: Client | null;
  store: Store;
  probes: ProbePool;
  signal: AbortSignal;
  log: Log;
  onResult: () => void;
  /** A trial starts what is not in any config yet, which must not enter a server's history. */
  isTrial: boolean;
}

/** The second stage, and the only one that starts anything. It resolves when every process has ended. */
export async function weigh(inventory: Inventory, run: Run): Promise<void> {
  const { context } = inventory.setup;
  const wanted = run.servers && new Set(run.servers);
  const optionsOf = probeOptionsFor(inventory, run);
  const probes = inventory.servers.flatMap((server) => {
    const { id, identity } = server;
    const client = clientFor(server, run.selected);
    const entry = leadEntry(server, client?.id ?? null);
    const isWanted = (wanted?.has(id) ?? true) && (!entry || isActiveEntry(entry));
    const permit = isWanted ? permitOf(inventory, server, entry) : null;
    if (!permit || identity === null) return [];

    const options = optionsOf(server, permit, client);
    const { taken, ended } = run.probes.start(identity, permit.launch, options, async (probed) => {
      run.log('info', plainLine(`${id}: ${describe(probed)}`));
      if (probed.status === 'cancelled') return;
      const result = resultOf(probed, server, capabilitiesKeyOf(client));
      if (result.status === 'ok' && !run.isTrial) {
        for (const own of server.entries.filter(isActiveEntry))
          await run.store.history.record(own, result.capabilitiesKey, result.masked);
      }
      if (result.status === 'needs_auth') await run.store.signIns.load(identity);
      await run.store.results.add(identity, result, keyToStore(result, permit, context));
    });
    return [taken.then(run.onResult), ended];
  });
  // Even a fault in one row must wait for the processes of all the others.
  await Promise.allSettled(probes);
  await Promise.all(probes);
}

/** Makes the options of each probe in one run. */
export function probeOptionsFor(
  { setup: { context, settings } }: Inventory,
  run: Run,
): (server: Server, permit: Permit, client: Client | null) => ProbeOptions {
  const shared = {
    signal: run.signal,
    emptyFolderParents: emptyFolderParents(context),
    network: networkOf(context),
    allowance: new Allowance(LIMITS.run),
  };
  return (server, permit, client) => ({
    ...shared,
    ...timeLimitOf(settings, server.entries.filter(isActiveEntry)),
    capabilities: capabilitiesOf(client),
    // A server can go to a root as easily as to its working folder.
    roots: permit.access === 'full' ? context.folders.map(({ path }) => path) : [],
    secrets: server.entries.flatMap(({ secrets }) => secrets),
    onWarning: (message: string) => run.log('alert', plainLine(`${server.id}: ${message}`)),
  });
}

/** Takes in what earlier runs and other windows found out about the servers that are approved. */
export async function recall(inventory: Inventory, { results, signIns, history }: Store): Promise<void> {
  const approved = inventory.servers.filter((server) => hasConsent(inventory, server));
  await Promise.all(
    approved.map(async (server) => {
      const { identity } = server;
      if (identity === null) return;
      const isHampered = permitOf(inventory, server, undefined)?.access === 'hampered';
      const entries = server.entries.filter(isActiveEntry);
      for (const entry of entries) {
        for (const key of new Set([entry.textFingerprint, entry.fingerprint]))
          await results.load(identity, key);
        if (isHampered) await results.load(identity, hamperedKey(entry));
      }
      if (entries.some(({ oauth }) => oauth !== null)) await signIns.load(identity);
      for (const { capabilitiesKey } of [...results.allOf(identity), ...signIns.listingsOf(server)])
        await Promise.all(entries.map((entry) => history.load(entry, capabilitiesKey)));
    }),
  );
}

export function keyToStore(
  { status }: Result,
  { entry, access }: Permit,
  { editor }: ConfigContext,
): string | null {
  // A failure in some terminal's environment says nothing of the editor's, which never retries one.
  if (!entry || (status !== 'ok' && !editor)) return null;
  return status !== 'ok' && access === 'hampered' ? hamperedKey(entry) : entry.fingerprint;
}

/** A failure away from the project must not replace the figure in a project where the server is approved. */
function hamperedKey({ fingerprint }: Entry): string {
  return digest([fingerprint, 'apart']);
}

/** Where a server that is kept from the project may get its empty folder. Launchers look in the folders above. */
function emptyFolderParents(context: ConfigContext): string[] {
  const project = new Project(context);
  const parents = [storeFolder(context.machine), tmpdir()].filter((parent) => !project.isReachedBy(parent));
  return [...parents.filter((parent) => !project.holds(parent)), ...parents];
}

export function resultOf(
  probed: Exclude<ProbeResult, { status: 'cancelled' }>,
  server: Server,
  capabilitiesKey: string,
): Result {
  const stamp = { at: Date.now(), capabilitiesKey };
  if (probed.status === 'needs_auth')
    return { ...probed, ...stamp, namesSignIn: probed.challenge.includes('resource_metadata=') };
  if (probed.status !== 'ok') return { ...probed, ...stamp };
  return { ...probed, ...stamp, masked: maskSnapshot(probed.snapshot, secretsOfServer(server)), exact: true };
}

function describe(probed: ProbeResult): string {
  if (probed.status === 'cancelled') return 'cancelled';
  return probed.status === 'ok'
    ? `listed ${plural(probed.snapshot.tools.length, 'tool')}`
    : probed.problem.message;
}
