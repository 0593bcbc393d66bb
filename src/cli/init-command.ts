import { groupBy } from '../core/base/group-by';
import { InputError } from '../core/base/input-error';
import { describePath } from '../core/formats/sections/place';
import { recognizeByPath } from '../core/inventory/recognize';
import type { ClientId } from '../model/basis';
import { formatList } from '../model/format';
import type { Report } from '../model/report';
import { describeNewProject, PROJECT_FILE } from '../model/project-file';
import { AUTO_MODEL } from '../model/settings';
import { EXIT } from './exit-codes';
import { interruptible } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { output, tell } from './output';
import { loadEngine, setupOf } from './setup';
import { tellNextSteps, weighServers } from './weigh-servers';

export async function runInit(flags: Flags): Promise<number> {
  const settings = { model: flags.model ?? AUTO_MODEL };
  const setup = setupOf(flags, await namedServers(flags, null), { sharedOnly: true, settings });
  const engine = await loadEngine(setup);
  const project = await engine.project();
  if (project)
    throw new InputError(
      `${describePath(project.file)} is there already. To accept today’s servers, run: mcp-tare check --update`,
    );
  if (flags.client === undefined) {
    const [client = null, ...others] = ownersOf(await engine.report());
    if (others.length > 0)
      tell(
        `The project has configs for ${formatList(others)} too. To set the budget for one of those, delete ${PROJECT_FILE} and run this with --client.`,
      );
    await engine.load({ ...setup, settings: { ...setup.settings, client } });
  }
  await weighServers(engine);
  const report = await engine.report();
  for (const { id, inView, problem, status } of report.servers)
    if (inView && problem && (status === 'failed' || status === 'needs_auth'))
      tell(`${id}: ${problem.message}`);
  tellNextSteps(report);
  if (report.total.measuredServers === 0 && !report.total.complete) {
    tell('No server was weighed, so there is no figure to set a budget by. Nothing was written.');
    return EXIT.unmeasured;
  }
  const created = await interruptible(() => engine.createProject());
  output.stdout(`${describeNewProject(created).join('\n')}\n`);
  if (report.leftOut.length > 0)
    tell(`The budget has no room for ${formatList(report.leftOut)}, so leave the same out of each check.`);
  return created.unsaved.length > 0 ? EXIT.unmeasured : EXIT.fine;
}

/** The clients whose own files the project has, that with the most servers first. Others only borrow these files. */
function ownersOf({ servers }: Report): ClientId[] {
  const owners = servers.flatMap(({ sources }) => [
    ...new Set(sources.map(({ file, client }) => recognizeByPath(file, null)?.owner.id ?? client)),
  ]);
  return [...groupBy(owners, (id) => id)].sort(([, a], [, b]) => b.length - a.length).map(([id]) => id);
}
