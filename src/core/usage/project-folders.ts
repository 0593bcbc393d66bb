import { dirname, join, resolve } from 'node:path';
import type { ConfigContext } from '../config/entry';
import { Project } from '../config/project';
import { isWithin, pathKey, pathsIn, realPath } from '../files/paths';
import { peekLine } from '../files/read-text';

/** A conversation is the project's if it began anywhere in its repository, or in one of its other worktrees. */
export function projectTest(context: ConfigContext): (folder: string) => boolean {
  const project = new Project(context);
  const keyOf = (path: string): string => pathKey(path, context.machine);
  const roots = context.folders
    .flatMap(({ path }) => {
      const root = project.rootOf(path);
      return [path, root, ...checkoutsOf(root)];
    })
    .map(keyOf);
  const isInside = (path: string): boolean => roots.some((root) => isWithin(keyOf(path), root));
  const answers = new Map<string, boolean>();
  return (folder) => {
    const answer = answers.get(folder) ?? (isInside(folder) || isInside(realPath(folder)));
    answers.set(folder, answer);
    return answer;
  };
}

/** In a worktree, `.git` is a file that names a folder in the main checkout's `.git/worktrees`, which names it back. */
function checkoutsOf(root: string): string[] {
  const [, linked] =
    /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(peekLine(join(root, '.git')) ?? '') ?? [];
  const main = resolve(root, linked ?? '');
  const others = pathsIn(join(main, '.git', 'worktrees')).flatMap((own) => {
    const gitFile = peekLine(join(own, 'gitdir'));
    return gitFile ? dirname(resolve(own, gitFile)) : [];
  });
  return [main, ...others];
}
