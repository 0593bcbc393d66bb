import { setTimeout as pause } from 'node:timers/promises';
import { plainLine, plural } from '../../model/format';
import type { ProbeResult } from '../base/launch';
import { maskSnapshot } from '../secrets/mask';
import { Allowance, LIMITS } from '../snapshots/limits';
import type { Result } from '../store/results';
import type { Books } from '../session/report/books';
import { emptyFolderParents, permitOf, secretsOfServer } from '../inventory/consent';
import { capabilitiesOf, profileOf } from '../report/server-state';
import { isActiveEntry, type Server } from '../inventory/servers';
import type { WeighOptions } from '../session/session';
import type { Survey } from '../inventory/inventory';

const SPAWN_MS = 20;
const HOUR_MS = 3_600_000;

/** Probes each row once, with the capabilities of the client that it is counted for. */
export async function weigh(
  survey: Survey,
  { rows }: Books,
  { servers, signal, onChange }: WeighOptions,
): Promise<void> {
  const { memory, options } = survey;
  const { context, settings, log } = options;
  const parents = emptyFolderParents(survey);
  const allowance = new Allowance(LIMITS.run);
  const runs = [...rows].flatMap(([id, { line, ledger }]) => {
    const { server, entry } = line;
    const isWanted = (servers?.includes(id) ?? true) && (!entry || isActiveEntry(entry));
    const permitted = isWanted ? permitOf(survey, server, entry) : null;
    if (!permitted || server.identity === null) return [];

    const probeOptions = {
      capabilities: capabilitiesOf(ledger.client),
      // A server can go to a root as easily as to its working folder.
      roots: permitted.access === 'full' ? context.folders.map(({ path }) => path) : [],
      timeoutMs: settings.timeoutSeconds * 1_000,
      signal,
      secrets: server.entries.flatMap(({ secrets }) => secrets),
      emptyFolderParents: parents,
      allowance,
      onWarning: (message: string) => log('alert', plainLine(`${id}: ${message}`)),
    };
    const { taken, ended } = memory.probes.start(
      server.identity,
      permitted.launch,
      probeOptions,
      async (probed) => {
        log('info', plainLine(`${id}: ${describe(probed)}`));
        if (probed.status === 'cancelled') return;
        // A failure in some terminal's environment says nothing of the editor's, which never retries one.
        const isWorthStoring = probed.status === 'ok' || context.editor !== null;
        const result = resultOf(probed, server, profileOf(ledger.client));
        await survey.counter.load();
        await memory.remember(server, result, isWorthStoring ? permitted : null);
      },
    );
    return [taken.then(() => onChange?.(id)), ended];
  });
  onChange?.(null);
  // The servers are spawned first, and start up while the table is read.
  runs.push(pause(SPAWN_MS).then(() => survey.counter.load()));
  // Even a fault in one row must wait for the processes of all the others.
  await Promise.allSettled(runs);
  await Promise.all(runs);
}

/** The rows that last succeeded, and are too old or were probed for another client than the one on view. */
export function dueRows({ view, rows }: Books, maxAgeHours: number): string[] {
  if (maxAgeHours === 0) return [];
  const oldest = Date.now() - maxAgeHours * HOUR_MS;
  return [...rows].flatMap(([id, { line, ledger }]) => {
    const { found, weighedAt } = line.reading;
    if (found?.origin !== 'probe' || weighedAt === null) return [];
    return weighedAt < oldest || (ledger === view && found.profile !== profileOf(view.client)) ? [id] : [];
  });
}

function resultOf(
  probed: Exclude<ProbeResult, { status: 'cancelled' }>,
  server: Server,
  profile: string,
): Result {
  const stamp = { at: Date.now(), profile };
  if (probed.status !== 'ok') return { ...probed, ...stamp };
  return { ...probed, ...stamp, masked: maskSnapshot(probed.snapshot, secretsOfServer(server)), exact: true };
}

function describe(probed: ProbeResult): string {
  if (probed.status === 'cancelled') return 'cancelled';
  return probed.status === 'ok'
    ? `listed ${plural(probed.snapshot.tools.length, 'tool')}`
    : probed.problem.message;
}
