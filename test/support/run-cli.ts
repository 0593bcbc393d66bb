import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { scratchEnvironment, scratchFolder } from './scratch';

export const CLI = fileURLToPath(new URL('../../dist/cli.mjs', import.meta.url));

export interface CliOptions {
  /** The user's home. A new, empty folder by default. */
  home?: string;
  /** The working folder. A new, empty folder by default. */
  cwd?: string;
  env?: Record<string, string>;
  /** The Node to run it with. This one by default. */
  node?: string;
  input?: string | Uint8Array;
  /** A shell script that sets limits or redirects, in which `"$@"` is the CLI. */
  shell?: string;
}

export interface CliResult {
  /** Null when a signal killed it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built CLI to its end, in a scratch environment. */
export function runCli(args: string[], options: CliOptions = {}): Promise<CliResult> {
  const { child, result } = startCli(args, options);
  child.stdin.end(options.input);
  return result;
}

/** Starts the built CLI with its input left open, for a test that signals it or talks to it. */
export function startCli(args: string[], options: Omit<CliOptions, 'input'> = {}) {
  const shell = options.shell === undefined ? [] : ['bash', '-c', options.shell, 'bash'];
  const [command, ...rest] = [...shell, options.node ?? process.execPath, CLI, ...args];
  const child = spawn(command, rest, {
    cwd: options.cwd ?? scratchFolder(),
    env: scratchEnvironment(options.home ?? scratchFolder(), options.env),
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  // The CLI may exit without reading its input.
  child.stdin.on('error', () => undefined);
  const result = new Promise<CliResult>((resolve, reject) => {
    child.once('error', reject).once('close', (code) => resolve({ code, ...output }));
  });
  return { child, result };
}
