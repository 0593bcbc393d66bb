import type { JsonObject } from '../../model/json';
import type { Problem, ServerRow, Status } from '../../model/report';
import type { NamedSnapshot, Snapshot } from '../../model/snapshot';
import type { Client } from '../clients/kit/client';
import type { Entry } from '../config/entry';
import { digest } from '../base/digest';
import { maskSnapshot } from '../secrets/mask';
import type { Success } from '../store/results';
import { approvable, hasConsent, permitOf, secretsOfServer } from '../inventory/consent';
import { isActiveEntry, type Server } from '../inventory/servers';
import type { Survey } from '../inventory/inventory';

/** What is known of a server, as one client would see it. */
export interface Reading extends Pick<ServerRow, 'status' | 'problem' | 'weighedAt' | 'notes'> {
  transport?: ServerRow['transport'];
  found?: {
    origin: NonNullable<ServerRow['origin']>;
    snapshot: Snapshot;
    masked: Snapshot;
    approximate: boolean;
    /** The capabilities that it was probed with, which its history is kept by. */
    profile?: string;
  };
}

export function capabilitiesOf(client: Client | null): JsonObject {
  return client?.request?.capabilities ?? {};
}

/** A name for the capabilities that a client declares. */
export function profileOf(client: Client | null): string {
  return digest(capabilitiesOf(client)).slice(0, 8);
}

export function readingOf(
  survey: Survey,
  server: Server,
  entry: Entry | undefined,
  client: Client | null,
): Reading {
  if (server.saved) return fromFile(server.saved, client);
  const reading = fromConfig(survey, server, entry, client);
  const isStandIn = server.listed && !reading.found && (!entry || isActiveEntry(entry));
  return isStandIn && server.listed ? fromEditor(server, server.listed, reading) : reading;
}

function fromConfig(
  survey: Survey,
  server: Server,
  entry: Entry | undefined,
  client: Client | null,
): Reading {
  if (entry && entry.state.status !== 'enabled') return unmeasured(entry.state.status, entry.state.problem);
  const result = hasConsent(survey, server) ? survey.memory.resultOf(server, profileOf(client)) : undefined;
  if (result?.status === 'ok') return fromProbe(result, client);
  if (result) {
    const isHampered = permitOf(survey, server, entry)?.access === 'hampered';
    const problem = isHampered ? withWayIn(result.problem, survey.options.trusted) : result.problem;
    return { ...unmeasured(result.status, problem), weighedAt: result.at };
  }
  if (entry && approvable(survey, server).length === 0) return unmeasured('needs_approval', UNTRUSTED);
  return hasConsent(survey, server)
    ? unmeasured('not_weighed', null)
    : unmeasured('needs_approval', UNAPPROVED);
}

const UNAPPROVED: Problem = {
  code: 'needs_approval',
  message: 'Weighing starts or contacts this server. Review what would run, and approve it.',
};

const UNTRUSTED: Problem = {
  code: 'untrusted_workspace',
  message: 'This server depends on a workspace that is not trusted. Trust the workspace to weigh it.',
};

function withWayIn({ code, message }: Problem, isTrusted: boolean): Problem {
  const step = isTrusted ? 'approve it for this project' : 'trust the workspace, and approve it here';
  return {
    code,
    message: `${message} It is started away from this project's files. If it needs them, ${step}.`,
  };
}

function unmeasured(status: Status, problem: Problem | null): Reading {
  return { status, problem, weighedAt: null, notes: [] };
}

function fromProbe(result: Success, client: Client | null): Reading {
  const { snapshot, masked, exact, profile, at, notes, transport } = result;
  const approximate = !exact || profile !== profileOf(client);
  const found = { origin: 'probe' as const, snapshot, masked, approximate, profile };
  return { status: 'ok', problem: null, weighedAt: at, notes, transport, found };
}

function fromFile({ snapshot, notes = [] }: NamedSnapshot, client: Client | null): Reading {
  const declared = snapshot.clientCapabilities;
  const approximate =
    client !== null && declared !== undefined && digest(declared) !== digest(capabilitiesOf(client));
  return {
    ...unmeasured('ok', null),
    notes,
    found: { origin: 'snapshot', snapshot, masked: snapshot, approximate },
  };
}

function fromEditor(server: Server, snapshot: Snapshot, own: Reading): Reading {
  const failure =
    own.status === 'failed' && own.problem ? [`Weighing it directly failed: ${own.problem.message}`] : [];
  return {
    ...unmeasured('ok', null),
    notes: ["The editor's list of tools has no server instructions, so any are left out.", ...failure],
    found: {
      origin: 'editor',
      snapshot,
      masked: maskSnapshot(snapshot, secretsOfServer(server)),
      approximate: true,
    },
  };
}
