import type { ChildProcess } from 'node:child_process';
import spawn from 'cross-spawn';
import type { Attempt } from '../protocol/attempt';
import { within } from '../../base/wait';
import { ProcessTree } from './process-tree';
import { expandPercents, findProgram, isBatchFile } from '../../files/windows-programs';
import { makeEmptyFolder, removeFolder } from './empty-folder';
import type { StdioLaunch } from '../../base/launch';

const STDERR_TAIL_BYTES = 16_384;
/** How long an exit waits for the last output, which a grandchild may hold open for ever. */
const LAST_OUTPUT_MS = 200;
/** How long a process that closed its output has to follow that with an exit code. */
const EXIT_CODE_MS = 2_000;
const STOP_MS = { usual: 1_500, cancelled: 500, container: 5_000 };
/** Killing one of these would leave its container running. Only the end of its input stops that. */
const CONTAINER_RUNNER = /(?:^|[\\/\s])(?:docker|podman|nerdctl|finch)(?:-compose)?(?:\.exe)?(?:\s|$)/i;

const STILL_RUNNING =
  'A process that the server started could not be ended, and may still be running. Look for it in the list of running programs.';

interface Command extends Pick<
  StdioLaunch,
  'command' | 'args' | 'cwd' | 'env' | 'inEmptyFolder' | 'batchExpands'
> {
  shell: boolean;
}

/** Both are null for a process that closed its output and lives on. */
export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** A process that ends, with all its descendants, when its attempt is over. */
export class OwnedProcess {
  /** Resolves when no more output will come. */
  readonly ended: Promise<Exit | { error: Error }>;
  stderrBytes = 0;
  private stderr = Buffer.alloc(0);
  private readonly exited: Promise<Exit | { error: Error }>;
  private readonly closed: Promise<boolean>;

  /** Rejects when the system refuses outright. A refusal that comes later is in `ended`. */
  static start(command: Command, attempt: Attempt): Promise<OwnedProcess> {
    attempt.over.throwIfAborted();
    let folder: string | undefined;
    let tree: ProcessTree | undefined;
    const starting = (async () => {
      if (command.inEmptyFolder) folder = await makeEmptyFolder(attempt.options.emptyFolderParents);
      tree = await ProcessTree.prepare();
      attempt.over.throwIfAborted();
      return new OwnedProcess(spawnInto(tree, { ...command, cwd: folder ?? command.cwd }));
    })();

    const isContainer = CONTAINER_RUNNER.test([command.command, ...command.args].join(' '));
    attempt.cleanUps.push(async () => {
      const started = await starting.catch(() => null);
      const patience = isContainer ? 'container' : attempt.options.signal.aborted ? 'cancelled' : 'usual';
      const isGone = await (tree && started ? started.stop(tree, STOP_MS[patience]) : tree?.end());
      if (isGone === false) attempt.options.onWarning?.(STILL_RUNNING);
      if (folder !== undefined) await removeFolder(folder);
    });
    return starting;
  }

  private constructor(private readonly child: ChildProcess) {
    // A pipe breaks when the process exits, and the exit is what gets reported.
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe?.on('error', () => undefined);
    child.stderr?.on('data', (chunk: Buffer) => {
      this.stderrBytes += chunk.length;
      this.stderr = Buffer.concat([this.stderr, chunk]).subarray(-STDERR_TAIL_BYTES);
    });
    this.exited = new Promise((resolve) => {
      child
        .on('error', (error) => resolve({ error }))
        .once('exit', (code, signal) => resolve({ code, signal }));
    });
    this.closed = new Promise((resolve) => child.once('close', () => resolve(true)));
    const silent = new Promise((resolve) => child.stdout?.once('end', resolve));
    this.ended = Promise.race([this.exited, silent]).then(async () => {
      const ending = await within(EXIT_CODE_MS, this.exited);
      await within(LAST_OUTPUT_MS, this.closed);
      return ending ?? { code: null, signal: null };
    });
  }

  write(text: string): void {
    if (this.child.stdin?.writable) this.child.stdin.write(text);
  }

  closeInput(): void {
    this.child.stdin?.end();
  }

  onOutput(listener: (chunk: Buffer) => void): void {
    this.child.stdout?.on('data', listener);
  }

  stderrTail(): string {
    const text = this.stderr.toString();
    // The cut may have gone through a key, whose rest would not be recognised.
    return this.stderrBytes > STDERR_TAIL_BYTES ? text.replace(/^[^\n]*/, '') : text;
  }

  /** False when something is left. A process that we cannot find still gives itself away by holding the output open. */
  private async stop(tree: ProcessTree, patienceMs: number): Promise<boolean> {
    const { child } = this;
    child.stdout?.resume();
    const isGone = await tree.end(async () => {
      this.closeInput();
      await within(patienceMs, this.exited);
    });
    const isClosed = child.pid === undefined || (await within(EXIT_CODE_MS, this.closed));
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe?.destroy();
    return isGone && isClosed === true;
  }
}

function spawnInto(tree: ProcessTree, command: Command): ChildProcess {
  const isWindows = process.platform === 'win32';
  const child = spawn(command.command, isWindows && !command.shell ? windowsArgs(command) : command.args, {
    cwd: command.cwd,
    // MCP_TARE_WEIGHING stops an entry that runs our own CLI from starting itself without end.
    env: { ...command.env, ...tree.mark, MCP_TARE_WEIGHING: '1' },
    shell: command.shell,
    // On Unix, detached means a process group of its own, which can be signalled as one.
    detached: !isWindows,
    windowsHide: true,
  });
  tree.setRoot(child);
  return child;
}

/** Throws for a missing command, which would otherwise go to cmd.exe and come back as an exit code. */
function windowsArgs({ command, args, cwd, env, batchExpands }: Command): string[] {
  const program = findProgram(command, cwd, env);
  if (program === null) throw Object.assign(new Error('The command was not found.'), { code: 'ENOENT' });
  return batchExpands && isBatchFile(program) ? args.map((arg) => expandPercents(arg, env)) : args;
}
