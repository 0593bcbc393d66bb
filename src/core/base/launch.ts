/** A value that went into a launch. A `password` is masked at any length, and `plain` only in messages. */
export type SuppliedValue = string | { password: string } | { plain: string };

/** How to reach a server, with every variable expanded. */
export type Launch = StdioLaunch | RemoteLaunch;

/** A program, and where it starts. */
export interface Program {
  command: string;
  /** The child's whole environment, as the client would build it. */
  env: Record<string, string>;
  cwd: string;
  /** It starts in a new, empty folder instead of `cwd`. */
  inEmptyFolder?: true;
}

export interface StdioLaunch extends Program {
  transport: 'stdio';
  args: string[];
  /** The variables that the entry itself supplies, its env file included. */
  ownEnv: Record<string, string>;
  /** Whether the entry chose `cwd`. Only then does it tell two servers apart. */
  explicitCwd: boolean;
  /** On Windows its client lets cmd.exe expand `%NAME%` in the arguments of a batch file. */
  batchExpands?: true;
  /** For each part that holds something which only a shell would expand, what to say should that part fail. */
  unexpanded?: Record<'command' | 'cwd' | 'rest', string | undefined>;
  /** What a user is shown: each variable stands there in place of its value. */
  shown?: { command: string; args: string[]; cwd: string };
}

export interface RemoteLaunch {
  transport: 'http' | 'sse';
  url: string;
  headers: Record<string, string>;
  /** Whether a 4xx from Streamable HTTP means that legacy SSE should be tried. */
  sseFallback: boolean;
  /** A shell command that prints more headers as a JSON object. */
  headersHelper: Program | null;
  /** What a user is shown: each variable stands there in place of its value. */
  shown?: { url: string };
}

/** What tells one server from another. Stored approvals hold a hash of it, so its shape must not change. */
export function launchIdentity(launch: Launch): unknown[] {
  return launch.transport === 'stdio'
    ? [launch.command, launch.args, sortedPairs(launch.ownEnv), launch.explicitCwd && launch.cwd]
    : [launch.url, sortedPairs(launch.headers), launch.headersHelper?.command];
}

export function sortedPairs(values: Record<string, string>): [string, string][] {
  return Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
}
