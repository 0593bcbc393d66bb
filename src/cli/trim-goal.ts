import { InputError } from '../core/base/input-error';
import { amountInTokens } from '../model/amount';
import { formatList, plainLine } from '../model/format';
import type { Report } from '../model/report';
import type { OptionChoices } from '../model/server-options';
import { NO_CUT, type TrimGoal } from '../model/trim';
import type { Flags } from './options';

/** Refuses flags that ask for nothing, before any server is started. */
export function requireGoal(flags: Flags): void {
  const { restore, undo, keep, days } = flags;
  if (days !== undefined && !isCutting(flags))
    throw new InputError('--days says how much history --unused and --to go by. Add one of them.');
  if (isCutting(flags) || (restore ?? undo)) return;
  throw new InputError(
    keep
      ? "--keep only protects tools. To cut the others, add --unused, --to 15k or --drop 'SERVER/*'."
      : 'Say what to change: --unused, --to 15k, --drop SERVER/TOOL, --restore SERVER/TOOL or --undo.',
  );
}

export function isCutting({ to, unused, readOnly, drop, option }: Flags): boolean {
  return (to ?? unused ?? readOnly ?? drop ?? option) !== undefined;
}

export function goalOf(flags: Flags, report: Report): TrimGoal {
  const { to, keep, drop, restore, readOnly = [], unused = false } = flags;
  if (flags.undo) return { kind: 'undo' };
  if (flags.option) return optionGoalOf(flags.option, report);
  const target = to ? amountInTokens(to, report.window) : null;
  return { ...NO_CUT, patterns: { keep, drop, restore }, unused, readOnly, target };
}

/** `SERVER/NAME=a,b` sets an option, `SERVER/NAME` switches it on, and `SERVER/NAME=` takes it out. */
function optionGoalOf(texts: readonly string[], { servers }: Report): TrimGoal {
  const parsed = texts.map((text) => {
    const [, name = text, value] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    const isServer = servers.some(({ id }) => id === name);
    const slash = isServer ? -1 : name.lastIndexOf('/');
    if (isServer && value !== undefined)
      throw new InputError(
        plainLine(`Name the option too, as in ${name}/NAME=${value}. --option ${name} lists the names.`),
      );
    const groups = value === '' ? null : (value?.split(',').map((group) => group.trim()) ?? []);
    return slash === -1
      ? { server: name }
      : { server: name.slice(0, slash), id: name.slice(slash + 1), groups };
  });
  const [server = '', ...others] = new Set(parsed.map((option) => option.server));
  if (others.length > 0) throw new InputError('--option tries one server at a time.');
  if (!servers.some(({ id, options }) => id === server && options)) {
    const known = servers.flatMap(({ id, options }) => (options ? id : []));
    const hint =
      known.length > 0 ? `It knows those of ${formatList(known, 20)}.` : 'It knows none for these servers.';
    throw new InputError(plainLine(`MCP Tare knows no option of a server "${server}". ${hint}`));
  }
  const choices: OptionChoices = Object.fromEntries(
    parsed.flatMap(({ id, groups }) => (id === undefined ? [] : [[id, groups]])),
  );
  return { kind: 'options', server, choices };
}
