import { isObject, type JsonObject, valueAt } from '../../model/json';
import type { Definition } from './config-reader';
import type { Entry, EntryState } from './entry';
import { type ClientReading, toEntry } from './to-entry';

/** Settles which definitions win, merge or lose. Every one of them ends up in an entry. */
export function entriesOf(reading: ClientReading): Entry[] {
  const { definitions, merging } = reading.configured;
  const groups = new Map<string, Definition[]>();
  for (const definition of definitions.filter(({ skipped }) => !skipped)) {
    const key = definition.key ?? definition.name;
    groups.set(key, [...(groups.get(key) ?? []), definition]);
  }

  const winners = new Map<Entry, Definition>();
  const losers: Entry[] = [];
  for (const rivals of groups.values()) {
    const layers = merging ? (merging.layersOf?.(rivals) ?? rivals) : rivals.slice(-1);
    const [lowest, ...higher] = layers;
    if (!lowest) continue;
    const winner = toEntry(reading, [lowest, ...higher]);
    winners.set(winner, lowest);
    for (const loser of rivals.filter((rival) => !layers.includes(rival))) {
      losers.push(toEntry(reading, [loser], shadowedBy(winner, 'has the same name')));
    }
  }
  const skipped = definitions.flatMap((definition) =>
    definition.skipped
      ? [toEntry(reading, [definition], { status: 'disabled', problem: definition.skipped })]
      : [],
  );
  return [...withoutTwins(winners), ...losers, ...skipped];
}

/** Objects merge key by key. Lists and plain values replace. */
export function mergeDeep(lower: JsonObject, higher: JsonObject): JsonObject {
  const merged = Object.entries(higher).map(([key, value]): [string, JsonObject[string]] => {
    const below = valueAt(lower, [key]);
    return [key, isObject(below) && isObject(value) ? mergeDeep(below, value) : value];
  });
  return { ...lower, ...Object.fromEntries(merged) };
}

function withoutTwins(winners: ReadonlyMap<Entry, Definition>): Entry[] {
  const yields = (entry: Entry): boolean => winners.get(entry)?.yieldsToTwin === true;
  const entries = [...winners.keys()];
  const running = new Map<string, Entry>();
  for (const entry of [...entries.filter((entry) => !yields(entry)), ...entries.filter(yields)]) {
    const { launch, state } = entry;
    if (!launch || state.status !== 'enabled') continue;
    const target = JSON.stringify(launch.transport === 'stdio' ? [launch.command, launch.args] : launch.url);
    const twin = running.get(target);
    if (!twin) running.set(target, entry);
    else if (yields(entry)) entry.state = shadowedBy(twin, 'starts the same server');
  }
  return entries;
}

function shadowedBy({ place }: Entry, reason: string): EntryState {
  const message = `The entry at ${place.file}:${place.line} ${reason}, and is used instead.`;
  return { status: 'shadowed', problem: { code: 'shadowed', message }, by: place };
}
