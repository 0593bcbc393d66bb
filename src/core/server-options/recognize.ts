import { CATALOGUE, type Product } from './catalogue';
import type { Start } from './start';

/** A server of the catalogue, and how an entry reaches it. */
export interface Recognized {
  product: Product;
  /** A `bridge` is mcp-remote, which takes the URL as an argument. */
  by: 'program' | 'container' | 'bridge' | 'url';
  /** The index among the arguments of the program, the image or the bridge's URL. Otherwise -1. */
  at: number;
}

const CONTAINER_RUNNERS = new Set(['docker', 'podman', 'nerdctl']);
/** What follows one of these is a package, which need not be by the maker of a program of that name. */
const PACKAGE_RUNNERS = new Set(['npx', 'bunx', 'pnpx', 'dlx', 'uvx', 'pipx']);
const LEADING_WORDS = new Set([
  ...PACKAGE_RUNNERS,
  ...'cmd wsl env node bun pnpm yarn uv go run exec tool x'.split(' '),
]);
const SHELL = /^(sh|bash|zsh|pwsh|powershell)$/;
const PACKAGE_FLAGS = new Set(['-p', '--package', '--from']);
const FLAGS_WITH_VALUE = new Set('--registry --python --directory --project --with --env-file -d'.split(' '));

export function recognize({ command, args, url }: Start): Recognized | null {
  if (url !== null) {
    const product = productAt(url);
    return product ? { product, by: 'url', at: -1 } : null;
  }
  const words = command === null ? args : [command, ...args];
  // A wrapper, such as one that supplies secrets, ends its own arguments with `--`.
  const found = inContainer(words) ?? programIn(words, 0) ?? programIn(words, words.indexOf('--') + 1);
  return found && { ...found, at: found.at - (words.length - args.length) };
}

/** The start with a shell's line split into words. That is near enough to read it, but not to edit it. */
export function splitLine(start: Start): Start {
  const words = [start.command ?? '', ...start.args].flatMap((word) => word.match(/[^\s"']+/g) ?? []);
  const lead = words.findLastIndex((word) => word === '&&' || SHELL.test(commandOf(word)));
  return { ...start, command: null, args: words.slice(lead + 1) };
}

function productAt(url: string): Product | undefined {
  const address = `${/^https:\/\/([^?#]*)/.exec(url.trim())?.[1] ?? ''}/`;
  return CATALOGUE.find(({ urls }) => urls?.some((known) => address.startsWith(`${known}/`)));
}

function inContainer(words: readonly string[]): Recognized | null {
  const run = words.indexOf('run');
  if (run < 0 || !words.slice(0, run).some((word) => CONTAINER_RUNNERS.has(commandOf(word)))) return null;
  for (const [at, word] of words.entries()) {
    const product = CATALOGUE.find(({ images }) => images?.includes(word.replace(/[:@].*/, '')));
    if (product) return { product, by: 'container', at };
  }
  return null;
}

/** Only the first word after the runners and their flags counts: a later one may be a folder of the same name. */
function programIn(words: readonly string[], from: number): Recognized | null {
  let isPackage = false;
  let named: string | undefined;
  for (let at = from; at < words.length; at++) {
    const word = words[at] ?? '';
    if (PACKAGE_FLAGS.has(word)) named = words[++at];
    else if (FLAGS_WITH_VALUE.has(word)) at++;
    else if (/^(-|\/[a-z]$|\w+=)/i.test(word)) named = /^--(?:package|from)=(.+)/.exec(word)?.[1] ?? named;
    else if (LEADING_WORDS.has(commandOf(word))) isPackage ||= PACKAGE_RUNNERS.has(commandOf(word));
    else if (/\s/.test(word) && !/^([a-z]:|~)?[\\/]/i.test(word)) return null;
    else if (packageOf(word) === 'mcp-remote') return bridgeIn(words, at);
    else {
      const names = [word, named ?? word].map(packageOf);
      const product = CATALOGUE.find(
        ({ packages, commands }) =>
          names.some((name) => packages?.includes(name)) ||
          (!isPackage && commands?.includes(commandOf(word))),
      );
      return product ? { product, by: 'program', at } : null;
    }
  }
  return null;
}

function bridgeIn(words: readonly string[], from: number): Recognized | null {
  const at = words.findIndex((word, index) => index > from && /^https?:/.test(word));
  const product = productAt(words[at] ?? '');
  return product ? { product, by: 'bridge', at } : null;
}

function commandOf(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? '').replace(/\.(exe|cmd|bat)$/i, '');
}

/** The package of `name@1.2`, `name==1.2` or a file in `node_modules`. */
function packageOf(word: string): string {
  const installed = /.*node_modules\/((?:@[^/]+\/)?[^/.][^/]*)\//.exec(word.replaceAll('\\', '/'));
  return installed?.[1] ?? word.replace(/(?<=.)[@=<>~[].*/, '');
}
