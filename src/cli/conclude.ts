import { InputError } from '../core/base/input-error';
import type { Engine } from '../core/engine';
import type { Format } from '../core/formats/render';
import type { RenderOptions } from '../core/formats/sections/outline';
import { amountInTokens } from '../model/amount';
import type { SchemaCounter } from '../model/detail';
import type { Diff } from '../model/diff';
import type { Report } from '../model/report';
import { AUTO_MODEL } from '../model/settings';
import { annotate, annotationsOf } from './annotations';
import { type Gates, judge } from './gates';
import type { Flags } from './options';
import { output, styleOf, tell } from './output';
import { tellLeftOut } from './weigh-servers';

/** Prints the result, says why a gate failed, and returns the exit code. */
export async function conclude(
  report: Report,
  diff: Diff | null,
  flags: Flags & Pick<Gates, 'doubts'> & { acceptsChanges?: boolean },
  render: (report: Report, options: RenderOptions) => Promise<string>,
): Promise<number> {
  const maxGrowth = diff && flags.maxGrowth ? amountInTokens(flags.maxGrowth, diff.before) : null;
  const { top, params, allFindings } = flags;
  const gated = { ...report, failOn: [...report.failOn, ...(flags.failOn ?? [])] };
  output.stdout(
    await render(gated, { diff, maxGrowth, top, params, allFindings, ...styleOf(process.stdout) }),
  );
  if (flags.model === AUTO_MODEL && !report.model && report.servers.length > 0)
    tell(
      `The client's model is not known, so this is the ${report.encoding} count. Name it with --model ID.`,
    );
  const { strict = false, failOn, disableRule: disabledRules, doubts = [], acceptsChanges } = flags;
  const gates = { diff: acceptsChanges ? null : diff, maxGrowth, strict, failOn, disabledRules, doubts };
  const { code, reasons } = judge(report, gates);
  const isTable = formatOf(flags) === 'table';
  // On a terminal, the table has just said the same.
  const isSaid = process.stdout.isTTY && isTable && !failOn?.length && doubts.length === 0;
  if (!isSaid) reasons.forEach(tell);
  if (!isTable) tellLeftOut(report);
  annotate(annotationsOf(report, gates));
  return code;
}

/** Only the outputs that show parameters get the means to count them. */
export async function schemaCounterFor(
  engine: Engine,
  report: Report,
  flags: Flags,
): Promise<SchemaCounter | undefined> {
  return flags.params || formatOf(flags) === 'json' ? engine.schemaCounter(report) : undefined;
}

export function formatOf({ format, json }: Flags): Format {
  if (json && format !== undefined && format !== 'json')
    throw new InputError(`Give either --json or --format ${format}.`);
  return json ? 'json' : (format ?? 'table');
}
