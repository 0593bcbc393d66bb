import { type Snapshot, SNAPSHOT_VERSION } from '../../../model/snapshot';
import { groupBy } from '../../base/group-by';
import { memoize, WeakCache } from '../../base/weak-cache';
import type { EditorContext } from '../../config/entry';
import {
  type Editor,
  type EditorLens,
  type EditorTool,
  isMcpTool,
  type KnownServer,
  type ListedServer,
} from '../kit/client';
import {
  announcedNameOf,
  fullNameOf,
  labelOf,
  LONGEST_LABEL,
  LONGEST_NAME,
  NAME_START,
  referenceNames,
} from './names';

// The editor's own list of tools has no field for the server. Newer editors give each tool a reference that
// holds its server's config name. Older ones give only `mcp_<label>_<tool>`, where a label can hold "_" too.

/** Tools with one reference, or else with one first word. Only the configs can tell if they are several servers'. */
interface ToolGroup {
  reference: string | null;
  tools: EditorTool[];
}

interface Listing extends ToolGroup {
  label: string;
}

/** A configured server that the editor may list. */
interface Candidate {
  reference: string;
  /** From its config name and from the name that it announces, as editors differ in which they take. */
  labels: string[];
  probed: Snapshot | undefined;
}

/** Forks list their tools as VS Code does. */
export function builtOnVscode(product: RegExp): Editor {
  return { product, serversIn, statesIn };
}

function serversIn<Known extends KnownServer>(
  tools: readonly EditorTool[],
  servers: readonly Known[],
): ListedServer<Known>[] {
  const rows = servers.map((known) => {
    const { name, probed } = known;
    const labels = [name, (probed && announcedNameOf(probed)) ?? name].map(labelOf);
    return { known, reference: referenceNames(name)[0], labels, probed };
  });
  const listings = groupsOf(tools).flatMap((group) => listingsOf(group, rows));
  const pairs = rows
    .flatMap((row) => listings.map((listing) => ({ row, listing, likeness: likenessOf(listing, row) })))
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness);

  const free = new Set(servers);
  const matches = new Map<Listing, Known>();
  for (const { row, listing } of pairs) {
    if (!matches.has(listing) && free.delete(row.known)) matches.set(listing, row.known);
  }
  return listings.map((listing) => ({
    name: listing.reference ?? listing.label,
    snapshot: snapshotOf(listing.label, listing.tools),
    known: matches.get(listing),
  }));
}

/** A lens's words are translated, so it is known by its command and its icon. */
function statesIn(lenses: readonly EditorLens[], tools: readonly EditorTool[]): EditorContext['servers'] {
  return [...groupBy(lenses, ({ file, line }) => `${file}:${line}`).values()].flatMap((own) => {
    const id = own.find(({ command }) => command.startsWith('workbench.mcp.'))?.argument;
    const name = /^(?:mcp\.config\.\w+|[\w-]+\.\d+)\.(.*)$/s.exec(id ?? '')?.[1];
    if (name === undefined) return [];
    const hasIcon = (icon: string): boolean => own.some(({ title }) => title.startsWith(`$(${icon})`));
    // Before 1.128 no lens says so, but a disabled server keeps its count of tools while they leave the list.
    const mayBeListed = tools.some(
      (tool) =>
        isMcpTool(tool) && (referenceOf(tool)?.server ?? referenceNames(name)[0]) === referenceNames(name)[0],
    );
    const isDisabled = hasIcon('circle-slash') || (own.some(({ command }) => command === '') && !mayBeListed);
    const state = isDisabled ? 'disabled' : hasIcon('check') ? 'running' : null;
    return state ? { file: own[0].file, name, state } : [];
  });
}

const groupsOf = memoize((tools: readonly EditorTool[]): ToolGroup[] => {
  const groups = groupBy(tools.filter(isMcpTool), (tool) =>
    JSON.stringify([referenceOf(tool)?.server ?? [possibleLabels(tool)[0]]]),
  );
  return [...groups.values()].map((tools) => ({ reference: referenceOf(tools[0])?.server ?? null, tools }));
});

function listingsOf({ reference, tools }: ToolGroup, rows: readonly Candidate[]): Listing[] {
  const byLabel = groupBy(tools, reference === null ? labelFinder(tools, rows) : referredLabelOf);
  return [...byLabel].map(([label, tools]) => ({ reference, label, tools }));
}

/** A tool goes to a row that may have it. The rest are taken for one server, named by how they all start. */
function labelFinder(tools: readonly EditorTool[], rows: readonly Candidate[]): (tool: EditorTool) => string {
  const labels = new Set(tools.flatMap(possibleLabels));
  const owners = new Map([...labels].map((label) => [label, rows.filter((row) => fits(label, row))]));
  const ownersOf = (label: string): Candidate[] => owners.get(label) ?? [];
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
function likenessOf({ reference, label, tools }: Listing, row: Candidate): number {
  const { probed, labels } = row;
  if (reference === null ? !fits(label, row) : reference !== row.reference) return 0;
  if (probed && tools.some((tool) => hasTool(probed, label, tool))) return labels.includes(label) ? 4 : 3;
  return reference !== null || labels.includes(label) ? 2 : Number(!probed);
}

/** The editor numbers a label that is taken, after it or in place of its end. */
function fits(label: string, { labels }: Candidate): boolean {
  const stems = [/[2-9]$/, /[1-9]\d$/].map((number) => label.replace(number, ''));
  const isFull = label.length === LONGEST_LABEL;
  return labels.some(
    (own) => own === label || stems.some((stem) => own === stem || (isFull && own.startsWith(stem))),
  );
}

const sentNames = new WeakCache<Set<string>>();

/** Whether the editor would give one of the probed tools this tool's name. */
function hasTool(probed: Snapshot, label: string, tool: EditorTool): boolean {
  const namesOf = (): string[] =>
    probed.tools.map(({ name }) => fullNameOf(label, name).slice(0, LONGEST_NAME));
  return sentNames.get(probed, label, () => new Set(namesOf())).has(tool.name);
}

/** Shortest first. */
function possibleLabels({ name }: EditorTool): string[] {
  const start = name.slice(NAME_START.length, NAME_START.length + LONGEST_LABEL + '99_'.length);
  return [...start.matchAll(/(?<=.)_/g)]
    .map(({ index }) => start.slice(0, index))
    .filter((label) => /^\d*$/.test(label.slice(LONGEST_LABEL)));
}

function referredLabelOf(tool: EditorTool): string {
  const name = referenceOf(tool)?.tool ?? '';
  const labels = possibleLabels(tool);
  return (
    labels.find((label) => fullNameOf(label, name).slice(0, LONGEST_NAME) === tool.name) ?? labels[0] ?? ''
  );
}

function referenceOf({ reference }: EditorTool): { server: string; tool: string } | null {
  const [, server, tool] = /^(.+)\/([^/]+)$/s.exec(reference ?? '') ?? [];
  return server && tool ? { server, tool } : null;
}

const snapshots = new WeakCache<Snapshot>();

/** The same object for the same tools, as counts are cached by it. */
function snapshotOf(label: string, tools: readonly EditorTool[]): Snapshot {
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
