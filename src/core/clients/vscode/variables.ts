import { basename } from 'node:path';
import { isObject, type Json, valueAt } from '../../../model/json';
import type { Input } from '../../../model/report';
import type { VariableRef } from '../../config/expansion';
import { clientOnly, Rejection } from '../../config/rejection';
import { EDITOR_RULES, EDITOR_SPELLING, folderRule, type VariableSyntax } from '../../config/variables';

const OF_ACTIVE_FILE = [
  'file',
  'fileBasename',
  'fileBasenameNoExtension',
  'fileDirname',
  'fileDirnameBasename',
  'fileExtname',
  'relativeFile',
  'relativeFileDirname',
  'fileWorkspaceFolder',
  'fileWorkspaceFolderBasename',
  'lineNumber',
  'columnNumber',
  'selectedText',
] as const;

export type ActiveFileVariable = (typeof OF_ACTIVE_FILE)[number];

export const VARIABLES: VariableSyntax = {
  spelling: EDITOR_SPELLING,
  rules: [
    ...EDITOR_RULES,
    folderRule('workspaceRoot'),
    { pattern: /^\$\{workspaceRootFolderName\}$/, isPlace: true, resolve: (use) => basename(use.folder()) },
    { pattern: /^\$\{workspaceFolder:(.+)\}$/, isPlace: true, resolve: namedFolder },
    {
      pattern: /^\$\{workspaceFolderBasename:(.+)\}$/,
      isPlace: true,
      resolve: (use, name) => basename(namedFolder(use, name)),
    },
    {
      pattern: /^\$\{cwd\}$/,
      isPlace: true,
      resolve: (use) => (use.definition.folder ? use.folder() : use.search.machine.home),
    },
    { pattern: /^\$\{input:(.+)\}$/, resolve: (use, id) => ask(use, declaredInput(use, id)) },
    {
      pattern: /^\$\{command:(.+)\}$/,
      resolve: (use, command) =>
        ask(use, {
          id: `command:${command}`,
          description: null,
          default: null,
          type: 'command',
          command,
          args: null,
        }),
    },
    {
      pattern: /^\$\{(execPath|execInstallFolder|extensionInstallFolder:.+)\}$/,
      isPlace: true,
      resolve: fromEditor,
    },
    {
      pattern: new RegExp(`^\\$\\{(config:.+|${OF_ACTIVE_FILE.join('|')})\\}$`),
      resolve(use, name) {
        use.expansion.usesProject = true;
        const value = fromEditor(use, name);
        if (value === use.token) return value;
        return name === 'selectedText' ? use.secret(value) : use.fromProject(name, value);
      },
    },
  ],
};

function namedFolder(use: VariableRef, name: string): string {
  const folder = use.search.context.folders.find((candidate) => candidate.name === name);
  if (!folder)
    throw new Rejection(
      'no_folder',
      `${use.token} names a folder that is not open. Open it, or correct the name.`,
    );
  return use.folder(folder.path);
}

function fromEditor({ search, expansion, token }: VariableRef, name: string): string {
  search.log.editorVariables.add(name);
  const variables = search.context.editor?.variables;
  const value = valueAt(variables, [name]);
  if (typeof value === 'string') return value;
  expansion.lateRejection ??=
    value === undefined
      ? clientOnly(`Only a running VS Code knows ${token}. Weigh this server there.`)
      : new Rejection(
          'unset_variable',
          `${token} has no value in this window. Give it one, or take it out of the entry.`,
        );
  return token;
}

function ask(use: VariableRef, request: Input): string {
  if (request.type === 'command') {
    use.expansion.terms.push([request.command, request.args]);
    use.expansion.cautions.add(`Takes a value from the editor command ${request.command}.`);
    // A command can answer from the workspace's files.
    use.expansion.usesProject = true;
  }
  return use.input(request);
}

/** An input that is not declared is asked for as a password, which is the safe guess. */
function declaredInput(use: VariableRef, id: string): Input {
  const { file, keyPath } = use.definition;
  const inputs = valueAt(file.value, [...keyPath.slice(0, -2), 'inputs']);
  const input = [inputs].flat().findLast((item) => valueAt(item, ['id']) === id);
  if (!isObject(input)) {
    use.warn(`The input "${id}" is not declared, so VS Code cannot ask for it. Add it to "inputs".`);
    return { id, description: null, default: null, type: 'promptString', password: true };
  }
  const common = { id, description: textOf(input.description), default: textOf(input.default) };
  if (input.type === 'command' && typeof input.command === 'string') {
    return { ...common, type: 'command', command: input.command, args: input.args ?? null };
  }
  if (input.type === 'pickString' && Array.isArray(input.options)) {
    const options = input.options.flatMap((option) => {
      const value = textOf(valueAt(option, ['value']) ?? option);
      return value === null ? [] : [{ label: textOf(valueAt(option, ['label'])) ?? value, value }];
    });
    return { ...common, type: 'pickString', options };
  }
  const password = input.password === true;
  // Requests go into the report, where a password's default must not.
  return { ...common, default: password ? null : common.default, type: 'promptString', password };
}

function textOf(value: Json | undefined): string | null {
  return typeof value === 'string' ? value : null;
}
