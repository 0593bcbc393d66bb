import { InputError } from '../core/base/input-error';
import { isFolder } from '../core/files/paths';
import { type Format, renderReport } from '../core/formats/render';
import type { Report } from '../model/report';
import { readBaseline } from './baseline';
import { conclude, formatOf, schemaCounterFor } from './conclude';
import { EXIT } from './exit-codes';
import { interruptible } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { output, styleOf } from './output';
import { openEngine } from './setup';
import { tellLeftOut, tellNextSteps, weighServers } from './weigh-servers';

export async function runWeigh(flags: Flags, command: string[] | null): Promise<number> {
  const format = formatOf(flags);
  if (flags.maxGrowth && flags.baseline === undefined) throw new InputError('--max-growth needs --baseline.');
  const named = await namedServers(flags, command);
  const engine = await openEngine(flags, named);
  if (flags.list) return list(await engine.report(), format);

  // Read first: a bad baseline then costs no wait, and `--dump` may write to the same folder.
  const ids = await engine.serverIds();
  const isSetup = named === null || named.configFiles.length > 0 || (flags.toolsJson ?? []).some(isFolder);
  const isLone = !isSetup && ids.length === 1 && (flags.server ?? flags.exclude) === undefined;
  const isSelection = isLone || (flags.server ?? flags.exclude) !== undefined;
  const baseline = flags.baseline === undefined ? null : await readBaseline(flags.baseline, ids, isLone);

  const startedAt = Date.now();
  await weighServers(engine);
  const report = await engine.report();
  const schemaOf = await schemaCounterFor(engine, report, flags);
  const code = await conclude(report, baseline && (await engine.diff(baseline)), flags, (gated, options) =>
    renderReport(format, gated, { ...options, startedAt, schemaOf }),
  );
  tellNextSteps(report);
  // Last, so that a folder that cannot be written does not cost the report.
  const folder = flags.dump;
  if (folder !== undefined)
    await interruptible(async () => (await import('./dump')).dump(folder, engine, report, isSelection));
  return code;
}

async function list(report: Report, format: Format): Promise<number> {
  if (format !== 'table' && format !== 'json')
    throw new InputError(`--list prints a table or JSON, not ${format}.`);
  const { renderList } = await import('../core/formats/list');
  output.stdout(renderList(format, report, styleOf(process.stdout)));
  tellLeftOut(report);
  // A broken file must not pass for an empty one.
  return report.servers.length === 0 && report.problems.some(({ severity }) => severity === 'error')
    ? EXIT.unmeasured
    : EXIT.fine;
}
