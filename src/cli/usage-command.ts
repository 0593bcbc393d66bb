import { InputError } from '../core/base/input-error';
import type { Engine } from '../core/engine';
import { explainFileError } from '../core/files/file-error';
import { renderUsage, renderUsageJson } from '../core/formats/usage';
import { AUTO_MODEL } from '../model/settings';
import { USUAL_DAYS } from '../model/usage';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { output, styleOf, tell } from './output';
import { readTranscripts } from './read-transcripts';
import { loadEngine, openEngine, setupOf } from './setup';
import { tellLeftOut, tellNextSteps, weighServers } from './weigh-servers';

export async function runUsage(flags: Flags, command: string[] | null): Promise<void> {
  if (flags.forget) return forget(await loadEngine({ ...setupOf({}, null), overProject: undefined }));
  const named = await namedServers(flags, command);
  if (named?.configFiles.length === 0 && flags.client === undefined)
    throw new InputError(
      "Use is read from one client's transcripts, so a server that you name needs --client.",
    );
  const usage = { days: flags.days ?? USUAL_DAYS, allProjects: flags.allProjects ?? false };
  // As in every command, the JSON is in a model's tokens only when that is asked for.
  const model = flags.model ?? (flags.json || flags.encoding ? null : AUTO_MODEL);
  const engine = await openEngine(flags, named, { settings: { usage, model } });
  await weighServers(engine);
  await readTranscripts(engine);
  const reports = await engine.reportPerClient();
  output.stdout(
    flags.json
      ? renderUsageJson(reports, usage)
      : renderUsage(reports, { top: flags.top, ...styleOf(process.stdout) }),
  );
  const whole = await engine.report();
  if (reports.length === 0) tell('No MCP server was found.');
  for (const { file, line, message } of whole.problems) tell(`${file}:${line}: ${message}`);
  tellLeftOut(whole);
  tellNextSteps(whole);
}

async function forget(engine: Engine): Promise<void> {
  await engine.forgetUsage().catch((error: unknown) => {
    throw new InputError(`The counts of use could not be deleted. ${explainFileError(error)}`);
  });
  output.stdout("The stored counts of use are deleted. The clients' own transcripts are untouched.\n");
}
