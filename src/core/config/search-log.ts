import { isAbsolute } from 'node:path';
import type { ClientId } from '../../model/basis';
import { plainLine } from '../../model/format';
import type { ConfigProblem } from '../../model/report';
import { syntaxOf } from '../syntax/document';
import type { ConfigContext, Discovery } from './entry';
import { CONFIG_LIMITS } from '../files/limits';
import { loadSource, type ParsedFile, type FileFault, parseSource } from './source';

/** What the clients' searches have in common: each file is parsed once, and each problem is told once. */
export class SearchLog {
  readonly files = new Set<string>();
  readonly folders = new Set<string>();
  readonly databases: Discovery['watch']['databases'] = [];
  readonly editorVariables = new Set<string>();
  private readonly problems = new Map<string, Map<string, ConfigProblem>>();

  constructor(readonly sources = new Map<string, ParsedFile | FileFault>()) {}

  /** It has the context's planned texts in place of those files. */
  static of({ plannedTexts = new Map() }: ConfigContext): SearchLog {
    const sourceOf = (path: string, text: string | null): ParsedFile | FileFault =>
      text === null
        ? { line: null, message: 'The file would be deleted.', isMissing: true }
        : parseSource({ text, mark: null, misreadAt: -1 }, syntaxOf(path));
    return new SearchLog(new Map([...plannedTexts].map(([path, text]) => [path, sourceOf(path, text)])));
  }

  load(path: string): ParsedFile | FileFault {
    if (isAbsolute(path)) this.files.add(path);
    const source = this.sources.get(path) ?? loadSource(path);
    this.sources.set(path, source);
    return source;
  }

  report(client: ClientId, problem: Omit<ConfigProblem, 'clients'>): void {
    const known = this.problems.get(problem.file) ?? new Map<string, ConfigProblem>();
    this.problems.set(problem.file, known);
    if (problem.severity === 'warning' && known.size >= CONFIG_LIMITS.warningsPerFile) return;
    const key = JSON.stringify([problem.line, problem.keyPath, problem.message]);
    const clients = [...new Set([...(known.get(key)?.clients ?? []), client])];
    known.set(key, { ...problem, message: plainLine(problem.message), clients });
  }

  summary(): Omit<Discovery, 'setups'> {
    return {
      problems: [...this.problems.values()].flatMap((known) =>
        [...known.values()].sort((a, b) => a.line - b.line),
      ),
      watch: { files: [...this.files], folders: [...this.folders], databases: this.databases },
      editorVariables: [...this.editorVariables],
    };
  }
}
