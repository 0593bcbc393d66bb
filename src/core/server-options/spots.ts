import { unescape } from 'node:querystring';
import type { Json, JsonObject } from '../../model/json';
import type { KnownOption } from './catalogue';
import { usesOf, valuesOf, wordsFor } from './flags';
import type { Recognized } from './recognize';
import { recordRuns, replaceRanges, restoreRuns } from './runs';
import { type Start, textOf } from './start';

/** A place in an entry where an option can be written. It edits its `Start`, and holds for one edit. */
export interface Spot {
  form: 'flag' | 'variable' | 'header' | 'query';
  written: string;
  /** Null when nothing is written here. */
  values: string[] | null;
  /** All that `restore` needs to write it as it is now. Undefined when nothing is written here. */
  record: Json | undefined;
  /** Whether it is where a new option goes. */
  isUsual: boolean;
  /** Chooses groups, switches a plain option on with [], or takes the option out with null. */
  write(names: readonly string[] | null): void;
  restore(record: Json | undefined): void;
}

/** One named value, such as a variable or a header. */
interface Slot {
  value: Json | undefined;
  set(value: Json | undefined): void;
}

/** The spots that reach the server, the strongest first. Edit them in this order, so that no index shifts. */
export function spotsOf(start: Start, { by, at }: Recognized, option: KnownOption): Spot[] {
  const { variable, header, query } = option;
  if (by === 'url' || by === 'bridge') {
    const slot = (name: string): Slot => (by === 'url' ? headerSlot(start, name) : bridgeSlot(start, name));
    return [
      ...(header ? [namedSpot('header', header, option, slot(header))] : []),
      ...(query ? [querySpot(start, at, query, option)] : []),
    ];
  }
  const flag = flagSpot(start, at + 1, option);
  if (!variable) return [flag];
  // An argument after an image takes the place of the image's own, so a container gets a variable.
  const isContainer = by === 'container';
  const slot = isContainer ? containerSlot(start, at, variable) : tableSlot(start.env, variable);
  return [
    { ...flag, isUsual: !isContainer },
    { ...namedSpot('variable', variable, option, slot), isUsual: isContainer },
  ];
}

function flagSpot(start: Start, from: number, option: KnownOption): Spot {
  const uses = usesOf(option, start.args, from);
  const [first] = uses;
  return {
    form: 'flag',
    written: first && option.flags.includes(first.flag) ? first.flag : option.flags[0],
    values: first ? valuesOf(option, uses) : null,
    record: first && recordRuns(start.args, uses),
    isUsual: true,
    write(names) {
      start.args = replaceRanges(start.args, uses, names ? wordsFor(option, names, first) : []);
    },
    restore(record) {
      start.args = restoreRuns(start.args, uses, record, from);
    },
  };
}

/** The URL is edited as text, as parsing it would escape its variables and respell its other values. */
function querySpot(start: Start, at: number, key: string, option: KnownOption): Spot {
  const [, base = '', query, fragment = ''] =
    /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(start.url ?? start.args[at] ?? '') ?? [];
  const pairs = query?.split('&') ?? [];
  const uses = pairs.flatMap((pair, index) =>
    pair.startsWith(`${key}=`)
      ? { start: index, end: index + 1, value: unescape(pair.slice(key.length + 1)) }
      : [],
  );
  const set = (edited: string[]): void => {
    const url = `${base}${edited.length > 0 ? '?' : ''}${edited.join('&')}${fragment}`;
    if (start.url === null) start.args[at] = url;
    else start.url = url;
  };
  return {
    form: 'query',
    written: key,
    values: uses.length > 0 ? uses.map(({ value }) => value) : null,
    record: uses.length > 0 ? recordRuns(pairs, uses) : undefined,
    isUsual: true,
    write(names) {
      set(replaceRanges(pairs, uses, names ? [`${key}=${valueFor(option, names)}`] : []));
    },
    restore(record) {
      set(restoreRuns(pairs, uses, record, 0));
    },
  };
}

function namedSpot(form: Spot['form'], written: string, option: KnownOption, slot: Slot): Spot {
  const { value } = slot;
  return {
    form,
    written,
    values: value === undefined ? null : [textOf(value ?? '')],
    record: value,
    isUsual: true,
    write(names) {
      // It is emptied rather than removed, so that it keeps its line for an undo, and no inherited value shows through.
      slot.set(valueFor(option, names));
    },
    restore(record) {
      slot.set(record);
    },
  };
}

function valueFor({ groups }: KnownOption, names: readonly string[] | null): string {
  return groups ? (names ?? []).join(',') : String(names !== null);
}

function tableSlot(table: JsonObject, key: string): Slot {
  return {
    value: table[key],
    set(value) {
      table[key] = value;
    },
  };
}

function headerSlot({ headers, variableHeaders }: Start, name: string): Slot {
  const isIt = (key: string): boolean => key.toLowerCase() === name.toLowerCase();
  const slot = tableSlot(headers, Object.keys(headers).find(isIt) ?? name);
  return variableHeaders.some(isIt) ? { ...slot, value: '${variable}' } : slot;
}

/** A variable reaches a container only through `-e`: as `NAME=value`, or as `NAME` with the entry's own value. */
function containerSlot(start: Start, image: number, name: string): Slot {
  const passed = start.args.slice(0, image).findLastIndex((word, index) => {
    const isValue = ['-e', '--env'].includes(start.args[index - 1] ?? '');
    return new RegExp(`^${isValue ? '' : '(-e=?|--env=)'}${name}(=|$)`).test(word);
  });
  if (start.args[passed]?.endsWith(name)) return tableSlot(start.env, name);
  return argumentSlot(start, passed, new RegExp(`^.*?${name}=`), { at: image, flag: '-e', lead: `${name}=` });
}

function bridgeSlot(start: Start, name: string): Slot {
  const lead = new RegExp(`^${name}:`, 'i');
  const index = start.args.findIndex(
    (word, index) => start.args[index - 1] === '--header' && lead.test(word),
  );
  return argumentSlot(start, index, lead, { at: start.args.length, flag: '--header', lead: `${name}:` });
}

/** The value that follows `lead` in the argument at `index`. If that is -1, a value is added as `fresh` says. */
function argumentSlot(
  start: Start,
  index: number,
  lead: RegExp,
  fresh: { at: number; flag: string; lead: string },
): Slot {
  const word = start.args[index];
  return {
    value: word?.replace(lead, ''),
    set(value) {
      const { args } = start;
      if (word === undefined) {
        if (value !== undefined) args.splice(fresh.at, 0, fresh.flag, fresh.lead + textOf(value));
      } else if (value !== undefined) args[index] = (lead.exec(word)?.[0] ?? '') + textOf(value);
      else if (word.startsWith('-')) args.splice(index, 1);
      else args.splice(index - 1, 2);
    },
  };
}
