import { statSync } from 'node:fs';
import { win32 } from 'node:path';

type Variables = Readonly<Record<string, string | undefined>>;

/** The file that Windows would run for a command, or null. It looks in the working folder before PATH. */
export function findProgram(command: string, cwd: string, env: Variables): string | null {
  const name = command.replaceAll('"', '');
  const onPath = (valueOf('PATH', env) ?? process.env.PATH ?? '').replaceAll('"', '').split(';');
  const endings = (valueOf('PATHEXT', env) ?? '.COM;.EXE;.BAT;.CMD').split(';');
  const paths = ['.', ...(/[\\/]/.test(name) ? [] : onPath)].map((folder) =>
    win32.resolve(cwd, folder, name),
  );
  // A file without an ending counts last: `npx` has one beside `npx.cmd`, for Git Bash.
  return [...paths.flatMap((path) => endings.map((ending) => path + ending)), ...paths].find(isFile) ?? null;
}

export function isBatchFile(path: string | null): boolean {
  return /\.(bat|cmd)$/i.test(path ?? '');
}

/** As cmd.exe does it, which leaves a variable that is not set as it stands. */
export function expandPercents(text: string, env: Variables): string {
  return text.replace(/%([^%=\s]+)%/g, (whole, name: string) => valueOf(name, env) ?? whole);
}

function valueOf(name: string, env: Variables): string | undefined {
  return Object.entries(env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch (error) {
    // The Store's aliases, such as python.exe, can be run but not looked at.
    return (error as NodeJS.ErrnoException).code === 'EACCES';
  }
}
