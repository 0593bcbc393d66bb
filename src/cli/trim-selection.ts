import { InputError } from '../core/base/input-error';
import { matchesWildcard } from '../core/base/wildcard';
import { refOf } from '../core/filters/trim-request';
import { isOn } from '../model/cost';
import { formatList } from '../model/format';
import type { Report } from '../model/report';
import { switchableTools } from '../model/selection';
import { activeRows } from '../model/totals';
import type { FitRequest } from '../model/trim';
import type { Flags } from './options';

type Patterns = Pick<Flags, 'keep' | 'drop' | 'restore'>;

type Tool = ReturnType<typeof switchableTools>[number];

/** What the patterns ask for. `--keep` and `--restore` win over `--drop`. */
export function choicesOf(report: Report, patterns: Patterns): Omit<FitRequest, 'target'> {
  const tools = switchableTools(report);
  const named = (option: keyof Patterns): Set<Tool> =>
    new Set(patterns[option]?.flatMap((pattern) => matching(report, tools, `--${option}`, pattern)));
  const [kept, dropped, restored] = [named('keep'), named('drop'), named('restore')];

  const from = {
    drop: [...dropped].filter((tool) => isOn(tool.cost) && !kept.has(tool) && !restored.has(tool)).map(refOf),
    restore: [...restored].filter(({ cost }) => !isOn(cost)).map(refOf),
  };
  return { from, keep: [...kept, ...restored] };
}

/** A pattern that matches nothing is refused: a typo in `--keep` would cut the very tool that it names. */
function matching(report: Report, tools: readonly Tool[], option: string, pattern: string): Tool[] {
  const fits = (text: string): boolean => matchesWildcard(pattern, text, '?');
  const exact = tools.filter(({ server, tool }) => pattern === `${server}/${tool}`);
  const found =
    exact.length > 0 ? exact : tools.filter(({ server, tool }) => fits(`${server}/${tool}`) || fits(server));
  if (found.length > 0) return found;

  const rows = activeRows(report);
  const row = rows.find(({ id }) => pattern === id || pattern.startsWith(`${id}/`));
  const hint = !row
    ? `Write SERVER/TOOL; the servers are ${formatList(
        rows.map(({ id }) => id),
        20,
      )}.`
    : !row.cost
      ? `${row.id} is not weighed, so its tools are unknown.`
      : `${row.id} has ${
          formatList(
            tools.filter(({ server }) => server === row.id).map(({ tool }) => tool),
            20,
          ) || 'no tools'
        }.`;
  throw new InputError(`${option} ${pattern} matches no tool. ${hint}`);
}
