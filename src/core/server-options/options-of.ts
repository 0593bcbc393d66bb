import type { JsonObject } from '../../model/json';
import type { ServerOption, ServerOptions } from '../../model/server-options';
import { issuedKeysIn, looksRandom } from '../secrets/recognize';
import { defaultsOf, type KnownOption, sortNames } from './catalogue';
import { isOff } from './flags';
import { recognize, type Recognized, splitLine } from './recognize';
import { type Spot, spotsOf } from './spots';
import { type Start, startOf } from './start';

/** The options of the server that an entry starts, as its fields set them. Null when none is known. */
export function optionsOf(fields: JsonObject): ServerOptions | null {
  const written = startOf(fields);
  const start = recognize(written) ? written : splitLine(written);
  const found = recognize(start);
  if (!found) return null;
  const { product, docs, checked } = found.product;
  const options = found.product.options
    .filter((option) => rivalOf(start, found, option) === undefined)
    .map((option) => stateOf(option, spotsOf(start, found, option)));
  // Only a package that runs here was ever checked.
  const version = found.by === 'program' ? checked.version : null;
  return options.length > 0 ? { product, docs, checked: { ...checked, version }, options } : null;
}

/** The options worth a try, on a server that can be edited and that lists all of its usual groups or more. */
export function untriedOptions(fields: JsonObject): ServerOption[] {
  const known = recognize(startOf(fields))?.product.options ?? [];
  const options = optionsOf(fields)?.options ?? [];
  const isWide = known.every((option) => {
    const chosen = options.find(({ id }) => id === option.id)?.chosen ?? [];
    return (
      !option.groups || (chosen.length > 0 && defaultsOf(option).every((group) => chosen.includes(group)))
    );
  });
  return known.length > 0 && isWide ? options.filter(({ groups, isSet }) => groups ?? !isSet) : [];
}

export function stateOf(option: KnownOption, spots: readonly Spot[]): ServerOption {
  const { id, description, groups = null } = option;
  const spot = spots.find(({ values }) => values) ?? spots.find(({ isUsual }) => isUsual);
  const state = {
    id,
    written: spot?.written ?? option.flags[0],
    description,
    groups,
    defaults: defaultsOf(option),
  };
  const names = namesIn(spots);
  if (!spots.every(isPlain)) return { ...state, chosen: null, isSet: true };
  if (!groups) return { ...state, chosen: names.every(isOff) ? null : [], isSet: !names.every(isOff) };
  const isSet = names.length > 0 || (option.syntax === 'flag-each' && Boolean(spot?.values));
  return { ...state, chosen: isSet ? sortNames(option, names).known : defaultsOf(option), isSet };
}

/** What the strongest spot that is written says. */
export function namesIn(spots: readonly Spot[]): string[] {
  return splitNames(spots.find(({ values }) => values)?.values ?? []);
}

/** Whether it holds only names, which may be stored: no variable, and nothing that could be a key. */
export function isPlain({ values }: Spot): boolean {
  return splitNames(values ?? []).every(
    (name) => /^[\w-]+$/.test(name) && !looksRandom(name) && issuedKeysIn(name).length === 0,
  );
}

/** What the entry has that chooses the tools in place of the option. */
export function rivalOf(
  { args, url }: Start,
  { by, at }: Recognized,
  { rivals }: KnownOption,
): string | undefined {
  if (by === 'url' || by === 'bridge') {
    const [address = ''] = (url ?? args[at] ?? '').split('?');
    return rivals?.find((rival) => rival.startsWith('/') && address.includes(rival));
  }
  return rivals?.find((rival) => args.slice(at + 1).some((word) => word.split('=')[0] === rival));
}

function splitNames(values: readonly string[]): string[] {
  return values.flatMap((value) => value.match(/[^\s,]+/g) ?? []);
}
