import { Option } from 'commander';
import { FORMATS, type Format } from '../core/formats/render';
import type { Amount } from '../model/amount';
import { ENCODINGS, FIGURES, METHODS, type Encoding, type Figure, type Method } from '../model/basis';
import {
  amount,
  count,
  days,
  gateRules,
  modelId,
  nonEmpty,
  repeated,
  seconds,
  tokens,
} from './option-values';

/** What commander makes of the options. Each command takes some of them. */
export interface Flags {
  config?: string[];
  server?: string[];
  exclude?: string[];
  client?: string;
  workspace?: string;
  url?: string;
  header?: string[];
  sse?: true;
  toolsJson?: string[];
  list?: true;
  timeout?: number;
  input?: string[];
  yes?: true;
  browser?: boolean;
  model?: string;
  context?: number;
  method?: Method;
  encoding?: Encoding;
  figure?: Figure | 'auto';
  toolLimit?: number;
  disableRule?: string[];
  budget?: Amount;
  baseline?: string;
  maxGrowth?: Amount;
  failOn?: string[];
  strict?: true;
  update?: true;
  dump?: string;
  format?: Format;
  json?: true;
  top?: number;
  params?: true;
  allFindings?: true;
  to?: Amount;
  keep?: string[];
  drop?: string[];
  restore?: string[];
  unused?: true;
  readOnly?: string[];
  option?: string[];
  undo?: true;
  lift?: string[];
  shared?: true;
  write?: true;
  days?: number;
  allProjects?: true;
  forget?: true;
}

const CUTS: (keyof Flags)[] = ['to', 'keep', 'drop', 'restore', 'unused', 'readOnly', 'lift'];

/** Each option is defined once, so that it means the same in every command. */
export const OPTIONS: Record<keyof Flags, () => Option> = {
  config: () =>
    new Option('-c, --config <file>', 'a config file, instead of discovery; repeats').argParser(repeated),
  server: () =>
    new Option(
      '-s, --server <name>',
      'only this server; repeats. Also names a lone --url or -- COMMAND',
    ).argParser(repeated),
  exclude: () => new Option('--exclude <name>', 'leave this server out; repeats').argParser(repeated),
  client: () =>
    new Option(
      '--client <id>',
      'count what this client sends, such as vscode, claude-code or codex',
    ).argParser(nonEmpty),
  workspace: () =>
    new Option('--workspace <dir>', 'the project folder (default: the working folder)').argParser(nonEmpty),
  url: () => new Option('--url <url>', 'a remote server').argParser(nonEmpty),
  header: () => new Option("-H, --header <'K: V'>", 'a header for --url; repeats').argParser(repeated),
  sse: () => new Option('--sse', 'reach --url over legacy SSE'),
  toolsJson: () =>
    new Option('--tools-json <file|dir>', 'saved snapshots or tool lists; repeats').argParser(repeated),
  list: () =>
    new Option('--list', 'show what would run and from where, and start nothing').conflicts([
      'budget',
      'baseline',
      'maxGrowth',
      'failOn',
      'strict',
      'dump',
    ]),

  timeout: () =>
    new Option(
      '--timeout <seconds>',
      "each server's time limit (default: 30, or its entry's if longer)",
    ).argParser(seconds),
  input: () => new Option('--input <id=value>', "answer a config's ${input:id}; repeats").argParser(repeated),
  yes: () => new Option('-y, --yes', 'start every server in the project without asking; stores no approval'),
  browser: () => new Option('--no-browser', 'only print the address of the sign-in page, on stderr'),

  model: () =>
    new Option('--model <id|auto>', "count in this model's tokens; auto is the client's own")
      .argParser(modelId)
      .conflicts(['method', 'encoding']),
  context: () =>
    new Option('--context <tokens>', "the context window (default: the model's, else 200k)").argParser(
      tokens,
    ),
  method: () =>
    new Option('--method <name>', 'how tools are serialised; generic by default')
      .choices(METHODS)
      .conflicts('client'),
  encoding: () => new Option('--encoding <name>', 'the tokenizer; o200k_base by default').choices(ENCODINGS),
  figure: () =>
    new Option('--figure <name>', 'the figure that is judged; loaded by default').choices([
      ...FIGURES,
      'auto',
    ]),
  toolLimit: () =>
    new Option('--tool-limit <tokens>', 'a tool above this is bloated (default: 1k)').argParser(tokens),
  disableRule: () =>
    new Option('--disable-rule <rule[:server]>', 'switch a finding off; repeats').argParser(repeated),

  budget: () =>
    new Option('--budget <8k|10%>', 'exit 1 above this; a percentage is of the window').argParser(amount),
  baseline: () =>
    new Option('--baseline <dir>', 'compare with the snapshots that --dump wrote there').argParser(nonEmpty),
  maxGrowth: () =>
    new Option('--max-growth <500|5%>', 'exit 1 when the total grows by more').argParser(amount),
  failOn: () =>
    new Option('--fail-on <rule[:server]>', 'exit 1 on such a finding; repeats').argParser(gateRules),
  update: () => new Option('--update', "accept today's servers, and save their snapshots"),
  strict: () => new Option('--strict', 'exit 3 when anything is unmeasured or not comparable'),

  dump: () =>
    new Option('--dump <dir>', 'write a snapshot of each server that was weighed').argParser(nonEmpty),
  format: () => new Option('-f, --format <name>', 'table by default').choices(FORMATS),
  json: () => new Option('--json', 'print JSON'),
  top: () =>
    new Option('--top <n>', 'how many tools and findings to list (default: 10 and 5)').argParser(count),
  params: () => new Option('--params', 'show what the parameters of each listed tool cost, and their fields'),
  allFindings: () => new Option('--all-findings', 'list every finding, also those that save very little'),

  to: () =>
    new Option('--to <15k|5%>', 'cut the least used tools until the total is down to this').argParser(amount),
  keep: () => new Option('--keep <server/tool>', 'never cut these; takes globs, repeats').argParser(repeated),
  drop: () => new Option('--drop <server/tool>', 'cut these; takes globs, repeats').argParser(repeated),
  restore: () =>
    new Option('--restore <server/tool>', 'switch these back on; takes globs, repeats').argParser(repeated),
  unused: () => new Option('--unused', "cut every tool that the client's transcripts show no call of"),
  readOnly: () =>
    new Option('--read-only <server>', 'cut its tools that are not marked as read-only; repeats').argParser(
      repeated,
    ),
  option: () =>
    new Option(
      '--option <server/name[=a,b]>',
      "try a server's own option; a server alone lists them; repeats",
    )
      .argParser(repeated)
      .conflicts(CUTS),
  undo: () => new Option('--undo', "take back all of trim's edits").conflicts([...CUTS, 'option', 'server']),
  lift: () =>
    new Option('--lift <rule>', 'let a rule go that trim did not write; repeats').argParser(repeated),
  shared: () => new Option('--shared', "edit the project's committed settings, for the whole team"),
  write: () => new Option('--write', 'make the edits; without it, only show them'),

  days: () => new Option('--days <n>', 'how far back to look (default: 30)').argParser(days),
  allProjects: () => new Option('--all-projects', 'count every project, not only this one'),
  forget: () =>
    new Option('--forget', 'delete the stored counts of every client, and read nothing').conflicts([
      'client',
      'days',
      'allProjects',
      'json',
    ]),
};
