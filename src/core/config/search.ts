import { basename, join } from 'node:path';
import type { ClientId } from '../../model/basis';
import { isObject, type KeyPath } from '../../model/json';
import type { ConfigProblem, Place, Scope } from '../../model/report';
import type { Machine } from '../base/machine';
import { CONFIG_LIMITS } from '../files/limits';
import { isFolder, pathsIn, realPath, statsOf } from '../files/paths';
import { peekLine } from '../files/read-text';
import { MISREAD } from '../files/text-encoding';
import type { ConfigContext, ConfigFile } from './entry';
import { Project } from './project';
import type { SearchLog } from './search-log';
import { type ParsedFile, parseSource } from './source';

/** Ways of saving a file that are read here, but that some clients choke on. */
export type JsonExtension = 'bom' | 'comments' | 'trailingCommas';

export const STRICT_JSON: readonly JsonExtension[] = ['bom', 'comments', 'trailingCommas'];

const TOO_MANY_FOLDERS = `Only the first ${CONFIG_LIMITS.subfolders} folders in this one are searched for servers.`;

export interface ReadOptions {
  rejects?: readonly JsonExtension[];
  /** The file holds no server that counts, so none goes missing when it is broken. */
  isSettings?: boolean;
  /** For a file that is mostly about other things. Unless its text matches, it is neither parsed nor faulted. */
  mentions?: RegExp;
}

/** One client's look at the disk. Whatever it reads is watched, and whatever is wrong is reported. */
export class Search {
  /** What was read, by real path. */
  readonly found = new Map<string, ConfigFile>();
  readonly machine: Machine;
  readonly clientName: string;
  /** The project, for a client that knows only one. */
  readonly folder: string | null;
  private knownProject: Project | undefined;

  constructor(
    readonly context: ConfigContext,
    private readonly client: { id: ClientId; name: string },
    readonly log: SearchLog,
  ) {
    this.machine = context.machine;
    this.clientName = client.name;
    this.folder = context.folders[0]?.path ?? null;
  }

  get project(): Project {
    return (this.knownProject ??= new Project(this.context));
  }

  /**
   * Null when the file is missing, broken, or has been read before. So with the user's files read
   * first, a home folder that is open as the project does not define their servers a second time.
   */
  read(
    path: string,
    scope: Scope,
    { rejects = [], isSettings = false, mentions }: ReadOptions = {},
  ): ConfigFile | null {
    if (this.context.sharedOnly && !this.isShared(path, scope)) return null;
    if (mentions && !mentions.test(this.textOf(path))) return null;
    const source = this.log.load(path);
    const severity = isSettings ? 'warning' : 'error';
    if ('message' in source) {
      if (!source.isMissing) this.reportLine(path, source.line ?? 1, severity, source.message);
      return null;
    }
    const identity = realPath(path);
    if (this.found.has(identity)) return null;
    const value = source.document.value ?? {};
    if (!isObject(value)) {
      const cause = source.misreadAt >= 0 ? ` ${MISREAD}` : '';
      this.reportLine(path, source.lineOf([]), severity, `The file must hold an object with keys.${cause}`);
      return null;
    }
    this.checkSaving(path, source, rejects, isSettings);
    const file = { path, scope, value };
    this.found.set(identity, file);
    return file;
  }

  readAll(paths: readonly string[], scope: Scope, options?: ReadOptions): ConfigFile[] {
    return paths.flatMap((path) => this.read(path, scope, options) ?? []);
  }

  /** A file that is not this client's own, so that its faults are not reported. It is watched all the same. */
  glance(path: string): ConfigFile | null {
    if (this.context.sharedOnly && !this.project.holds(path)) return null;
    const source = this.log.load(path);
    return 'message' in source ? null : { path, scope: 'named', value: source.document.value };
  }

  /** A config that is held in an environment variable. Its place is `$NAME`, which no file has. */
  readVariable(name: string, text: string): ConfigFile | null {
    const path = `$${name}`;
    this.log.sources.set(path, parseSource({ text, mark: null, misreadAt: -1 }, 'json'));
    return this.read(path, 'user');
  }

  /**
   * Whether this client counts a file that is another's own. An editor shows every client side by side, so
   * there it must be installed, which any of `folders` tells.
   */
  mayBorrow(folders: readonly string[]): boolean {
    const { editor } = this.context;
    return !editor || editor.client === this.client.id || folders.some(isFolder);
  }

  /** These paths below the project's folder. None without a project. */
  inProject(...names: string[]): string[] {
    const { folder } = this;
    return folder ? names.map((name) => join(folder, name)) : [];
  }

  /** The paths in a folder, which is then watched. */
  list(folder: string): string[] {
    this.log.folders.add(folder);
    return pathsIn(folder);
  }

  /** The files with such names in a folder and its subfolders, nearest first. All of those are then watched. */
  listBelow(root: string, names: RegExp): string[] {
    const folders = new Map([[realPath(root), root]]);
    const files: string[] = [];
    for (const folder of folders.values()) {
      for (const path of this.list(folder)) {
        const name = basename(path);
        if (names.test(name)) files.push(path);
        if (names.test(name) || /^(\.|node_modules$)/.test(name) || !isFolder(path)) continue;
        const real = realPath(path);
        if (folders.has(real)) continue;
        if (folders.size <= CONFIG_LIMITS.subfolders) folders.set(real, path);
        else this.reportLine(root, 1, 'warning', TOO_MANY_FOLDERS);
      }
    }
    return files;
  }

  /** The first of these files that exists. Those before it are watched, as they would take over. */
  firstOf(paths: readonly string[]): string | undefined {
    return paths.find((path) => {
      this.log.files.add(path);
      const planned = this.context.plannedTexts?.get(path);
      return planned === undefined ? statsOf(path) : planned !== null;
    });
  }

  placeOf({ path }: ConfigFile, keyPath: KeyPath): Place {
    const source = this.log.load(path);
    return { file: path, line: 'message' in source ? 1 : source.lineOf(keyPath), keyPath };
  }

  warn(file: ConfigFile, keyPath: KeyPath, message: string, fix: ConfigProblem['fix'] = null): void {
    this.log.report(this.client.id, { ...this.placeOf(file, keyPath), severity: 'warning', message, fix });
  }

  /** For a fault that hides servers. */
  fail(file: ConfigFile, keyPath: KeyPath, message: string): void {
    this.log.report(this.client.id, {
      ...this.placeOf(file, keyPath),
      severity: 'error',
      message,
      fix: null,
    });
  }

  private textOf(path: string): string {
    this.log.files.add(path);
    const planned = this.context.plannedTexts?.get(path);
    return (planned === undefined ? peekLine(path) : planned) ?? '';
  }

  private isShared(path: string, scope: Scope): boolean {
    return scope === 'named' || (scope === 'workspace' && this.project.holds(path));
  }

  private checkSaving(
    path: string,
    source: ParsedFile,
    rejects: readonly JsonExtension[],
    isSettings: boolean,
  ): void {
    const { mark, misreadAt } = source;
    const { extensions, duplicates } = source.document;
    const warn = (offset: number, message: string): void =>
      this.reportLine(path, source.lineAt(offset), 'warning', message);
    const refused = (offset: number | undefined, what: string, remedy: string): void => {
      if (offset === undefined) return;
      warn(
        offset,
        `${this.clientName} does not accept ${what}, so it will load nothing from this file. ${remedy}`,
      );
    };

    if (misreadAt >= 0)
      warn(
        misreadAt,
        'The file is not saved as UTF-8, so clients misread a character on this line. Save it as UTF-8.',
      );
    if (mark && mark !== 'utf-8') refused(0, mark.toUpperCase(), 'Save it as UTF-8.');
    else if (mark && rejects.includes('bom'))
      refused(0, 'a byte-order mark', 'Save it as UTF-8 without one.');
    if (rejects.includes('comments')) refused(extensions.comments, 'comments', 'Remove them.');
    if (rejects.includes('trailingCommas'))
      refused(extensions.trailingCommas, 'a trailing comma', 'Remove it.');
    for (const offset of isSettings ? [] : duplicates) {
      warn(
        offset,
        'This key repeats an earlier one, which is therefore ignored. Rename or remove one of them.',
      );
    }
  }

  private reportLine(file: string, line: number, severity: ConfigProblem['severity'], message: string): void {
    this.log.report(this.client.id, { file, line, keyPath: null, severity, message, fix: null });
  }
}
