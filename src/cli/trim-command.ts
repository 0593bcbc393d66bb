import { InputError } from '../core/base/input-error';
import { openSession } from '../core/engine';
import { jsonText } from '../core/formats/json-text';
import type { Session } from '../core/session/session';
import { fitToBudget } from '../core/trim/fit';
import { writeEdits } from '../core/trim/write-edits';
import { type Amount, amountInTokens } from '../model/amount';
import { formatCount, plainLine, plural } from '../model/format';
import type { Report } from '../model/report';
import { nameOf, type Selection, type ToolRef, type TrimPlan } from '../model/trim';
import { EXIT } from './exit-codes';
import { stoppableUntilLastChance } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { flushResult, output } from './output';
import { sessionOptions } from './setup';
import { choicesOf, type Patterns } from './trim-selection';
import { planText, switchedBy } from './trim-text';
import { tellNextSteps, weighServers } from './weigh-servers';

export interface TrimOptions extends Patterns {
  to: Amount | null;
  /** Guards that may go, by their rule. */
  lift?: readonly string[];
  write: boolean;
  json: boolean;
}

type Streams = Record<'stdout' | 'stderr', (text: string) => void>;

/** Prints the plan for a weighed session, writes it if asked to, and returns the exit code. */
export async function runTrim(
  session: Session,
  options: TrimOptions,
  { stdout, stderr }: Streams,
): Promise<number> {
  const tell = (message: string): void => stderr(`mcp-tare: ${plainLine(message)}\n`);
  if (options.to === null && options.drop.length + options.restore.length === 0) {
    throw new InputError("--keep only protects tools. To cut the others, add --to 15k or --drop 'SERVER/*'.");
  }
  const report = session.report();
  if (report.total.measuredServers === 0) {
    whyUnmeasured(report).forEach(tell);
    tell(`There is nothing to trim: no server of ${report.view?.name ?? 'this client'} was weighed.`);
    return EXIT.unmeasured;
  }

  const target = options.to && amountInTokens(options.to, report.window);
  const plan = await planFor(session, report, options, target);
  const obstacles = obstaclesTo(report, plan, target);
  const writes = options.write && obstacles.length === 0 && plan.edits.length > 0;
  if (!options.json) stdout(planText(report, plan, target !== null));
  const printJson = (): void => {
    if (options.json) stdout(`${jsonText(jsonOf(report, plan, writes), 2)}\n`);
  };
  if (writes) await write(session, plan, printJson);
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
async function write(session: Session, plan: TrimPlan, print: () => void): Promise<void> {
  await stoppableUntilLastChance(async (lastChance) => {
    await writeEdits(plan.edits, () => {
      print();
      return lastChance(flushResult());
    });
    await session.recordClaims(plan.claims);
  });
}

async function planFor(
  session: Session,
  report: Report,
  options: TrimOptions,
  target: number | null,
): Promise<TrimPlan> {
  const { from, keep } = choicesOf(report, options);
  if (target === null) return planLifting(session, from, options.lift);
  const stuck: ToolRef[] = [];
  for (;;) {
    const { selection } = fitToBudget(report, { target, keep: [...keep, ...stuck], from });
    const plan = await planLifting(session, selection, options.lift);
    // Where no edit can make a proposed cut, others take its place.
    const isManual = new Set(plan.manual.map(nameOf));
    const refused = selection.drop.slice(from.drop.length).filter((ref) => isManual.has(nameOf(ref)));
    if (refused.length === 0 || report.view?.trim === 'manual') return plan;
    stuck.push(...refused);
  }
}

async function planLifting(
  session: Session,
  selection: Selection,
  lift: readonly string[] = [],
): Promise<TrimPlan> {
  const plan = await session.planTrim(selection, []);
  const confirmed = plan.guards.filter(({ rule }) => lift.includes(rule));
  return confirmed.length > 0 ? session.planTrim(selection, confirmed) : plan;
}

function obstaclesTo({ view }: Report, { guards, manual, after }: TrimPlan, target: number | null): string[] {
  const obstacles = guards.map(
    ({ file, rule }) =>
      `A rule in ${file} that trim did not write may be a guard. To lift it, add --lift ${shellQuote(rule)}`,
  );
  if (manual.length > 0 && view?.trim !== 'manual')
    obstacles.push(`No edit can switch ${plural(manual.length, 'tool')}.`);
  if (target !== null && after > target) {
    obstacles.push(`${formatCount(target)} cannot be reached: what stays takes ${plural(after, 'token')}.`);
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

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export async function weighAndTrim(flags: Flags, command: string[] | null): Promise<number> {
  const { client, to = null, keep = [], drop = [], restore = [], lift, write = false, json = false } = flags;
  if (client === undefined) throw new InputError('trim needs --client, as each client has its own filter.');
  if (to === null && drop.length === 0 && restore.length === 0 && keep.length === 0) {
    throw new InputError('Say what to change: --to 15k, --drop SERVER/TOOL or --restore SERVER/TOOL.');
  }
  const session = await openSession(sessionOptions(flags, await namedServers(flags, command)));
  await weighServers(session);
  const code = await runTrim(session, { to, keep, drop, restore, lift, write, json }, output);
  tellNextSteps(session.report());
  return code;
}
