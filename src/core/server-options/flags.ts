// An option among a server's arguments.
import { defaultsOf, type KnownOption } from './catalogue';

/** A flag with its values, which are `words[start]` to `words[end - 1]`. */
export interface FlagUse {
  start: number;
  end: number;
  /** As it is spelled, without a value. */
  flag: string;
  values: string[];
}

const OFF = /^(|false|f|no|n|0|off)$/i;

export function isOff(value: string): boolean {
  return OFF.test(value.trim());
}

/** Where the option stands among `words`, from the index `from` on. */
export function usesOf(option: KnownOption, words: readonly string[], from: number): FlagUse[] {
  const { flags, groups = [], syntax } = option;
  const spellings = syntax === 'flag-each' ? groups.map((group) => flagFor(option, group)) : flags;
  const names = new Set(spellings.map(nameOf));
  const isSwitch = groups.length === 0 || syntax === 'flag-each';
  const isValue = (word: string | undefined): word is string =>
    word !== undefined && (isSwitch ? /^(true|false)$/.test(word) : !word.startsWith('-'));

  return words.flatMap((word, start) => {
    const [flag = '', ...rest] = word.split('=');
    if (start < from || !names.has(nameOf(flag))) return [];
    const values = rest.length > 0 ? [rest.join('=')] : [];
    let end = start + 1;
    const takesMany = syntax === 'words' || syntax === 'repeated';
    for (let next = words[end]; isValue(next) && (takesMany || values.length === 0); next = words[++end])
      values.push(next);
    return { start, end, flag, values: flag.startsWith('--no-') ? ['false'] : values };
  });
}

/** The names of the groups that the uses choose. For a plain option, its value. */
export function valuesOf(option: KnownOption, uses: readonly FlagUse[]): string[] {
  const valueOf = (use: FlagUse | undefined): string => use?.values[0] ?? 'true';
  if (!option.groups) return [valueOf(uses.at(-1))];
  if (option.syntax !== 'flag-each') return uses.flatMap(({ values }) => values);
  return defaultsOf(option).flatMap((group) => {
    const value = valueOf(uses.findLast(({ flag }) => nameOf(flag) === nameOf(flagFor(option, group))));
    // What is no plain word is passed on, so that it is seen to be a variable.
    return isOff(value) ? [] : /^\w+$/.test(value) ? group : value;
  });
}

/** The words that choose `names`, or switch a plain option on. They are spelled like the use that they replace. */
export function wordsFor(option: KnownOption, names: readonly string[], replaced?: FlagUse): string[] {
  const { flags, groups, syntax } = option;
  if (!groups) return [flags[0]];
  const flag = replaced?.flag ?? flags[0];
  switch (syntax) {
    case 'words':
      return [flag, ...names];
    case 'repeated':
      return names.flatMap((name) => [flag, name]);
    case 'flag-each':
      return groups
        .filter((group) => !names.includes(group))
        .map((group) => `${flagFor(option, group)}=false`);
    case undefined:
      return replaced && replaced.end - replaced.start > 1
        ? [flag, names.join(',')]
        : [`${flag}=${names.join(',')}`];
  }
}

function flagFor({ flags }: KnownOption, group: string): string {
  return flags[0].replace('*', group);
}

/** Equal for `--category-input`, `--categoryInput` and `--no-category-input`. */
function nameOf(flag: string): string {
  return flag.startsWith('--') ? `--${flag.replace(/^--no-|-/g, '').toLowerCase()}` : flag;
}
