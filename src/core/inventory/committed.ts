// The servers that a project counts from their committed snapshots, in place of starting them.
import { isObject } from '../../model/json';
import type { ConfigProblem, Problem } from '../../model/report';
import type { NamedSnapshot } from '../../model/snapshot';
import { digest } from '../base/digest';
import type { Entry } from '../config/entry';
import { isActiveEntry, type Server } from './servers';

export interface CommittedServer {
  /** As `fromSnapshot` has it. */
  name: string;
  file: string;
  saved: NamedSnapshot | null;
  /** Why the file could not be read. */
  fault: string | null;
}

/** Fields that the client applies itself, so that they change nothing in what the server lists. */
const CLIENT_FIELDS =
  /^(?:(?:enabled|disabled|include|exclude)_?tools|tools|enabled|disabled|\w*timeout\w*|autoApprove|alwaysAllow|description)$/i;
const UPDATE = 'Run "mcp-tare check --update" where the server can be weighed, and commit its snapshot.';

/** Stands for an entry as it is written, so it is the same on every machine and holds no value of a variable. */
export function entryDigest({ fields }: Entry): string {
  const own = Object.entries(fields).filter(([key]) => !CLIENT_FIELDS.test(key));
  return digest(sorted(Object.fromEntries(own))).slice(0, 16);
}

function sorted(value: unknown): unknown {
  if (!isObject(value)) return value;
  const pairs = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(pairs.map(([key, own]) => [key, sorted(own)]));
}

/**
 * Gives each listed server its snapshot. Where that does not hold, a check has nothing to count. Any other run weighs
 * the server as usual, and warns on its line.
 */
export function withCommitted(
  servers: Server[],
  committed: readonly CommittedServer[],
  found: ConfigProblem[],
  isCheck: boolean,
): { servers: Server[]; problems: ConfigProblem[] } {
  const warnings: ConfigProblem[] = [];
  const all = servers.map((server): Server => {
    const listed = committed.find(({ name }) => name === server.id || name === server.name);
    const entries = server.entries.filter(
      (entry) => isActiveEntry(entry) && (entry.scope === 'workspace' || entry.scope === 'named'),
    );
    const [first] = entries;
    if (!listed || !first) return server;
    const outcome = snapshotFor(listed, entries);
    if (isCheck || 'snapshot' in outcome) return { ...server, committed: outcome };
    const { message } = outcome;
    warnings.push({ ...first.place, clients: [first.client], severity: 'warning', message, fix: null });
    return server;
  });
  // A key that is not set is the very reason for such a snapshot.
  const keyless = all.flatMap(({ committed: own, entries }) =>
    own ? entries.filter(({ lacksVariable }) => lacksVariable).map(({ place }) => place) : [],
  );
  const isOfKeyless = ({ file, keyPath, severity }: ConfigProblem): boolean =>
    severity === 'warning' &&
    keyless.some(
      (place) => place.file === file && place.keyPath.every((key, index) => keyPath?.[index] === key),
    );
  return { servers: all, problems: [...found.filter((problem) => !isOfKeyless(problem)), ...warnings] };
}

function snapshotFor({ saved, fault }: CommittedServer, entries: readonly Entry[]): NamedSnapshot | Problem {
  if (!saved) {
    const cause = fault ?? 'It is listed under "fromSnapshot", but has no snapshot.';
    return { code: 'no_snapshot', message: `${cause} ${UPDATE}` };
  }
  if (saved.entry === undefined) {
    const note =
      'The snapshot does not record its entry, so a change to that goes unnoticed. "mcp-tare check --update" records it.';
    return { ...saved, notes: [...(saved.notes ?? []), note] };
  }
  if (entries.some((entry) => entryDigest(entry) === saved.entry)) return saved;
  return {
    code: 'snapshot_outdated',
    message: `Its entry has changed since its snapshot was taken. ${UPDATE}`,
  };
}
