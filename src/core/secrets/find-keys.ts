import { isPath, isSecretName, issuedKeysIn, looksRandom } from './recognize';

/** From the first character to just after the last. */
export type Span = readonly [start: number, end: number];

// Every pattern is anchored at the start of a word or bounded, so that a long text takes linear time.
const URL_TEXT = /:\/\/[^\s"'<>]+/g;
const NAME_BEFORE_VALUE = /(?<![\w.-])([\w.-]+)\\?["']?[ \t]*[:=][ \t]*/g;
const OPTION_BEFORE_VALUE = /(?<![\w-])(--?[A-Za-z][\w-]*)(?:["'],[ \t\r\n]*|[ \t]+)(?=["']?[^\s"'-])/g;
const VALUE =
  /"((?:[^"\\\n]|\\.){0,8192})"|'([^'\n]{0,8192})'|\\"([^"\\\n]{0,8192})|(?:(?:Bearer|Basic|Token) +)?([^\s"'&,;[\]{}]+)/diy;
const AFTER_SCHEME = /\b(?:Bearer|Basic) +((?=[\w+/=.~-]{0,200}[\d_=-])[\w+/=.~-]{8,})/dg;
/** Database passwords, which hold signs that would end any other value. */
const DATABASE_PASSWORDS = [
  /; ?(?:[Pp]assword|[Pp]wd|PWD) ?= ?(\{[^}\n]{1,200}\}|[^;"'\n]{1,200})/dg,
  /(?<![\w.-])[\w.-]+:([^\s"']{1,200}?)@(?:tcp|unix)\(/dg,
  /\bjdbc:oracle:\w+:\w+\/([^\s"']{1,200})@/dg,
];
/** `-u user:password`, as curl takes it. Two numbers are a container's ids, and `://` or a drive begins an address. */
const LOGIN_OPTION =
  /(?<![\w-])(?:-[a-zA-Z]{0,4}u|--user=?)(?:["'],\s{0,200}["']| +["']?)?(?!\d+:\d+(?![^\s"'])|[A-Za-z]:[\\/])[^\s"':]{0,200}:(?!\/\/)([^\s"']{1,200})/dg;
/** `-pPASSWORD`, as mysql takes it, unless it is a port or a longer option that has one dash. */
const JOINED_PASSWORD =
  /(?<![^\s"'])-p(?!(?:\d{1,5}|[\d.]+(?::\d+)+(?:\/\w+)?)(?![^\s"']))(?!(?:ort|ath|roject|rofile|roxy|rotocol|rovider|refix|retty|rint|lugin|ackage|id|ool|ublic|ass|assword)s?(?![^\s"'=_-]))([^\s"']{2,200})/dg;
/** `-p VALUE` as two words, in a script or in a config's list. */
const AFTER_P = /(?<![^\s"'])-p(?:["'],\s{0,200}["']| +["']?)([^\s"']{1,200})/dg;
/** What `-p` takes when it is no password: a port or a mapping of ports, a version, a path, or nothing. */
const NO_PASSWORD = /^(?:\d{1,5}|\d+(?:[.:-]\d+)+(?:\/\w+)?|-.*)$/s;
/** How many characters before a `-p` may tell what it is. */
const LOGIN_REACH = 200;
/** Room for `", "--username` after the value. */
const NEXT_OPTION = 16;
/** Their own `-p` names a package or a project. */
const RUNNER = /(?:^|[\\/])(?:npx|pnpx|bunx|uvx|dlx|exec|(?:docker-)?compose)(?:\.\w+)?$/i;
const TAKES_NO_VALUE = /^(?:[^-].*|-[yq]|--(?:yes|quiet|.*=.*)?)$/;
const DATABASE_PROGRAM = /mysql|mariadb|mongo|sshpass/i;
const USER_OPTION =
  /(?<![^\s"'])(?<!py(?:thon[\d.]*)?(?:\.exe)?\W{1,40})(?:-u(?:root)?|--user(?:name)?)(?![^\s"'=])/i;
/** With these programs on the command line there is no doubt, so even digits are a password. */
const SURE_PASSWORDS = [
  { program: /mysql|mariadb|sshpass/i, pattern: /^-p(?!\d+:\d+$)(.+)/dgs },
  { program: /(?:^|[\\/])curl(?:\.exe)?$/i, pattern: /^(?:-[a-zA-Z]*u|--user=?)[^:]*:(.+)/dgs },
];
/** Its `-u` takes no value, and what follows is the module that runs. */
const PYTHON = /(?:^|[\\/])py(?:thon[\d.]*)?(?:\.exe)?$/i;
/** A switch, or a reference to a secret or a command that fetches one: none is a key, and a user needs to see it. */
const NO_KEY =
  /^(?:\w+ )?(?:\$(?:[A-Z_]+|[{<][\w:.-]*[}>]?)?|\{\w+:[^}]*\}|%\w+%|\$\([a-z].*|true|false|null)$/;
/** What follows one of these is a script, which must stay readable to be approved. */
const SCRIPT_OPTION = /^(?:-[a-z]?c|\/c|-command)$/i;

/** Where a text holds keys by its own account: in a URL, after a telling name, or in an issuer's shape. */
export function findKeys(text: string): Span[] {
  return [
    ...[...text.matchAll(URL_TEXT)].flatMap((match) => keysOfUrl(match[0], match.index)),
    ...namedValues(text, NAME_BEFORE_VALUE),
    ...namedValues(text, OPTION_BEFORE_VALUE),
    ...[AFTER_SCHEME, LOGIN_OPTION, JOINED_PASSWORD, ...DATABASE_PASSWORDS]
      .flatMap((pattern) => [...text.matchAll(pattern)])
      .flatMap((match) => match.indices?.slice(1).filter(isSpan) ?? [])
      .filter((span) => !NO_KEY.test(text.slice(...span))),
    ...[...text.matchAll(AFTER_P)].flatMap(({ index, indices, 1: value = '' }) => {
      const span = indices?.[1];
      const before = text.slice(Math.max(0, index - LOGIN_REACH), index);
      return span && isPasswordAfterP(before, value, text.slice(span[1], span[1] + NEXT_OPTION))
        ? [span]
        : [];
    }),
    ...[...new Set(issuedKeysIn(text))].flatMap((key) => occurrences(text, key)),
  ];
}

/** The keys in each argument of a command line. An option's name can tell that the next argument is one. */
export function findArgumentKeys(command: string, args: readonly string[]): Span[][] {
  const words = [command, ...args];
  const sure = SURE_PASSWORDS.filter(({ program }) => words.some((word) => program.test(word)));
  const patterns = [LOGIN_OPTION, JOINED_PASSWORD, ...sure.map(({ pattern }) => pattern)];
  return args.map((arg, index) => {
    const before = args[index - 1] ?? '';
    const isNamed = /^--?[\w-]+$/.test(before) && isSecretName(before) && !arg.startsWith('--');
    if (isNamed && !NO_KEY.test(arg)) return [[0, arg.length]];
    if (
      before === '-p' &&
      isPasswordAfterP(
        words.slice(Math.max(0, index - LOGIN_REACH), index).join(' '),
        arg,
        args[index + 1] ?? '',
      )
    )
      return [[0, arg.length]];
    // These passwords run to the end of their argument, whatever they hold.
    const isLogin = /^(?:-[a-zA-Z]*u|--user)$/.test(before) && !PYTHON.test(words[index - 1] ?? '');
    const joined = isLogin ? `${before} ${arg}` : arg;
    const [password] = patterns.flatMap((pattern) =>
      [...joined.matchAll(pattern)].filter(({ index }) => index === 0),
    );
    const start = (password?.indices?.[1]?.[0] ?? NaN) - (joined.length - arg.length);
    if (password && !NO_KEY.test(arg.slice(start))) return [[start, arg.length]];
    if (SCRIPT_OPTION.test(before) && /\s/.test(arg)) return findKeys(arg);
    // The shell has already split the words, so a value runs to the end of its argument.
    const [lead = '', name = ''] = /^([\w.-]+)(?:=|: *)/.exec(arg) ?? [];
    const value = arg.slice(lead.length);
    const isKey = looksRandom(value) || (isSecretName(name) && !NO_KEY.test(value));
    if (isKey) return [[lead.length, arg.length]];
    return looksRandom(arg) ? [[0, arg.length]] : findKeys(arg);
  });
}

/** `-p` also names a package or a project, which an approval must show. So it takes a login around it. */
function isPasswordAfterP(before: string, value: string, after: string): boolean {
  if (NO_PASSWORD.test(value) || NO_KEY.test(value) || isPath(value) || mayBeRunners(before)) return false;
  const lead = before.slice(-LOGIN_REACH).replace(/-p\W+\S+/g, '');
  return (
    DATABASE_PROGRAM.test(lead) || USER_OPTION.test(lead) || USER_OPTION.test(after.slice(0, NEXT_OPTION))
  );
}

/** Whether an option after this text could be a runner's own, as no word since is surely the program to run. */
function mayBeRunners(before: string): boolean {
  const words = before.slice(-LOGIN_REACH).match(/[^\s"',]+/g) ?? [];
  const last = words.findLast(
    (word, index) =>
      RUNNER.test(word) || (!word.startsWith('-') && TAKES_NO_VALUE.test(words[index - 1] ?? '')),
  );
  return last === undefined ? before.length >= LOGIN_REACH : RUNNER.test(last);
}

/** Overlapping ones too. */
export function occurrences(text: string, part: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1))
    spans.push([at, at + part.length]);
  return spans;
}

function namedValues(text: string, lead: RegExp): Span[] {
  const spans: Span[] = [];
  for (const match of text.matchAll(lead)) {
    const start = match.index + match[0].length;
    if (start < (spans.at(-1)?.[1] ?? 0) || !isSecretName(match[1] ?? '')) continue;
    VALUE.lastIndex = start;
    const span = VALUE.exec(text)?.indices?.slice(1).find(isSpan);
    if (span && !NO_KEY.test(text.slice(...span))) spans.push(span);
  }
  return spans;
}

/** `url` begins at its `://`. */
function keysOfUrl(url: string, offset: number): Span[] {
  const spans: Span[] = [];
  // A password may hold an unescaped `@` or `/`. Only a port or an IPv6 address tells that a path follows.
  const credentials = /^:\/\/(?:[^/:@[]*:([^/]*|(?!\d+\/|\$)[^@]*)|([^/:]+))@/d
    .exec(url)
    ?.indices?.slice(1)
    .find(isSpan);
  if (credentials && !NO_KEY.test(url.slice(...credentials))) spans.push(credentials);
  // Hosted servers often take the key as a segment of the path, or under a name that says nothing.
  for (const part of url.matchAll(/(?<=[^/]\/|=)[^/?&#=]+/g)) {
    if (looksRandom(part[0])) spans.push([part.index, part.index + part[0].length]);
  }
  return spans.map(([start, end]) => [offset + start, offset + end]);
}

/** A group that took no part in a match has no indices. */
function isSpan(span: [number, number] | undefined): span is [number, number] {
  return span !== undefined;
}
