import { Command } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../core/base/input-error';
import { EXIT } from './exit-codes';
import { OPTIONS, type Flags } from './options';
import { output, tell } from './output';

type OptionGroups = Record<string, (keyof Flags)[]>;

const SOURCES: (keyof Flags)[] = [
  'config',
  'server',
  'exclude',
  'client',
  'workspace',
  'url',
  'header',
  'sse',
  'toolsJson',
];
const STARTING: (keyof Flags)[] = ['timeout', 'input', 'yes'];

const WEIGH: OptionGroups = {
  'What to weigh:': [...SOURCES, 'list'],
  'Starting servers:': STARTING,
  'Counting:': ['model', 'context', 'method', 'encoding', 'figure', 'toolLimit', 'disableRule'],
  'Checks:': ['budget', 'baseline', 'maxGrowth', 'failOn', 'strict'],
  'Output:': ['format', 'json', 'top', 'params', 'allFindings', 'dump'],
};
const DIFF: OptionGroups = {
  'Counting:': ['client', 'model', 'context', 'method', 'encoding', 'figure'],
  'Checks:': ['maxGrowth', 'strict'],
  'Output:': ['format', 'json', 'top', 'params'],
};
const TRIM: OptionGroups = {
  'What to cut:': ['unused', 'days', 'to', 'readOnly', 'drop', 'keep', 'option'],
  'Writing and taking back:': ['write', 'shared', 'restore', 'undo', 'lift'],
  'What to weigh:': SOURCES,
  'Starting servers:': STARTING,
  'Counting:': ['model', 'context', 'encoding', 'figure'],
  'Output:': ['json'],
};

const USAGE: OptionGroups = {
  'What to count:': ['days', 'allProjects', 'forget'],
  'What to weigh:': SOURCES,
  'Starting servers:': STARTING,
  'Counting:': ['model', 'encoding', 'disableRule'],
  'Output:': ['json', 'top'],
};

const INIT: OptionGroups = {
  'What to weigh:': ['config', 'server', 'exclude', 'client', 'workspace'],
  'Starting servers:': STARTING,
  'Counting:': ['model', 'context', 'figure'],
};
const CHECK: OptionGroups = {
  ...INIT,
  'Checks:': ['update', 'budget', 'maxGrowth', 'failOn'],
  'Output:': ['format', 'json', 'top', 'params', 'allFindings'],
};
const LOGIN: OptionGroups = {
  'Which server:': SOURCES.filter((name) => name !== 'toolsJson'),
  'Signing in:': ['browser', ...STARTING],
};

/** For these, `--` only ends the options. For the others, a server's command follows it. */
const TAKES_NO_COMMAND = ['diff', 'init', 'check', 'login', 'explain', 'serve'];

const EPILOGUE = `
Examples:
  mcp-tare                                  weigh every client's servers
  mcp-tare --client codex --model auto      one client, in the tokens of its model
  mcp-tare check --yes                      fail a build that is over the project's budget
  mcp-tare -- npx -y some-mcp-server        weigh a server before adding it
  mcp-tare --params -- node server.js       see which parameters make your own server heavy

Exit codes: 0 fine, 1 over a limit, 2 bad usage, 3 something is unmeasured.`;

/** Parses the arguments, runs the command and returns its exit code. A command's code is loaded on demand. */
export async function runProgram(argv: string[]): Promise<number> {
  const dashes = TAKES_NO_COMMAND.includes(argv[0] ?? '') ? -1 : argv.indexOf('--');
  const serverCommand = dashes === -1 ? null : argv.slice(dashes + 1);
  let code: number = EXIT.fine;

  const program = new Command('mcp-tare')
    .description("See how much of the model's context your MCP servers take before the first message.")
    .usage('[options] [-- COMMAND ARGS...]')
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .addHelpText('after', EPILOGUE)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: output.stdout, writeErr: output.stderr, outputError: tellUsageError })
    .hook('preSubcommand', refuseEarlyOptions);

  const subcommand = (name: string, description: string, groups: OptionGroups): Command =>
    withOptions(program.command(name).description(description), groups);

  subcommand('diff', 'compare two snapshot files or folders', DIFF)
    .arguments('<old> <new>')
    .action(async (older: string, newer: string, flags: Flags) => {
      code = await (await import('./diff-command')).runDiff(older, newer, flags);
    });
  subcommand('trim', "switch tools and servers off in a client's own files", TRIM)
    .usage('--client <id> [options]')
    .action(async (flags: Flags) => {
      code = await (await import('./trim-command')).runTrim(flags, serverCommand);
    });
  subcommand('usage', "show which tools are used, from the clients' own transcripts", USAGE).action(
    async (flags: Flags) => {
      await (await import('./usage-command')).runUsage(flags, serverCommand);
    },
  );
  subcommand('init', "write the project's mcp-tare.json, with a budget and snapshots", INIT).action(
    async (flags: Flags) => {
      code = await (await import('./init-command')).runInit(flags);
    },
  );
  subcommand('check', 'hold the project to its mcp-tare.json, the same on every machine', CHECK).action(
    async (flags: Flags) => {
      code = await (await import('./check-command')).runCheck(flags);
    },
  );
  subcommand('login', 'sign in to a remote server, and keep its list of tools but no token', LOGIN)
    .argument('[server]')
    .action(async (server: string | undefined, flags: Flags) => {
      code = await (await import('./login-command')).runLogin(server, flags);
    });
  subcommand('explain', 'count any text or schema; standard input by default', {
    'Options:': ['encoding', 'json'],
  })
    .argument('[file]')
    .action(async (file: string | undefined, flags: Flags) => {
      await (await import('./explain-command')).runExplain(file, flags);
    });
  subcommand('serve', 'run as an MCP server, over stdio', { 'Options:': ['workspace'] }).action(
    async (flags: Flags) => {
      await (await import('./serve-command')).runServe(flags);
    },
  );

  withOptions(program, WEIGH)
    .allowExcessArguments()
    .action(async (flags: Flags) => {
      refuseOperands(program.args, flags);
      code = await (await import('./weigh-command')).runWeigh(flags, serverCommand);
    });

  await program.parseAsync(dashes === -1 ? argv : argv.slice(0, dashes), { from: 'user' });
  return code;
}

function withOptions(command: Command, groups: OptionGroups): Command {
  for (const [heading, names] of Object.entries(groups)) {
    for (const name of names) command.addOption(OPTIONS[name]().helpGroup(heading));
  }
  return command;
}

function tellUsageError(text: string): void {
  // A mistyped option can carry a secret: `--heder=Authorization: ...`.
  const safe = text.replace(/(unknown option '(?:--[\w-]*|-.)).*'/s, "$1'");
  tell(`${safe.replace(/^error: /, '').trim()}\nSee mcp-tare --help.`);
}

/** They would be parsed as options of the weigh command, and then be ignored. */
function refuseEarlyOptions(program: Command, subcommand: Command): void {
  if (Object.keys(program.opts()).length > 0) {
    throw new InputError(`Put the options after the command: mcp-tare ${subcommand.name()} [options]`);
  }
}

function refuseOperands([operand]: string[], flags: Flags): void {
  if (operand === undefined) return;
  // The stray word may be the rest of an unquoted secret, so it is repeated only when it cannot be one.
  if (flags.header ?? flags.input) {
    throw new InputError("There is a stray argument. Quote a value that holds spaces: -H 'Name: value'");
  }
  const name = /^[\w./\\-]+$/.test(operand) ? `"${operand}"` : 'That';
  throw new InputError(
    `${name} is not a command. The commands are init, check, diff, trim, usage, login, explain and serve.\nPut -c before a config file, --url before a URL, and -- before a server's command.`,
  );
}
