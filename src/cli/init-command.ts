import { InputError } from '../core/base/input-error';
import { describePath } from '../core/formats/sections/place';
import { describeNewProject } from '../model/project-file';
import { AUTO_CLIENT, AUTO_MODEL } from '../model/settings';
import { tellUpdate } from './check-command';
import { EXIT } from './exit-codes';
import { interruptible } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { output, tell } from './output';
import { loadEngine, setupOf } from './setup';
import { tellNextSteps, weighServers } from './weigh-servers';

export async function runInit(flags: Flags): Promise<number> {
  const settings = {
    client: flags.client ?? AUTO_CLIENT,
    model: flags.model ?? AUTO_MODEL,
    figure: flags.figure ?? 'auto',
  };
  const engine = await loadEngine(
    setupOf(flags, await namedServers(flags, null), { sharedOnly: true, settings }),
  );
  const project = await engine.project();
  if (project)
    throw new InputError(
      `${describePath(project.file)} is there already. To accept today’s servers, run: mcp-tare check --update`,
    );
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
  tellUpdate(created);
  output.stdout(`${describeNewProject(created).join('\n')}\n`);
  return created.unsaved.length > 0 ? EXIT.unmeasured : EXIT.fine;
}
