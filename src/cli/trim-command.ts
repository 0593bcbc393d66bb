import { InputError } from '../core/base/input-error';
import type { Engine } from '../core/engine';
import { projectModel } from '../core/formats/json';
import { jsonText } from '../core/formats/json-text';
import { unifiedDiff } from '../core/formats/unified-diff';
import { formatCount, plural, shellQuote, tokenFormat } from '../model/format';
import type { Report } from '../model/report';
import type { ServerChange, TrimGoal, TrimPlan } from '../model/trim';
import { USUAL_DAYS } from '../model/usage';
import { EXIT } from './exit-codes';
import { interruptible, stoppableUntilLastChance } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { flushResult, output, tell } from './output';
import { readTranscripts } from './read-transcripts';
import { openEngine, projectFolderOf } from './setup';
import { goalOf, isCutting, requireGoal } from './trim-goal';
import { optionsText, planText } from './trim-text';
import { tellLeftOut, tellNextSteps, weighServers } from './weigh-servers';

export async function runTrim(flags: Flags, command: string[] | null): Promise<number> {
  // All projects count, as a server that is configured for the user is judged by all of them.
  const usage = isCutting(flags) ? { days: flags.days ?? USUAL_DAYS, allProjects: true } : null;
  // The team's settings are those that a check reads.
  const workspace = flags.shared ? projectFolderOf(flags) : flags.workspace;
  const engine = await openEngine({ ...flags, workspace }, await namedServers(flags, command), {
    followsAgent: true,
    sharedOnly: flags.shared,
    settings: { usage },
  });
  if ((flags.client ?? (await engine.project())?.keys.client) === undefined)
    throw new InputError('trim needs --client, as each client has its own filter.');
  requireGoal(flags);
  await weighServers(engine);
  await readTranscripts(engine);
  const report = await engine.report();
  const code = await trim(engine, report, flags);
  tellLeftOut(report);
  tellNextSteps(report);
  return code;
}

/** Prints the plan, writes it if asked to, and returns the exit code. */
async function trim(engine: Engine, report: Report, flags: Flags): Promise<number> {
  const canRestore = flags.restore && report.servers.some(({ serverSwitch }) => serverSwitch === 'trimmed');
  if (report.total.measuredServers === 0 && !flags.undo && !canRestore) {
    whyUnmeasured(report).forEach(tell);
    tell(`There is nothing to trim: no server of ${report.clientInfo?.name ?? 'this client'} was weighed.`);
    return EXIT.unmeasured;
  }
  const goal = goalOf(flags, report);
  if (goal.kind === 'options' && Object.keys(goal.choices).length === 0) {
    const options = report.servers.find(({ id }) => id === goal.server)?.options;
    if (options)
      output.stdout(
        flags.json ? `${jsonText({ version: 1, ...options }, 2)}\n` : optionsText(goal.server, options),
      );
    return EXIT.fine;
  }

  const plan = await planFor(engine, report.client ?? '', goal, flags);
  const lacksHistory = plan.warnings.some(({ code }) => code === 'no_history');
  const obstacles = obstaclesTo(plan, goal);
  const writes = flags.write === true && !lacksHistory && obstacles.length === 0 && plan.edits.length > 0;
  if (!flags.json) output.stdout(planText(report, plan));
  const printJson = (): void => {
    if (flags.json) output.stdout(`${jsonText(jsonOf(report, plan, writes), 2)}\n`);
  };
  if (writes) await write(engine, plan, printJson);
  else printJson();

  [...whyUnmeasured(report), ...obstacles].forEach(tell);
  if (writes)
    for (const { file, after } of plan.edits) tell(`${after === null ? 'Deleted' : 'Wrote'} ${file}.`);
  else if (lacksHistory)
    tell('Nothing was written, as there is no history to go by. --to cuts by size instead.');
  else if (obstacles.length > 0) tell('Nothing was written.');
  else
    tell(
      plan.edits.length > 0
        ? 'Nothing was written. Add --write to make this edit.'
        : 'There is no edit to make.',
    );
  return lacksHistory ? EXIT.unmeasured : obstacles.length > 0 ? EXIT.overLimit : EXIT.fine;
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

function planFor(engine: Engine, client: string, goal: TrimGoal, { lift }: Flags): Promise<TrimPlan> {
  return interruptible(async (signal) => {
    const plan = await engine.planTrim(client, goal, signal);
    const confirmedGuards = plan.guards.filter(({ rule }) => lift?.includes(rule));
    return goal.kind === 'cut' && confirmedGuards.length > 0
      ? engine.planTrim(client, { ...goal, confirmedGuards }, signal)
      : plan;
  });
}

function obstaclesTo(plan: TrimPlan, goal: TrimGoal): string[] {
  const { guards, manual, edits, isByHand, after } = plan;
  const obstacles = guards.map(
    ({ file, rule }) =>
      `A rule in ${file} that trim did not write may be a guard. To lift it, add --lift ${shellQuote(rule)}`,
  );
  if (manual.length > 0 && edits.length === 0 && !isByHand)
    obstacles.push(`No edit can switch ${plural(manual.length, 'tool')}.`);
  if (goal.kind === 'cut' && goal.target !== null && after > goal.target) {
    obstacles.push(
      `${formatCount(goal.target)} cannot be reached: what stays takes ${tokenFormat(plan).words(after)}.`,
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
  const { figure, before, after, servers, edits, guards, manual, notes, warnings, ranking } = plan;
  const heaviestFirst = (change: 'cut' | 'restored'): object[] =>
    servers
      .flatMap(({ server, [change]: tools }) => tools.map((tool) => ({ server, ...tool })))
      .sort((a, b) => b.tokens - a.tokens)
      .map(({ server, tool }) => ({ server, tool }));
  const switched = (to: ServerChange['switched']): string[] =>
    servers.flatMap(({ server, switched: own }) => (own === to ? server : []));
  return {
    version: 1,
    client: report.client,
    model: projectModel(report),
    figure,
    before,
    after,
    complete: plan.isComplete,
    drop: heaviestFirst('cut'),
    restore: heaviestFirst('restored'),
    switchedOff: switched('off'),
    switchedOn: switched('on'),
    ranking,
    files: edits.map(({ file }) => file),
    written,
    diff: edits.map(unifiedDiff).join(''),
    guards,
    manual,
    warnings,
    notes,
  };
}
