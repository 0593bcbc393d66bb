import type { ClientId } from '../../../model/basis';
import { type Snapshot, SNAPSHOT_VERSION } from '../../../model/snapshot';
import { groupBy } from '../../base/group-by';
import { WeakCache } from '../../base/weak-cache';
import { claimId } from '../../inventory/server-ids';
import { isActiveEntry, leadEntry, type Server } from '../../inventory/servers';
import type { EditorTool } from '../../session/session';
import { serverReferences } from './agent';
import { announcedNameOf, fullNameOf, labelOf, LONGEST_LABEL, LONGEST_NAME, NAME_START } from './names';

/** Tools with one reference, or else with one first word. Only the configs can tell if they are several servers'. */
export interface EditorServer {
  reference: string | null;
  tools: EditorTool[];
}

interface Listing extends EditorServer {
  label: string;
}

/** A row that the editor may list. */
interface Configured {
  server: Server;
  reference: string;
  /** From its config name and from the name that it announces, as editors differ in which they take. */
  labels: string[];
  probed: Snapshot | undefined;
}

export function isMcpTool({ tags }: EditorTool): boolean {
  return tags.includes('mcp');
}

export function groupEditorTools(tools: readonly EditorTool[]): EditorServer[] {
  const groups = groupBy(tools.filter(isMcpTool), (tool) =>
    JSON.stringify([referenceOf(tool)?.server ?? [possibleLabels(tool)[0]]]),
  );
  return [...groups.values()].map((tools) => ({ reference: referenceOf(tools[0])?.server ?? null, tools }));
}

/** Gives each of the editor's servers to the row that it belongs to, or a row of its own, so that none counts twice. */
export function withEditorServers(
  servers: readonly Server[],
  editorServers: readonly EditorServer[],
  editor: ClientId,
  probedOf: (server: Server) => Snapshot | undefined,
): Server[] {
  const rows = servers.flatMap((server): Configured | [] => {
    const entry = leadEntry(server, editor);
    if (!entry || !isActiveEntry(entry)) return [];
    const probed = probedOf(server);
    const names = [entry.name, (probed && announcedNameOf(probed)) ?? entry.name];
    return { server, reference: serverReferences(entry.name)[1], labels: names.map(labelOf), probed };
  });
  const listings = editorServers.flatMap((group) => listingsOf(group, rows));
  const pairs = rows
    .flatMap((row) => listings.map((listing) => ({ row, listing, likeness: likenessOf(listing, row) })))
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness);

  const unmatched = new Set(listings);
  const matches = new Map<Server, Snapshot>();
  for (const { row, listing } of pairs) {
    if (!matches.has(row.server) && unmatched.delete(listing))
      matches.set(row.server, snapshotOf(listing.label, listing.tools));
  }

  const taken = new Set(servers.map(({ id }) => id));
  const others = [...unmatched].map((listing): Server => {
    const name = listing.reference ?? listing.label;
    const id = claimId(taken.has(name) ? `${name}@${editor}` : name, taken);
    return {
      id,
      name,
      entries: [],
      identity: null,
      owner: editor,
      listed: snapshotOf(listing.label, listing.tools),
    };
  });
  return [...servers.map((server) => ({ ...server, listed: matches.get(server) })), ...others];
}

function listingsOf({ reference, tools }: EditorServer, rows: readonly Configured[]): Listing[] {
  const byLabel = groupBy(tools, reference === null ? labelFinder(tools, rows) : referredLabelOf);
  return [...byLabel].map(([label, tools]) => ({ reference, label, tools }));
}

/** A tool goes to a row that may have it. The rest are taken for one server, named by how they all start. */
function labelFinder(
  tools: readonly EditorTool[],
  rows: readonly Configured[],
): (tool: EditorTool) => string {
  const labels = new Set(tools.flatMap(possibleLabels));
  const owners = new Map([...labels].map((label) => [label, rows.filter((row) => fits(label, row))]));
  const ownersOf = (label: string): Configured[] => owners.get(label) ?? [];
  const knownLabelOf = (tool: EditorTool): string | undefined =>
    possibleLabels(tool).findLast((label) =>
      ownersOf(label).some(({ probed }) => !probed || hasTool(probed, label, tool)),
    );
  const rest = tools.filter((tool) => knownLabelOf(tool) === undefined).map(possibleLabels);
  const shared = rest[0]?.findLast((label) => rest.length > 1 && rest.every((own) => own.includes(label)));
  return (tool) =>
    knownLabelOf(tool) ??
    possibleLabels(tool).findLast(
      (label, at) => at === 0 || label === shared || ownersOf(label).length > 0,
    ) ??
    '';
}

/** 0 when they are not the same server. */
function likenessOf({ reference, label, tools }: Listing, row: Configured): number {
  const { probed, labels } = row;
  if (reference === null ? !fits(label, row) : reference !== row.reference) return 0;
  if (probed && tools.some((tool) => hasTool(probed, label, tool))) return labels.includes(label) ? 4 : 3;
  return reference !== null || labels.includes(label) ? 2 : Number(!probed);
}

/** The editor numbers a label that is taken, after it or in place of its end. */
function fits(label: string, { labels }: Configured): boolean {
  const stems = [/[2-9]$/, /[1-9]\d$/].map((number) => label.replace(number, ''));
  const isFull = label.length === LONGEST_LABEL;
  return labels.some(
    (own) => own === label || stems.some((stem) => own === stem || (isFull && own.startsWith(stem))),
  );
}

// The editor's own list of tools has no field for the server. Newer editors give each tool a reference that
// holds its server's config name. Older ones give only `mcp_<label>_<tool>`, where a label can hold "_" too.

const sentNames = new WeakCache<Set<string>>();

/** Whether the editor would give one of the probed tools this tool's name. */
export function hasTool(probed: Snapshot, label: string, tool: EditorTool): boolean {
  const namesOf = (): string[] =>
    probed.tools.map(({ name }) => fullNameOf(label, name).slice(0, LONGEST_NAME));
  return sentNames.get(probed, label, () => new Set(namesOf())).has(tool.name);
}

/** Shortest first. */
export function possibleLabels({ name }: EditorTool): string[] {
  const start = name.slice(NAME_START.length, NAME_START.length + LONGEST_LABEL + '99_'.length);
  return [...start.matchAll(/(?<=.)_/g)]
    .map(({ index }) => start.slice(0, index))
    .filter((label) => /^\d*$/.test(label.slice(LONGEST_LABEL)));
}

export function referredLabelOf(tool: EditorTool): string {
  const name = referenceOf(tool)?.tool ?? '';
  const labels = possibleLabels(tool);
  return (
    labels.find((label) => fullNameOf(label, name).slice(0, LONGEST_NAME) === tool.name) ?? labels[0] ?? ''
  );
}

export function referenceOf({ reference }: EditorTool): { server: string; tool: string } | null {
  const [, server, tool] = /^(.+)\/([^/]+)$/s.exec(reference ?? '') ?? [];
  return server && tool ? { server, tool } : null;
}

const snapshots = new WeakCache<Snapshot>();

/** The same object for the same tools, as counts are cached by it. */
export function snapshotOf(label: string, tools: readonly EditorTool[]): Snapshot {
  return snapshots.get(tools[0] ?? tools, [label, ...tools.map(({ name }) => name)].join(), () => ({
    version: SNAPSHOT_VERSION,
    serverInfo: { name: label },
    tools: tools.map((tool) => ({
      name: referenceOf(tool)?.tool ?? tool.name.slice(fullNameOf(label, '').length),
      description: tool.description,
      inputSchema: tool.inputSchema,
    })),
  }));
}
