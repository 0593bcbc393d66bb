import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { ConfigContext } from '../config/entry';
import { Project } from '../config/project';
import { isWithin, pathKey, pathsIn, realPath } from '../files/paths';

/** A conversation is the project's if it began anywhere in its repository, or in one of its other worktrees. */
export function projectTest(context: ConfigContext): (folder: string) => boolean {
  const project = new Project(context);
  const keyOf = (path: string): string => pathKey(path, context.machine);
  const roots = context.folders
    .flatMap(({ path }) => [path, project.rootOf(path), ...checkoutsOf(project.rootOf(path))])
    .map(keyOf);
  const answers = new Map<string, boolean>();
  return (folder) => {
    const answer =
      answers.get(folder) ??
      roots.some((root) => [folder, realPath(folder)].some((own) => isWithin(keyOf(own), root)));
    answers.set(folder, answer);
    return answer;
  };
}

/** In a worktree, `.git` is a file that names a folder in the main checkout's `.git/worktrees`, which names it back. */
function checkoutsOf(root: string): string[] {
  const [, linked] = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(lineIn(join(root, '.git'))) ?? [];
  const main = resolve(root, linked ?? '');
  const others = pathsIn(join(main, '.git', 'worktrees')).flatMap((own) => {
    const gitFile = lineIn(join(own, 'gitdir'));
    return gitFile === '' ? [] : dirname(resolve(own, gitFile));
  });
  return [main, ...others];
}

function lineIn(file: string): string {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    return '';
  }
}
