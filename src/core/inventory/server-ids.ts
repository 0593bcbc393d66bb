import { groupBy } from '../base/group-by';
import { type Entry, isOnDemand } from '../config/entry';
import type { Server } from './servers';

type Unnamed = Omit<Server, 'id'>;

/**
 * A row's id is its name, with a suffix such as `db@cursor` only where names collide. Ids name snapshot files
 * that are committed, so a suffix says what tells the rows apart, and never depends on the machine.
 */
export function withIds(servers: readonly Unnamed[]): Server[] {
  const namesakes = groupBy(servers, ({ name }) => name);
  const taken = new Set(namesakes.keys());
  return [...namesakes].flatMap(([name, group]) => {
    // A server in use keeps its plain name beside one that is disabled or shadowed.
    const inUse = group.filter(isInUse);
    // An agent that brings a server of this name changes the id of no other.
    const usual = group.filter(({ entries }) => entries.length === 0 || !entries.every(isOnDemand));
    const plain = [group, usual, inUse].find((candidates) => candidates.length === 1)?.[0];
    const suffixes = suffixesOf(usual);
    return group.map((server) => ({
      ...server,
      id:
        server === plain ? name : claimId(`${name}@${suffixes[usual.indexOf(server)] ?? 'on-demand'}`, taken),
    }));
  });
}

/**
 * Entries that differ only in whether they name their folder share a row, but baselines and scripts may hold
 * an id for each, such as `db@vscode`.
 */
export function isAliasOf(id: string, { entries }: Server): boolean {
  const namesFolder = entries.map(({ launch }) => launch?.transport === 'stdio' && launch.explicitCwd);
  return new Set(namesFolder).size > 1 && entries.some(({ name, client }) => id === `${name}@${client}`);
}

/** `wanted`, numbered if it is taken. */
export function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let number = 2; taken.has(id); number++) id = `${wanted}-${number}`;
  taken.add(id);
  return id;
}

function isInUse({ entries: [lead] }: Unnamed): boolean {
  return lead?.state.status !== 'disabled' && lead?.state.status !== 'shadowed';
}

const QUALIFIERS: ((entry: Entry) => string)[] = [
  ({ client }) => client,
  ({ scope }) => scope,
  ({ client, scope }) => `${client}-${scope}`,
  ...[-1, -2, -3].map((depth) => (entry: Entry) => entry.place.file.split(/[\\/]/).at(depth) ?? ''),
];

function suffixesOf(group: readonly Unnamed[]): string[] {
  const attempts = QUALIFIERS.map((qualify) =>
    group.map(({ entries: [lead], saved }) => (lead ? qualify(lead) : saved ? 'snapshot' : 'named')),
  );
  return attempts.reduce((best, attempt) => (new Set(attempt).size > new Set(best).size ? attempt : best));
}
