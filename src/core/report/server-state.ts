import type { ClientId } from '../../model/basis';
import { formatList, plainLine } from '../../model/format';
import type { InputRequest, Problem, ServerRow, Status } from '../../model/report';
import type { NamedSnapshot, Snapshot } from '../../model/snapshot';
import { digest } from '../base/digest';
import { memoize } from '../base/weak-cache';
import { capabilitiesKeyOf, capabilitiesOf, type Client } from '../clients/kit/client';
import type { Entry } from '../config/entry';
import type { Counter } from '../count/counter';
import { isRunningInEditor } from '../inventory/ask-editor';
import { approvable, hasConsent, permitOf, secretsOfServer } from '../inventory/consent';
import type { Inventory } from '../inventory/inventory';
import { isActiveEntry, type Server } from '../inventory/servers';
import type { ProbePool } from '../probe/probe-pool';
import { maskSnapshot } from '../secrets/mask';
import type { History } from '../store/history';
import type { Result, Results, Success } from '../store/results';
import type { SignIns } from '../store/sign-ins';
import type { KnownUsage } from '../usage/known-usage';

/** All that a report is made from. The third stage only reads it, and touches no file and no process. */
export interface ReportInput {
  inventory: Inventory;
  results: Pick<Results, 'allOf'>;
  signIns: Pick<SignIns, 'listingsOf'>;
  history: Pick<History, 'trendOf'>;
  probes: Pick<ProbePool, 'isWeighing'>;
  /** Empty while use is not asked for. */
  usage: ReadonlyMap<ClientId, KnownUsage>;
  /** That of the chosen encoding, and that of o200k_base, which the estimates for models build on. */
  counters: { plain: Counter; forModels: Counter };
}

/** What is known of a server, as one client would see it. */
export interface ServerState extends Pick<ServerRow, 'status' | 'problem' | 'weighedAt' | 'notes'> {
  transport?: ServerRow['transport'];
  inputs?: InputRequest[];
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
  const { committed } = server;
  if (committed && entry && isActiveEntry(entry))
    return 'snapshot' in committed ? fromFile(committed, client) : unmeasured('not_weighed', committed);
  const state = fromConfig(input, server, entry, client);
  if (!server.listed || state.found) return state;
  if (!entry) return fromEditor(server, server.listed, state);
  if (!isActiveEntry(entry)) return state;
  if (input.inventory.changedSinceListed.has(server.id)) return { ...state, notes: [OUTDATED_LIST] };
  // The editor keeps a broken server's last list, which proves nothing unless the server runs there.
  const isBroken = state.status === 'failed' && !isRunningInEditor(input.inventory, entry);
  return isBroken ? state : fromEditor(server, server.listed, state);
}

const OUTDATED_LIST =
  'The editor still lists its tools from before the entry changed. That list is not counted.';

function fromConfig(
  { inventory, results, signIns }: ReportInput,
  server: Server,
  entry: Entry | undefined,
  client: Client | null,
): ServerState {
  if (entry?.state.status === 'needs_input')
    return { ...unmeasured('needs_input', entry.state.problem), inputs: entry.state.inputs };
  if (entry && entry.state.status !== 'enabled') return unmeasured(entry.state.status, entry.state.problem);
  const result = hasConsent(inventory, server)
    ? resultFor(results.allOf(server.identity), client)
    : undefined;
  const { context, project, weighsAll } = inventory.setup;
  // A check must not pass on a sign-in that only this machine has.
  const isCheck = context.sharedOnly && project && !weighsAll;
  const listing =
    hasConsent(inventory, server) && !isCheck ? listingFor(signIns.listingsOf(server), client) : undefined;
  // A listing stands in for the challenge, but hides no failure or success that came after it.
  if (listing && (!result || result.status === 'needs_auth' || result.at < listing.at))
    return fromProbe(listing, client, 'sign-in');
  if (result?.status === 'ok') return fromProbe(result, client, 'probe');
  // The editor keeps answers, so there a mistyped key would otherwise never be asked for again.
  if (
    result?.status === 'needs_auth' &&
    entry &&
    inventory.setup.context.editor &&
    mayBeMistyped(entry, result.namesSignIn)
  ) {
    const names = formatList(entry.answered.map(({ id }) => `"${plainLine(id)}"`));
    const problem = {
      code: 'input_refused',
      message: `The server refused your answer to ${names}. Enter it again.`,
    };
    return { ...unmeasured('needs_input', problem), weighedAt: result.at, inputs: entry.answered };
  }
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

/**
 * A newer result outdates a client's own, unless it shows that nothing has changed. What a server listed to
 * another client is then better than nothing, and is marked as approximate.
 */
function resultFor(oldestFirst: readonly Result[], client: Client | null): Result | undefined {
  const newest = oldestFirst.at(-1);
  const own = oldestFirst.find(({ capabilitiesKey }) => capabilitiesKey === capabilitiesKeyOf(client));
  if (own === newest || own?.status !== 'ok' || newest?.status !== 'ok') return newest;
  return contentOf(own.masked) === contentOf(newest.masked) ? own : newest;
}

function listingFor(listings: readonly Success[], client: Client | null): Success | undefined {
  return listings.find(({ capabilitiesKey }) => capabilitiesKey === capabilitiesKeyOf(client)) ?? listings[0];
}

/** A server that points to its sign-in, and was sent no header, has refused no key. */
function mayBeMistyped({ answered, launch }: Entry, namesSignIn = false): boolean {
  const hasHeaders = launch?.transport !== 'stdio' && Object.keys(launch?.headers ?? {}).length > 0;
  return answered.length > 0 && (hasHeaders || !namesSignIn);
}

const contentOf = memoize(({ tools, instructions }: Snapshot) => digest([tools, instructions]));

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

function fromProbe(result: Success, client: Client | null, origin: 'probe' | 'sign-in'): ServerState {
  const { snapshot, masked, exact, capabilitiesKey, at, notes, transport } = result;
  const approximate = !exact || capabilitiesKey !== capabilitiesKeyOf(client);
  const found = { origin, snapshot, masked, approximate, capabilitiesKey };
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
