import { formatList, plainLine } from '../../model/format';
import { InputError } from '../base/input-error';
import { isAliasOf } from './server-ids';
import { isActiveEntry, type Server } from './servers';

/** The servers that the user asked for, and the ids of the others that are in use. */
export function select(
  all: Server[],
  { only, except = [] }: { only: readonly string[]; except?: readonly string[] },
): { servers: Server[]; leftOut: string[] } {
  const wanted = new Set(only.flatMap((name) => snapshotsFirst(serversCalled(name, all))));
  const unwanted = new Set(except.flatMap((name) => serversCalled(name, all)));
  const stays = (server: Server): boolean =>
    (only.length === 0 || wanted.has(server)) && !unwanted.has(server);
  const isInUse = ({ entries }: Server): boolean => entries.length === 0 || entries.some(isActiveEntry);
  return {
    servers: all.filter(stays),
    leftOut: all.filter((server) => !stays(server) && isInUse(server)).map(({ id }) => id),
  };
}

function serversCalled(name: string, all: readonly Server[]): Server[] {
  const found = all.filter(
    (server) =>
      server.id === name ||
      server.name === name ||
      isAliasOf(name, server) ||
      server.entries.some((entry) => entry.name === name),
  );
  if (found.length > 0) return found;
  const ids = all.map(({ id }) => id);
  const hint = ids.length > 0 ? `Found: ${formatList(ids, 20)}.` : 'No servers were found.';
  throw new InputError(plainLine(`There is no server "${name}". ${hint}`));
}

/** A snapshot that is given beside a config stands in for the server of its name, which must not count twice. */
function snapshotsFirst(namesakes: Server[]): Server[] {
  const saved = namesakes.filter((server) => server.saved);
  return saved.length > 0 ? saved : namesakes;
}
