import { InputError } from '../base/input-error';
import { invisibleIn } from '../base/invisible';
import type { Environment } from '../base/machine';
import { isSecretName } from '../secrets/recognize';
import type { NamedServers } from './servers';

/** A server that is given by its command or URL, with no config file. */
export type DirectServer = NamedServers['direct'][number];

/** Programs that start another program, which is then the better name. */
const LAUNCHERS = /^(node|npx|npm|pnpm|yarn|bunx?|deno|tsx|uvx?|pipx|python[\d.]*)$/;
const LAUNCHER_WORDS = new Set(['-y', '--yes', '-q', '-u', '-m', 'run', 'exec', 'dlx']);
const SAYS_NOTHING = /^(index|main|cli|server|mcp|mcp-server|dist|build|out|lib|bin|src|\.*)$/;
const ASSIGNMENT = /^(\w+)=(.*)$/s;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;

/** It gets the caller's whole environment, as it would from a shell. */
export function commandServer(argv: readonly string[], cwd: string, environment: Environment): DirectServer {
  const [command, ...args] = argv;
  if (!command?.trim())
    throw new InputError('The command is empty. Give the program that starts the server.');
  const env = Object.fromEntries(
    Object.entries(environment).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
  const { assigned, rest } = splitEnvCommand(argv);
  const ownEnv = { ...keysMeantFor(rest, env), ...assigned };
  return {
    name: nameOf(rest),
    launch: { transport: 'stdio', command, args, ownEnv, env, cwd, explicitCwd: false },
  };
}

/** No error repeats the URL or a header, since either can hold a key. */
export function urlServer(
  url: string,
  headers: Record<string, string>,
  transport: 'http' | 'sse',
): DirectServer {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (parsed?.protocol !== 'http:' && parsed?.protocol !== 'https:') {
    const invisible = invisibleIn(url);
    const cause = invisible
      ? `It holds ${invisible}. Remove that.`
      : 'It must start with http:// or https://.';
    throw new InputError(`The URL is not valid. ${cause}`);
  }
  for (const [name, value] of Object.entries(headers)) {
    if (!HEADER_NAME.test(name))
      throw new InputError('A header name is empty, or holds a space or a sign that HTTP forbids.');
    if (!HEADER_VALUE.test(value)) {
      throw new InputError(
        `The value of the header ${name} holds a line break or a character that HTTP forbids.`,
      );
    }
  }
  return {
    name: parsed.hostname,
    launch: { transport, url, headers, sseFallback: transport === 'http', headersHelper: null },
  };
}

/** Takes `env KEY=value` off the front of a command. */
function splitEnvCommand(argv: readonly string[]): {
  assigned: Record<string, string>;
  rest: readonly string[];
} {
  const end = argv.findIndex((word, index) => index > 0 && !ASSIGNMENT.test(word));
  if (lastWord(argv[0] ?? '') !== 'env' || end === -1) return { assigned: {}, rest: argv };
  const pairs = argv.slice(1, end).map((word) => ASSIGNMENT.exec(word)?.slice(1) as [string, string]);
  return { assigned: Object.fromEntries(pairs), rest: argv.slice(end) };
}

/**
 * The inherited keys that are named after the server, as FIRECRAWL_API_KEY is after firecrawl-mcp. A key can change
 * what a server lists, so its snapshot must name it. Naming the whole environment would tie it to one machine.
 */
function keysMeantFor(argv: readonly string[], env: Record<string, string>): Record<string, string> {
  const words = nameOf(argv)
    .toUpperCase()
    .split(/[^A-Z\d]+/)
    .filter((word) => !SAYS_NOTHING.test(word.toLowerCase()));
  const isMeant = (name: string): boolean =>
    isSecretName(name) && words.some((word) => name.startsWith(`${word}_`));
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value !== '' && isMeant(name)));
}

/** The name becomes a snapshot's file name, so it leaves out versions, and options that may hold a key. */
function nameOf([command = '', ...args]: readonly string[]): string {
  const script = LAUNCHERS.test(lastWord(command)) ? args.find((arg) => !LAUNCHER_WORDS.has(arg)) : command;
  return script === undefined || /^-|\s--?\w|:\/\//.test(script) ? 'server' : lastWord(script);
}

function lastWord(path: string): string {
  const words = path.split(/[\\/]/).map((word) =>
    word
      .replace(/^@/, '')
      .replace(/(@|==).*$/, '')
      .replace(/\.([cm]?[jt]s|py|exe|cmd|sh)$/i, ''),
  );
  return words.findLast((word) => !SAYS_NOTHING.test(word)) ?? 'server';
}
