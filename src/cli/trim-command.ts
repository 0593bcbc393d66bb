import { InputError } from '../core/base/input-error';
import type { Engine } from '../core/engine';
import { projectModel } from '../core/formats/json';
import { jsonText } from '../core/formats/json-text';
import { amountInTokens } from '../model/amount';
import { formatCount, plural, shellQuote, tokenFormat } from '../model/format';
import type { Report } from '../model/report';
import type { TrimPlan } from '../model/trim';
import { EXIT } from './exit-codes';
import { stoppableUntilLastChance } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { flushResult, output, tell } from './output';
import { openEngine } from './setup';
import { choicesOf } from './trim-selection';
import { planText, switchedBy } from './trim-text';
import { tellNextSteps, weighServers } from './weigh-servers';

export async function runTrim(flags: Flags, command: string[] | null): Promise<number> {
  const { client, to, keep = [], drop = [], restore = [] } = flags;
  if (client === undefined) throw new InputError('trim needs --client, as each client has its own filter.');
  if (!to && drop.length + restore.length === 0) {
    throw new InputError(
      keep.length > 0
        ? "--keep only protects tools. To cut the others, add --to 15k or --drop 'SERVER/*'."
        : 'Say what to change: --to 15k, --drop SERVER/TOOL or --restore SERVER/TOOL.',
    );
  }
  const engine = await openEngine(flags, await namedServers(flags, command), { followsAgent: true });
  await weighServers(engine);
  const report = await engine.report();
  const code = await trim(engine, report, flags);
  tellNextSteps(report);
  return code;
}

/** Prints the plan, writes it if asked to, and returns the exit code. */
async function trim(engine: Engine, report: Report, flags: Flags): Promise<number> {
  if (report.total.measuredServers === 0) {
    whyUnmeasured(report).forEach(tell);
    tell(`There is nothing to trim: no server of ${report.clientInfo?.name ?? 'this client'} was weighed.`);
    return EXIT.unmeasured;
  }

  const target = flags.to ? amountInTokens(flags.to, report.window) : null;
  const plan = await planFor(engine, report, flags, target);
  const obstacles = obstaclesTo(report, plan, target);
  const writes = flags.write === true && obstacles.length === 0 && plan.edits.length > 0;
  if (!flags.json) output.stdout(planText(report, plan, target !== null));
  const printJson = (): void => {
    if (flags.json) output.stdout(`${jsonText(jsonOf(report, plan, writes), 2)}\n`);
  };
  if (writes) await write(engine, plan, printJson);
  else printJson();

  [...whyUnmeasured(report), ...obstacles].forEach(tell);
  if (writes)
    for (const { file, after } of plan.edits) tell(`${after === null ? 'Deleted' : 'Wrote'} ${file}.`);
  else if (obstacles.length > 0) tell('Nothing was written.');
  else
    tell(
      plan.edits.length > 0
        ? 'Nothing was written. Add --write to make this edit.'
        : 'There is no edit to make.',
    );
  return obstacles.length > 0 ? EXIT.overLimit : EXIT.fine;
}

/** The files change last of all, so that a signal or a failure while the result is printed leaves them alone. */
async function write(engine: Engine, plan: TrimPlan, print: () => void): Promise<void> {
  await stoppableUntilLastChance((lastChance) =>
    engine.writeTrim(plan, () => {
      print();
      return lastChance(flushResult());
    }),
  );
}

async function planFor(
  engine: Engine,
  report: Report,
  flags: Flags,
  target: number | null,
): Promise<TrimPlan> {
  const client = report.client ?? '';
  const { from, keep } = choicesOf(report, flags);
  const { selection } =
    target === null ? { selection: from } : await engine.fit(client, { target, keep, from });
  const plan = await engine.planTrim(client, selection);
  const lifted = plan.guards.filter(({ rule }) => flags.lift?.includes(rule));
  return lifted.length > 0 ? engine.planTrim(client, selection, lifted) : plan;
}

function obstaclesTo(report: Report, { guards, manual, after }: TrimPlan, target: number | null): string[] {
  const obstacles = guards.map(
    ({ file, rule }) =>
      `A rule in ${file} that trim did not write may be a guard. To lift it, add --lift ${shellQuote(rule)}`,
  );
  if (manual.length > 0 && report.clientInfo?.trim !== 'manual')
    obstacles.push(`No edit can switch ${plural(manual.length, 'tool')}.`);
  if (target !== null && after > target) {
    obstacles.push(
      `${formatCount(target)} cannot be reached: what stays takes ${tokenFormat(report).words(after)}.`,
    );
  }
  return obstacles;
}

function whyUnmeasured({ servers, problems }: Report): string[] {
  return [
    ...problems
      .filter(({ severity }) => severity === 'error')
      .map(({ file, line, message }) => `${file}:${line}: ${message}`),
    ...servers.flatMap(({ id, inView, status, problem }) =>
      inView && status === 'failed' && problem ? `${id}: ${problem.message}` : [],
    ),
  ];
}

function jsonOf(report: Report, plan: TrimPlan, written: boolean): object {
  const { before, after, edits, guards, manual, notes } = plan;
  const { cut, restored } = switchedBy(report, plan);
  const [drop, restore] = [cut, restored].map((tools) => tools.map(({ server, tool }) => ({ server, tool })));
  const { client, figure, total } = report;
  const files = edits.map(({ file }) => file);
  const diff = edits.map((edit) => edit.diff).join('');
  return {
    version: 1,
    client,
    model: projectModel(report),
    figure,
    before,
    after,
    complete: total.complete,
    drop,
    restore,
    files,
    written,
    diff,
    guards,
    manual,
    notes,
  };
}
