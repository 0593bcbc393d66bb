// No command is judged by its words, as any program may read its working folder. Instead, an entry that is not
// approved for the project is started where nothing of the project is in reach.
import { isAbsolute } from 'node:path';
import type { Scope } from '../../model/report';
import type { Launch, Program } from '../base/launch';
import type { Definition } from './config-reader';
import type { Trust } from './entry';
import type { Expansion } from './expansion';
import { realPath } from '../files/paths';
import type { Project } from './project';

const OWN_SCOPES: readonly Scope[] = ['user', 'managed', 'plugin'];
/** A shell sets these to wherever it has been, so losing them changes nothing that a server relies on. */
const PASSING_VARIABLES = ['PWD', 'OLDPWD', '_'];
/** A list of folders stays useful without the project's. */
const FOLDER_LIST = /(?:PATH|DIRS)$/i;

/** Who has a say in what runs. `layers` are the definitions that do. */
export function trustOf(layers: readonly Definition[], expansion: Expansion, launch: Launch | null): Trust {
  const { project, folder: firstFolder } = expansion.search;
  const files = [...expansion.files.keys()];
  const isInProject = ({ scope, file }: Definition): boolean =>
    scope !== 'managed' && isAbsolute(file.path) && project.supplies(file.path);
  const isOwn = ({ file, chosenByProject }: Definition): boolean =>
    OWN_SCOPES.includes(file.scope) && !chosenByProject;
  const needsProject =
    layers.some((layer) => isInProject(layer) || layer.chosenByProject) ||
    expansion.usesProject ||
    files.some((path) => project.isReachedBy(path)) ||
    takesPathIntoProject(launch, expansion);
  const isNamed = [...files, ...textsOf(launch)].some((text) => project.isNamedIn(text));
  const folder = expansion.definition.folder ?? firstFolder;
  const apart = launch && !needsProject ? startedApart(launch, expansion) : null;

  return {
    project: folder === null ? null : project.rootOf(folder),
    userLevel: !needsProject && layers.every(isOwn),
    apart,
    namesProject: isInProject(expansion.definition) || (needsProject && isNamed),
    needsWorkspaceTrust:
      needsProject ||
      isNamed ||
      layers.some(
        (layer) =>
          !isOwn(layer) ||
          layer.scope === 'local' ||
          (isAbsolute(layer.file.path) && project.supplies(realPath(layer.file.path))),
      ),
  };
}

/** Whether a variable has put one of the project's paths where it cannot be taken out again. */
function takesPathIntoProject(launch: Launch | null, expansion: Expansion): boolean {
  const paths = inheritedPaths(expansion);
  const texts = textsOf(
    launch?.transport === 'stdio'
      ? { ...launch, ownEnv: withoutInherited(launch.ownEnv, expansion) }
      : launch,
  );
  return paths.some((path) => texts.some((text) => text.includes(path)));
}

function inheritedPaths(expansion: Expansion): string[] {
  const items = expansion.inherited.flatMap((value) => itemsOf(value, expansion));
  return items.filter((item) => expansion.search.project.isReachedBy(item));
}

/** An entry may extend PATH, which `npx` and `npm run` have extended with the project's folders. */
function withoutInherited(ownEnv: Record<string, string>, expansion: Expansion): Record<string, string> {
  const paths = inheritedPaths(expansion);
  const cleaned = Object.entries(ownEnv).map(([name, value]): [string, string] => {
    const items = itemsOf(value, expansion).filter((item) => !paths.includes(item));
    return [name, items.length > 0 ? items.join(delimiterOf(expansion)) : value];
  });
  return Object.fromEntries(cleaned);
}

function startedApart(launch: Launch, expansion: Expansion): NonNullable<Trust['apart']> {
  const program = launch.transport === 'stdio' ? launch : launch.headersHelper;
  if (!program) return { launch, differs: false };
  const moved = awayFromProject(program, launch.transport === 'stdio' ? launch.ownEnv : {}, expansion);
  const isChanged = (name: string): boolean =>
    moved.env[name] !== program.env[name] && !PASSING_VARIABLES.includes(name);
  return {
    launch: launch.transport === 'stdio' ? { ...launch, ...moved } : { ...launch, headersHelper: moved },
    differs: moved.inEmptyFolder === true || Object.keys(program.env).some(isChanged),
  };
}

/** An inherited variable can lead into the project too, as PATH does under `npx` or in a virtual environment. */
function awayFromProject(
  { command, cwd, env }: Program,
  ownEnv: Record<string, string>,
  expansion: Expansion,
): Program {
  const { project } = expansion.search;
  const own = withoutInherited(ownEnv, expansion);
  const kept = Object.entries(env).flatMap(([name, value]): [string, string][] => {
    if (ownEnv[name] === value) return [[name, own[name] ?? value]];
    if (!FOLDER_LIST.test(name) && project.isNamedIn(value)) return [];
    const items = itemsOf(value, expansion).filter((item) => !project.isReachedBy(item));
    return items.length > 0 ? [[name, items.join(delimiterOf(expansion))]] : [];
  });
  return {
    command,
    cwd,
    env: Object.fromEntries(kept),
    ...(startsIn(project, cwd, expansion) && { inEmptyFolder: true }),
  };
}

function startsIn(project: Project, cwd: string, { startsFromProject, definition }: Expansion): boolean {
  return project.isReachedBy(cwd) || (startsFromProject && project.isReachedBy(definition.folder ?? ''));
}

function itemsOf(list: string, expansion: Expansion): string[] {
  return list.split(delimiterOf(expansion));
}

function delimiterOf({ search }: Expansion): string {
  return search.machine.platform === 'win32' ? ';' : ':';
}

/** What the entry itself says of a launch. */
function textsOf(launch: Launch | null): string[] {
  if (launch?.transport !== 'stdio') return launch?.headersHelper ? [launch.headersHelper.command] : [];
  const { command, args, ownEnv, explicitCwd, cwd } = launch;
  return [command, ...args, ...Object.values(ownEnv), ...(explicitCwd ? [cwd] : [])];
}
