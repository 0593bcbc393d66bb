import type { Problem, ServerRow, Status } from '../../model/report';
import type { NamedSnapshot, Snapshot } from '../../model/snapshot';
import { digest } from '../base/digest';
import { capabilitiesKeyOf, capabilitiesOf, type Client } from '../clients/kit/client';
import type { Entry } from '../config/entry';
import type { Counter } from '../count/counter';
import { approvable, hasConsent, permitOf, secretsOfServer } from '../inventory/consent';
import type { Inventory } from '../inventory/inventory';
import { isActiveEntry, type Server } from '../inventory/servers';
import type { ProbePool } from '../probe/probe-pool';
import { maskSnapshot } from '../secrets/mask';
import type { History } from '../store/history';
import type { Results, Success } from '../store/results';

/** All that a report is made from. The third stage only reads it, and touches no file and no process. */
export interface ReportInput {
  inventory: Inventory;
  results: Pick<Results, 'allOf'>;
  history: Pick<History, 'trendOf'>;
  probes: Pick<ProbePool, 'isWeighing'>;
  counter: Counter;
}

/** What is known of a server, as one client would see it. */
export interface ServerState extends Pick<ServerRow, 'status' | 'problem' | 'weighedAt' | 'notes'> {
  transport?: ServerRow['transport'];
  found?: {
    origin: NonNullable<ServerRow['origin']>;
    snapshot: Snapshot;
    masked: Snapshot;
    approximate: boolean;
    /** The capabilities that it was probed with, which its history is kept by. */
    capabilitiesKey?: string;
  };
}

export function stateOf(
  input: ReportInput,
  server: Server,
  entry: Entry | undefined,
  client: Client | null,
): ServerState {
  if (server.saved) return fromFile(server.saved, client);
  const state = fromConfig(input, server, entry, client);
  const isStandIn = server.listed && !state.found && (!entry || isActiveEntry(entry));
  return isStandIn && server.listed ? fromEditor(server, server.listed, state) : state;
}

function fromConfig(
  { inventory, results }: ReportInput,
  server: Server,
  entry: Entry | undefined,
  client: Client | null,
): ServerState {
  if (entry && entry.state.status !== 'enabled') return unmeasured(entry.state.status, entry.state.problem);
  const known = hasConsent(inventory, server) ? results.allOf(server.identity) : [];
  // What it listed to another client is better than nothing, and is marked as approximate.
  const result = known.find((own) => own.capabilitiesKey === capabilitiesKeyOf(client)) ?? known.at(-1);
  if (result?.status === 'ok') return fromProbe(result, client);
  if (result) {
    const isHampered = permitOf(inventory, server, entry)?.access === 'hampered';
    const problem = isHampered ? withWayIn(result.problem, inventory.setup.trusted) : result.problem;
    return { ...unmeasured(result.status, problem), weighedAt: result.at };
  }
  if (entry && approvable(inventory, server).length === 0) return unmeasured('needs_approval', UNTRUSTED);
  return hasConsent(inventory, server)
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

function unmeasured(status: Status, problem: Problem | null): ServerState {
  return { status, problem, weighedAt: null, notes: [] };
}

function fromProbe(result: Success, client: Client | null): ServerState {
  const { snapshot, masked, exact, capabilitiesKey, at, notes, transport } = result;
  const approximate = !exact || capabilitiesKey !== capabilitiesKeyOf(client);
  const found = { origin: 'probe' as const, snapshot, masked, approximate, capabilitiesKey };
  return { status: 'ok', problem: null, weighedAt: at, notes, transport, found };
}

function fromFile({ snapshot, notes = [] }: NamedSnapshot, client: Client | null): ServerState {
  const declared = snapshot.clientCapabilities;
  const approximate =
    client !== null && declared !== undefined && digest(declared) !== digest(capabilitiesOf(client));
  return {
    ...unmeasured('ok', null),
    notes,
    found: { origin: 'snapshot', snapshot, masked: snapshot, approximate },
  };
}

function fromEditor(server: Server, snapshot: Snapshot, own: ServerState): ServerState {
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
