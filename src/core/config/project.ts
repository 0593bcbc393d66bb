import { dirname, isAbsolute, join } from 'node:path';
import type { Machine } from '../base/machine';
import type { ConfigContext } from './entry';
import { isWithin, lineage, pathKey, realPath, statsOf } from '../files/paths';

/** The open folders and the repositories that they lie in, under their own names and with links followed. */
export class Project {
  private readonly folders: string[];
  private readonly homes: string[];
  private readonly machine: Machine;
  private readonly answers = new Map<string, boolean>();

  constructor({ folders, editor, machine }: ConfigContext) {
    this.machine = machine;
    this.homes = [machine.home, realPath(machine.home)];
    const open = [...folders.map(({ path }) => path), editor?.workspaceFile];
    // Some clients start `serve` in the root of the drive, which would make every program the project's.
    const spellings = open.flatMap((path) => (path && dirname(path) !== path ? [path, realPath(path)] : []));
    this.folders = [...new Set(spellings.flatMap((path) => [path, ...this.repositoriesOf(path)]))];
  }

  /** What an approval is given for: the repository of a folder, or else the folder. */
  rootOf(folder: string): string {
    const real = realPath(folder);
    return pathKey(this.repositoriesOf(real).at(-1) ?? real, this.machine);
  }

  holds(path: string): boolean {
    return this.folders.some((folder) => spellingsOf(path).some((own) => isWithin(own, folder)));
  }

  /** Whether the project supplies a file. Opening the home folder does not make the user's files a project's. */
  supplies(path: string): boolean {
    return this.folders.some(
      (folder) =>
        isWithin(path, folder) && !this.homes.some((home) => isWithin(home, folder) && isWithin(path, home)),
    );
  }

  /** Whether a text is a full path that leads into the project, by way of links too. */
  isReachedBy(text: string): boolean {
    const answer =
      this.answers.get(text) ?? (isAbsolute(text) && spellingsOf(text).some((path) => this.supplies(path)));
    this.answers.set(text, answer);
    return answer;
  }

  /** Whether a text spells out one of the project's folders. */
  isNamedIn(text: string): boolean {
    const rests = this.folders
      .filter((folder) => !this.homes.some((home) => isWithin(home, folder)))
      .flatMap((folder) => pathKey(text, this.machine).split(pathKey(folder, this.machine)).slice(1));
    return rests.some((rest) => !/^[\w.-]/.test(rest));
  }

  /** Outermost first. A home folder that is kept in git is no project. */
  private repositoriesOf(folder: string): string[] {
    return lineage(folder).filter(
      (parent) => statsOf(join(parent, '.git')) && !this.homes.some((home) => isWithin(home, parent)),
    );
  }
}

function spellingsOf(path: string): string[] {
  // Looking at a network share that is out of reach can take half a minute.
  if (/^[\\/]{2}/.test(path)) return [path];
  return [path, realPath(statsOf(path) ? path : dirname(path))];
}
