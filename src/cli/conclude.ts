import { InputError } from '../core/base/input-error';
import type { Format } from '../core/formats/render';
import { describeGrowthLimit, describeIncomparable } from '../core/formats/sections/changes';
import type { RenderOptions } from '../core/formats/sections/outline';
import { describeGaps } from '../core/formats/sections/trouble';
import { amountInTokens } from '../model/amount';
import type { Diff } from '../model/diff';
import type { Report } from '../model/report';
import { AUTO_MODEL } from '../model/settings';
import { describeBudget } from '../model/verdict';
import { EXIT } from './exit-codes';
import type { Flags } from './options';
import { output, styleOf, tell } from './output';

/** Prints the result, says why a gate failed, and returns the exit code. */
export async function conclude(
  report: Report,
  diff: Diff | null,
  flags: Flags,
  render: (options: RenderOptions) => Promise<string>,
): Promise<number> {
  const maxGrowth = diff && flags.maxGrowth ? amountInTokens(flags.maxGrowth, diff.before) : null;
  output.stdout(await render({ diff, maxGrowth, top: flags.top, ...styleOf(process.stdout) }));
  if (flags.model === AUTO_MODEL && !report.model && report.servers.length > 0)
    tell(
      `The client's model is not known, so this is the ${report.encoding} count. Name it with --model ID.`,
    );
  const { code, reasons } = judge(report, { diff, maxGrowth, strict: flags.strict ?? false });
  // On a terminal, the table has just said the same.
  if (!process.stdout.isTTY || formatOf(flags) !== 'table') reasons.forEach(tell);
  return code;
}

export function formatOf({ format, json }: Flags): Format {
  if (json && format !== undefined && format !== 'json')
    throw new InputError(`Give either --json or --format ${format}.`);
  return json ? 'json' : (format ?? 'table');
}

export interface Gates {
  diff: Diff | null;
  /** In tokens. */
  maxGrowth: number | null;
  strict: boolean;
}

/** The exit code of a run, and every reason why it is not 0. A broken limit wins over a doubt. */
export function judge(report: Report, gates: Gates): { code: number; reasons: string[] } {
  const broken = brokenLimits(report, gates);
  const isGated = report.budget !== null || gates.maxGrowth !== null || gates.strict;
  const doubts = isGated ? gateDoubts(report, gates.diff) : totalFailure(report);
  const code = broken.length > 0 ? EXIT.overLimit : doubts.length > 0 ? EXIT.unmeasured : EXIT.fine;
  return { code, reasons: [...broken, ...doubts] };
}

function brokenLimits(report: Report, { diff, maxGrowth }: Gates): string[] {
  return [
    report.budget?.exceeded ? describeBudget(report.budget) : null,
    diff && maxGrowth !== null && diff.delta > maxGrowth ? describeGrowthLimit(diff, maxGrowth) : null,
  ].filter((reason) => reason !== null);
}

function gateDoubts(report: Report, diff: Diff | null): string[] {
  const gaps = describeGaps(report);
  const incomparable = diff && describeIncomparable(diff);
  return [
    ...gaps,
    ...(report.servers.length === 0 && gaps.length === 0
      ? ['No MCP server was found, so there is nothing to check.']
      : []),
    ...(incomparable === null ? [] : [incomparable]),
  ];
}

function totalFailure(report: Report): string[] {
  return report.total.measuredServers === 0 ? describeGaps(report) : [];
}
