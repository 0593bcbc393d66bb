import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { formatCount, messageOf } from '../../../model/format';
import { isObject } from '../../../model/json';
import { invisibleIn } from '../../base/invisible';
import { isOutOfFiles, OUT_OF_FILES } from '../../files/file-error';
import { isFolder } from '../../files/paths';
import { maskLaunchText } from '../../secrets/describe-launch';
import type { Secrets } from '../../secrets/secrets';
import { LIMITS } from '../../snapshots/limits';
import { ProbeFailure } from '../protocol/failure';
import type { StdioLaunch } from '../../base/launch';
import type { Exit } from '../processes/owned-process';

export function startFailure(error: unknown, launch: StdioLaunch, secrets: Secrets): ProbeFailure {
  const code = isObject(error) ? error.code : undefined;
  const command = `"${maskLaunchText(launch.shown?.command ?? launch.command, secrets)}"`;
  if (isOutOfFiles(error))
    return new ProbeFailure('start_failed', `The command ${command} could not be started.`, OUT_OF_FILES);
  // The system reports a missing working folder as a missing command.
  if (!launch.inEmptyFolder && !isFolder(launch.cwd)) {
    const cause = `The working folder ${maskLaunchText(launch.shown?.cwd ?? launch.cwd, secrets)} does not exist.`;
    const nextStep = launch.unexpanded?.cwd ?? strayIn('It', launch.cwd);
    return new ProbeFailure('cwd_not_found', cause, nextStep ?? 'Create it, or correct "cwd" in the entry.');
  }
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new ProbeFailure('command_not_found', ...notFound(launch, command));
  if (code === 'EACCES' || code === 'EPERM') {
    const nextStep = 'Make it executable, or name its interpreter as the command.';
    return new ProbeFailure('not_executable', `The command ${command} may not be run.`, nextStep);
  }
  // Node's own message would quote the value, escaped in a way that masking may miss.
  const said =
    code === 'ERR_INVALID_ARG_VALUE' ? 'a value is empty or holds a null character' : messageOf(error);
  const nextStep = 'Check the command, its arguments and its variables.';
  return new ProbeFailure('start_failed', `The command ${command} could not be started.`, nextStep, said);
}

export function exitFailure(
  { code, signal }: Exit,
  { args, unexpanded }: StdioLaunch,
  said: string,
): ProbeFailure {
  const how = signal
    ? `was ended by ${signal}`
    : code === null
      ? 'closed its output'
      : `exited with code ${code}`;
  // A terminal would expand what the client does not, and so hide the cause.
  const suspect = unexpanded?.rest ?? args.map((arg) => strayIn('An argument', arg)).find(Boolean);
  const nextStep = suspect
    ? `Check its arguments and variables. ${suspect}`
    : code === 0
      ? 'Check that this command starts an MCP server on stdio, and stays running.'
      : 'Check its arguments and variables, or run the command in a terminal to see more.';
  return new ProbeFailure('exited', `The server ${how} before it listed its tools.`, nextStep, said);
}

export function floodFailure(said: string): ProbeFailure {
  return new ProbeFailure(
    'too_much_noise',
    `The server wrote more than the limit of ${formatCount(LIMITS.strayLines)} lines of other text to stdout.`,
    'Check that this command starts an MCP server, and that it logs to stderr.',
    said,
  );
}

/** Says what a reader would overlook in a word of the launch. */
function strayIn(subject: string, word: string): string | undefined {
  const invisible = invisibleIn(word);
  if (invisible) return `${subject} holds ${invisible}. Type it again without that.`;
  return word === word.trim() ? undefined : `${subject} has spaces at its start or end. Remove them.`;
}

function notFound(
  { command, cwd, inEmptyFolder, unexpanded }: StdioLaunch,
  shown: string,
): [cause: string, nextStep: string] {
  if (process.platform !== 'win32' && /(?:^|\\)cmd(?:\.exe)?$/i.test(command)) {
    return [
      `The command ${shown} exists only on Windows.`,
      'On this system, remove "cmd" and "/c", and make the next argument the command.',
    ];
  }
  const isPath = /[\\/]/.test(command);
  if (isPath && (isAbsolute(command) || !inEmptyFolder) && existsSync(resolve(cwd, command))) {
    return [
      `The interpreter that ${shown} names in its first line was not found.`,
      'Install it, and check that the file has Unix line ends.',
    ];
  }
  const suspect = strayIn('It', command) ?? unexpanded?.command;
  if (suspect) return [`The command ${shown} was not found.`, suspect];
  if (/^[^\s\\/]+\s|\s-/.test(command)) {
    return [
      `The command ${shown} was not found.`,
      'Keep only the program in "command", and move the rest to "args".',
    ];
  }
  if (isPath) return [`The command ${shown} does not exist.`, 'Correct the path, or install the server.'];
  return [
    `The command ${shown} was not found on this PATH.`,
    'Install it, or give its full path. A program started from the desktop does not see what a shell adds to PATH, as nvm does.',
  ];
}
