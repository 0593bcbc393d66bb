import { plainLine } from '../../model/format';
import type { SignInOutcome } from '../../model/sign-in';
import type { Browser } from '../base/browser';
import { InputError } from '../base/input-error';
import { type OAuthFields, UNREGISTERED } from '../base/oauth-client';
import { capabilitiesKeyOf, capabilitiesOf, type Client } from '../clients/kit/client';
import { clientById } from '../clients/registry';
import type { Entry } from '../config/entry';
import { type Permit, permitOf } from '../inventory/consent';
import type { Inventory } from '../inventory/inventory';
import { clientFor, isActiveEntry, leadEntry, type Server } from '../inventory/servers';
import type { ProbeOptions } from '../probe/protocol/attempt';
import { authorize } from '../probe/sign-in/authorize';
import type { Success } from '../store/results';
import { keyToStore, probeOptionsFor, resultOf, type Run, weigh } from './weigh';

/** Signing in again cannot help with these, so the row says them in place of offering it. */
const LASTING_PROBLEMS = ['listed_clients_only', 'no_sign_in'];

const TOKEN_REFUSED = {
  code: 'token_refused',
  message:
    'You signed in, but the server refused the token. Check that your account may use it, and any scopes in the entry.',
};

interface Target {
  server: Server;
  identity: string;
  permit: Permit;
}

/** Weighs a server, and if it asks for a sign-in: signs in, stores what it lists, and lets the token go. */
export async function signIn(
  inventory: Inventory,
  id: string,
  browser: Browser,
  run: Run,
): Promise<SignInOutcome> {
  const target = targetOf(inventory, id, run.selected);
  const { server, identity, permit } = target;
  const { launch } = permit;
  if (launch.transport === 'stdio')
    throw new InputError(
      plainLine(`${id} is a program on this machine. Only a server with a URL has a sign-in.`),
    );
  const entry = entryWithApp(server, permit);
  const fields = checkedFields(inventory, id, entry);

  const earlier = run.store.results.allOf(identity);
  await weigh(inventory, { ...run, servers: [id] });
  const first = run.store.results.allOf(identity).findLast((result) => !earlier.includes(result));
  if (!first) return { status: 'cancelled' };
  if (first.status === 'ok') return { status: 'not-needed' };
  if (first.status === 'failed') return { status: 'failed', problem: first.problem };

  const usual = probeOptionsFor(inventory, run)(server, permit, null);
  const options = { ...usual, secrets: [...usual.secrets, ...fields.secrets] };
  const grant = await authorize({
    launch,
    challenge: first.challenge ?? '',
    client: fields.client,
    browser,
    options,
  });
  if (grant.status === 'failed' && LASTING_PROBLEMS.includes(grant.problem.code)) {
    const told = { ...first, problem: grant.problem };
    await run.store.results.add(identity, told, keyToStore(told, permit, inventory.setup.context));
  }
  if (grant.status !== 'granted') return grant;

  const listing = listForEachClient(target, entry, { ...options, token: grant.token }, run);
  const revocation = await listing.then(grant.release, grant.release);
  return { ...(await listing), revocation };
}

function targetOf(inventory: Inventory, id: string, selected: Client | null): Target {
  const server = inventory.servers.find((candidate) => candidate.id === id);
  if (!server) throw new InputError(plainLine(`There is no server "${id}" in the config files.`));
  const lead = leadEntry(server, clientFor(server, selected)?.id ?? null);
  if (lead && lead.state.status !== 'enabled')
    throw new InputError(plainLine(`${id} cannot be contacted. ${lead.state.problem.message}`));
  if (server.identity === null)
    throw new InputError(plainLine(`${id} is read from a file, and has no sign-in.`));
  const permit = permitOf(inventory, server, lead);
  if (!permit) throw new InputError(plainLine(`${id} needs your approval before it is contacted.`));
  return { server, identity: server.identity, permit };
}

/** The entry that was permitted, unless only another client's names an app, and is the user's own. */
function entryWithApp({ entries }: Server, { entry }: Permit): Entry | null {
  const namesApp = ({ oauth }: Entry): boolean =>
    oauth !== null && 'client' in oauth && oauth.client.id !== null;
  if (!entry?.oauth || 'mistake' in entry.oauth || namesApp(entry)) return entry;
  return entries.find((other) => isActiveEntry(other) && other.trust.userLevel && namesApp(other)) ?? entry;
}

function checkedFields(
  { setup }: Inventory,
  id: string,
  entry: Entry | null,
): Extract<OAuthFields, { client: unknown }> {
  if (!entry?.oauth) return { client: UNREGISTERED, secrets: [], usesVariables: false };
  if ('mistake' in entry.oauth)
    throw new InputError(plainLine(`The entry of ${id} has a mistake. ${entry.oauth.mistake}`));
  // No approval has shown these variables, and their values would go to an address that the server chooses.
  if (entry.oauth.usesVariables && !entry.trust.userLevel && setup.consent !== 'everything')
    throw new InputError(
      plainLine(
        `This project's entry for ${id} puts variables into the sign-in, which its approval does not cover. If you trust the entry, run mcp-tare login with --yes.`,
      ),
    );
  return entry.oauth;
}

/** A server may list other tools to each client, and there is no token to ask with later. */
async function listForEachClient(
  { server, identity, permit }: Target,
  entry: Entry | null,
  options: ProbeOptions,
  { probes, store, selected, log, onResult }: Run,
): Promise<SignInOutcome> {
  const entries = server.entries.filter(isActiveEntry);
  const clients = [
    clientFor(server, selected),
    ...entries.map(({ client }) => clientById(client) ?? null),
    null,
  ];
  const listings: Success[] = [];
  for (const [key, client] of new Map(clients.map((client) => [capabilitiesKeyOf(client), client]))) {
    const own = { ...options, capabilities: capabilitiesOf(client) };
    const { taken, ended } = probes.start(identity, permit.launch, own, () => Promise.resolve());
    onResult();
    // Ending the server's session takes the token too, so the whole probe is waited for.
    const [probed] = await Promise.all([ended, taken]);
    if (probed.status === 'cancelled') return probed;
    const result = resultOf(probed, server, key);
    if (result.status === 'ok') listings.push(result);
    else if (listings.length > 0) log('warning', plainLine(`${server.id}: ${result.problem.message}`));
    else
      return { status: 'failed', problem: result.status === 'needs_auth' ? TOKEN_REFUSED : result.problem };
  }
  for (const { capabilitiesKey, masked } of listings)
    for (const own of entries) await store.history.record(own, capabilitiesKey, masked);
  await store.signIns.add(identity, entry, listings);
  log('info', plainLine(`${server.id}: listed its tools at a sign-in`));
  return { status: 'listed' };
}
