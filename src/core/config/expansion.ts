import { dirname, resolve } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { type KeyPath, valueAt } from '../../model/json';
import type { ConfigProblem, Input, InputRequest } from '../../model/report';
import type { SuppliedValue } from '../base/launch';
import { isSecretName } from '../secrets/recognize';
import type { Definition } from './config-reader';
import { SECRET_NAME, variableOf } from '../base/environment';
import {
  adviceOf,
  explainTilde,
  fixOf,
  isSurelyVariable,
  meaningOf,
  strayVariablesIn,
  warnOfText,
} from './foreign-variables';
import { CONFIG_LIMITS, MEGABYTE } from '../files/limits';
import { expandHome } from '../files/paths';
import { readText } from '../files/read-text';
import { Rejection } from './rejection';
import type { Search } from './search';
import type { VariableRule, WhenUnset } from './variables';

/** Anything that is a variable to some client. No part can match across another's start, so it is linear. */
const TOKEN =
  /\$\{\{[^{}]*\}\}|\$\{[^{}]*\}|\$<[^<>${}]+>|\{(?:env:|file:|input:|workspaceFolder|userHome)[^{}]*\}|\$[A-Za-z_]\w*|%[A-Za-z_]\w+%/g;

/** Where a shell would put the home folder, or a reader would expect it to. */
const TILDE = /(?:^|=)~(?:$|[\\/])/;

/** Expands the variables of one entry, and keeps account of what went into it. */
export class Expansion {
  readonly secrets: SuppliedValue[] = [];
  readonly cautions = new Set<string>();
  /** What an approval covers beyond the launch and its files. Facts, as a caution's wording may change. */
  readonly terms: unknown[] = [];
  readonly unanswered = new Map<string, InputRequest>();
  readonly answered = new Map<string, InputRequest>();
  /** The variables of each of `files` that is an env file. */
  readonly envFiles = new Map<string, Record<string, string>>();
  /** The other files that were read into the launch, with their text. */
  readonly files = new Map<string, string>();
  readonly warnings: Parameters<Search['warn']>[] = [];
  /** Values that still hold a variable or a `~`, each with what to write instead. */
  readonly unexpanded = new Map<string, string>();
  /** It names the project's folder, or takes a value from something that a project can set. */
  usesProject = false;
  lacksVariable = false;
  /** Its working folder is the project's, or is reached from there. */
  startsFromProject = false;
  /** The values that it took from the environment. */
  readonly inherited: string[] = [];
  /** A cause to give up on once all fields are expanded, so that one pass learns every variable. */
  lateRejection: Rejection | null = null;
  private length = 0;

  constructor(
    readonly search: Search,
    /** The entry, with its layers merged. */
    readonly definition: Definition,
    private readonly layers: readonly Definition[],
    readonly answers: Readonly<Record<string, string>>,
    /** Only folders are filled in, and every other variable stays as it is written. */
    private readonly isForShowing = false,
  ) {}

  forShowing(): Expansion {
    return new Expansion(this.search, this.definition, this.layers, {}, true);
  }

  /** One pass, so that a value which looks like a variable is never expanded in its turn. */
  expand(text: string, path: KeyPath): string {
    const layer = this.layers.findLast(({ value }) => valueAt(value, path) !== undefined) ?? this.definition;
    const useOf = (token: string): VariableRef => new VariableRef(this, layer, path, token);
    const remarks = strayVariablesIn(this.counted(text)).map((token) => warnOfText(useOf(token)));
    const expanded = text.replace(TOKEN, (token) => {
      const use = useOf(token);
      const value = use.resolve();
      if (value === undefined) remarks.push(warnOfText(use));
      return this.counted(this.isForShowing ? use.shownFor(value ?? token) : (value ?? token));
    });
    const remark = remarks.find(Boolean) ?? (TILDE.test(expanded) ? explainTilde(useOf('~')) : undefined);
    if (remark) this.unexpanded.set(expanded, remark);
    return expanded;
  }

  /** The value of an environment variable, remembered as a secret if its name suggests one. */
  variable(name: string): string | undefined {
    const value = variableOf(this.search.machine, name);
    if (value) this.inherited.push(value);
    return value && this.named(name, value);
  }

  /** Remembers a variable's value, to be masked as closely as its name suggests. */
  named(name: string, value: string): string {
    this.secrets.push(suggestsSecret(name) ? value : { plain: value });
    return value;
  }

  /** A variable from a `.env` file that the client looks for by itself. Only a file that has it becomes part of the entry. */
  fromEnvFile(path: string, name: string): string | undefined {
    this.search.log.files.add(path);
    const read = readText(path, CONFIG_LIMITS.otherBytes);
    if ('cause' in read) return undefined;
    const variables = parseEnvFile(read.text);
    const value = valueAt(variables, [name]);
    if (typeof value !== 'string') return undefined;
    this.files.set(path, read.text);
    this.envFiles.set(path, variables);
    this.cautions.add(`Takes variables from ${path}.`);
    return value;
  }

  readFile(path: string): string {
    this.search.log.files.add(path);
    const known = this.files.get(path);
    if (known !== undefined) return known;
    const read = readText(path, CONFIG_LIMITS.otherBytes);
    if ('cause' in read)
      throw new Rejection(
        'unreadable_file',
        `${path} cannot be read: ${read.cause}. Check where the entry names it.`,
      );
    this.files.set(path, read.text);
    return read.text;
  }

  private counted(text: string): string {
    this.length += text.length;
    if (this.length <= CONFIG_LIMITS.entryLength) return text;
    throw new Rejection(
      'entry_too_large',
      `The entry is over the limit of ${CONFIG_LIMITS.entryLength / MEGABYTE} MB.`,
    );
  }
}

/** One variable in one field. Rules resolve it through these methods, which keep the account. */
export class VariableRef {
  readonly search: Search;
  readonly definition: Definition;
  readonly field: string;
  private isShown = false;

  constructor(
    readonly expansion: Expansion,
    private readonly layer: Definition,
    private readonly path: KeyPath,
    readonly token: string,
  ) {
    this.search = expansion.search;
    this.definition = expansion.definition;
    this.field = String(path.at(-2) ?? path[0]);
  }

  /** Undefined where the client passes it on as it stands. */
  resolve(): string | undefined {
    return this.token.startsWith('$<') ? this.resolveAngled() : this.resolveAs(this.token);
  }

  /** A default is written in the file, and decides what runs, so it is shown when it is used. */
  shownFor(value: string): string {
    const kind = meaningOf(this.token)?.kind;
    const isAngledPlace = this.token.startsWith('$<') && (kind === 'folder' || kind === 'home');
    if (this.isShown || isAngledPlace || this.ruleFor(this.token)?.isPlace) return value;
    const [, bare, fallback] = /^(\$\{\w+):-(.*)\}$/s.exec(this.token) ?? [];
    if (bare === undefined || value === this.token) return this.token;
    return value === fallback ? value : `${bare}}`;
  }

  ruleFor(token: string): VariableRule | undefined {
    return this.definition.dialect.variables.rules.find(
      ({ pattern, fields }) => pattern.test(token) && (fields?.includes(this.field) ?? true),
    );
  }

  env(name: string, otherwise: string | { whenUnset: WhenUnset }): string {
    const value = this.expansion.variable(name);
    if (value !== undefined) return value;
    if (typeof otherwise === 'string') {
      this.expansion.lacksVariable ||= suggestsSecret(name);
      return otherwise;
    }
    const isKept = otherwise.whenUnset === 'text';
    const kind = meaningOf(this.token)?.kind;
    if (isKept && (kind === 'folder' || kind === 'home')) warnOfText(this);
    else if (name.includes(':-')) {
      // The default may be a secret.
      this.expansion.lacksVariable = true;
      this.warn(
        `${this.search.clientName} knows no default after ":-", and takes it for part of the variable's name. Remove it.`,
      );
    } else if (isSurelyVariable(this, name)) {
      this.expansion.lacksVariable = true;
      const effect = isKept ? `${this.token} stays as text` : 'it counts as empty';
      this.warn(
        `The variable ${name} is not set, so ${effect}. Set it before you start the client or MCP Tare.`,
      );
    } else if (!isKept) {
      this.warn(
        `${this.search.clientName} reads part of this value as a variable that is not set, and drops it.`,
      );
    }
    return isKept ? this.token : '';
  }

  /** A value that the project supplies decides what runs, so it is shown unless its name suggests a secret. */
  fromProject(name: string, value: string): string {
    this.expansion.usesProject = true;
    this.isShown = !suggestsSecret(name);
    return this.isShown ? value : this.secret(value);
  }

  folder(path = this.definition.folder): string {
    this.expansion.usesProject = true;
    if (path !== null) return path;
    const { folders } = this.search.context;
    const step = folders.length > 1 ? 'Name one: ${workspaceFolder:NAME}.' : 'Open one, or write the path.';
    throw new Rejection(
      'no_folder',
      `${this.token} needs a folder, and ${folders.length > 1 ? 'several are' : 'none is'} open. ${step}`,
    );
  }

  /** The trimmed text of a file, named relative to the config. */
  file(written: string): string {
    const path = resolve(dirname(this.layer.file.path), expandHome(written, this.search.machine));
    const text = this.expansion.readFile(path).trim();
    this.expansion.cautions.add(`Passes on the contents of ${path}.`);
    return this.secret(text);
  }

  input(input: Input): string {
    const { answers, answered, unanswered } = this.expansion;
    const file = this.layer.file.path;
    const key = JSON.stringify([file, input.id]);
    const answer = answers[key] ?? (Object.hasOwn(answers, input.id) ? answers[input.id] : undefined);
    if (answer && input.type === 'promptString' && input.password)
      this.expansion.secrets.push({ password: answer });
    (answer === undefined ? unanswered : answered).set(input.id, { ...input, file, key });
    return answer === undefined ? this.token : this.secret(answer);
  }

  secret(value: string): string {
    if (value) this.expansion.secrets.push(value);
    return value;
  }

  warn(message: string, fix: ConfigProblem['fix'] = null): void {
    const { warnings } = this.expansion;
    if (warnings.length < CONFIG_LIMITS.warningsPerFile) {
      warnings.push([this.layer.file, [...this.layer.keyPath, ...this.path], message, fix]);
    }
  }

  private resolveAs(token: string): string | undefined {
    const rule = this.ruleFor(token);
    const [, name = '', fallback] = rule?.pattern.exec(token) ?? [];
    return rule?.resolve(this, name, fallback);
  }

  /** `$<...>` is no client's syntax, but what it means is plain. */
  private resolveAngled(): string | undefined {
    const meaning = meaningOf(this.token);
    if (!meaning) return undefined;
    const value =
      meaning.kind === 'other'
        ? this.resolveAs(`\${${this.token.slice(2, -1)}}`)
        : meaning.kind === 'env'
          ? this.env(meaning.name, { whenUnset: 'empty' })
          : meaning.kind === 'home'
            ? this.search.machine.home
            : this.folder();
    if (value !== undefined) {
      this.warn(
        `${this.token} is resolved for weighing, but clients expand only \${...}, never $<...>. ${adviceOf(this, meaning)}`,
        fixOf(this, meaning),
      );
    }
    return value;
  }
}

function suggestsSecret(name: string): boolean {
  return isSecretName(name) || SECRET_NAME.test(name);
}
