import { dirname, resolve } from 'node:path';
import { plainLine } from '../../model/format';
import { isObject, type KeyPath } from '../../model/json';
import type { ProjectKeys } from '../../model/project-file';
import type { ConfigProblem } from '../../model/report';
import { CLIENTS } from '../clients/registry';
import { loadSource } from '../config/source';
import { isWithin, lineage, realPath, statsOf } from '../files/paths';
import { KEYS } from './keys';

export interface ProjectFile {
  file: string;
  /** Without those that have a problem. */
  keys: ProjectKeys;
  budgetLine: number;
  problems: ConfigProblem[];
}

export function readProjectFile(file: string): ProjectFile {
  const problems: ConfigProblem[] = [];
  const source = loadSource(file);
  const report = (line: number, keyPath: KeyPath | null, message: string): void => {
    const clients = CLIENTS.map(({ id }) => id);
    // No server goes missing by it, which is what an error would say.
    problems.push({
      file,
      line,
      keyPath,
      clients,
      severity: 'warning',
      message: plainLine(message),
      fix: null,
    });
  };
  if ('message' in source) {
    report(source.line ?? 1, null, source.message);
    return { file, keys: {}, budgetLine: 1, problems };
  }
  const written = source.document.value ?? {};
  if (!isObject(written)) report(1, null, 'The file must hold an object with keys.');
  for (const offset of source.document.duplicates)
    report(source.lineAt(offset), null, 'This key repeats an earlier one. Remove one of them.');

  const keys = Object.entries(isObject(written) ? written : {}).flatMap(
    ([name, value]): [string, unknown][] => {
      if (name === '$schema') return [];
      const checked = checkKey(name, value, dirname(file));
      if ('value' in checked) return [[name, checked.value]];
      report(source.lineOf([name]), [name], checked.fault);
      return [];
    },
  );
  return { file, keys: Object.fromEntries(keys), budgetLine: source.lineOf(['budget']), problems };
}

function checkKey(name: string, value: unknown, folder: string): { value: unknown } | { fault: string } {
  const names = Object.keys(KEYS) as (keyof ProjectKeys)[];
  const known = names.find((own) => own === name);
  if (!known) {
    const meant = names.find((own) => own.toLowerCase() === name.toLowerCase().replace(/[-_]/g, ''));
    const hint = meant ? `Write "${meant}".` : `The keys are ${names.join(', ')}.`;
    return { fault: `There is no key "${name}". ${hint}` };
  }
  const { shape, expected } = KEYS[known];
  const { success, data } = shape.safeParse(value);
  if (!success)
    return { fault: `"${name}" is ${JSON.stringify(value).slice(0, 80)}, but must be ${expected}.` };
  if (known !== 'config' && known !== 'snapshots') return { value: data };

  // A project's file must not lead to the user's own files, which would then be started, overwritten or deleted.
  const paths = [data as string | string[]].flat().map((path) => path.replaceAll('\\', '/'));
  const outside = paths.find((path) => !isBelow(resolve(folder, path), folder));
  if (outside !== undefined)
    return { fault: `"${name}" names ${outside}, which is not inside the project’s folder.` };
  return { value: Array.isArray(data) ? paths : paths[0] };
}

function isBelow(path: string, folder: string): boolean {
  const existing = lineage(path).findLast(statsOf) ?? path;
  return path !== folder && isWithin(path, folder) && isWithin(realPath(existing), realPath(folder));
}
