import { AUTO_CLIENT } from '../../model/settings';
import { formatList, plainLine } from '../../model/format';
import type { Client } from '../clients/kit/client';
import { readNamedConfigs } from './named-configs';
import { clientById, CLIENTS } from '../clients/registry';
import { discover } from '../config/discover';
import type { Discovery } from '../config/entry';
import { InputError } from '../base/input-error';
import { readCustomAgent, type CustomAgent } from '../clients/vscode/agent';
import { groupEditorTools, type EditorServer } from '../clients/vscode/live-tools';
import { lateCounter, type LateCounter } from '../session/late-counter';
import type { Memory } from '../session/memory';
import { serversOf, type Server } from './servers';
import type { SessionOptions } from '../session/session';

/** What a session found when it opened. What it learns later is in `memory`. */
export interface Survey {
  options: SessionOptions;
  memory: Memory;
  counter: LateCounter;
  discovery: Discovery;
  servers: Server[];
  editorServers: EditorServer[];
  customAgent: CustomAgent | null;
}

export async function survey(options: SessionOptions, memory: Memory): Promise<Survey> {
  const { context, settings, named, only } = options;
  const client = chosenClient(options);
  const counter = lateCounter(settings.encoding);
  const [discovery, customAgent] = await Promise.all([
    named
      ? readNamedConfigs(named.configFiles, context, client)
      : // The editor can switch clients, so it needs them all.
        discover(context, client && !context.editor ? [client] : CLIENTS),
    readCustomAgent(context),
    // These have tools to count from the start: the editor's own, or those of an earlier session.
    (context.editor ?? named?.saved[0]) && counter.load(),
  ]);
  const entries = discovery.setups.flatMap((setup) => setup.entries);
  const servers = keepOnly(serversOf(entries, named, client?.id ?? null), only);
  await memory.approvals.load(entries);
  const editorServers = groupEditorTools(options.editorTools);
  return { options, memory, counter, discovery, servers, editorServers, customAgent };
}

export function chosenClient({ settings: { client: id } }: SessionOptions): Client | null {
  if (id === null || id === AUTO_CLIENT) return null;
  const client = clientById(id);
  if (client) return client;
  throw new InputError(
    `There is no client "${plainLine(id)}". Use one of: ${CLIENTS.map(({ id }) => id).join(', ')}.`,
  );
}

function keepOnly(servers: Server[], wanted: readonly string[]): Server[] {
  const isCalled = (server: Server, name: string): boolean =>
    server.id === name || server.name === name || server.entries.some((entry) => entry.name === name);
  const unknown = wanted.find((name) => !servers.some((server) => isCalled(server, name)));
  if (unknown !== undefined) {
    const ids = servers.map(({ id }) => id);
    const found = ids.length > 0 ? `Found: ${formatList(ids, 20)}.` : 'No servers were found.';
    throw new InputError(plainLine(`There is no server "${unknown}". ${found}`));
  }
  return servers.filter((server) => wanted.length === 0 || wanted.some((name) => isCalled(server, name)));
}
