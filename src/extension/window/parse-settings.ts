import { type Amount, parseAmount, parseTokens } from '../../model/amount';
import { ENCODINGS, FIGURES } from '../../model/basis';
import { namesRule } from '../../model/finding';
import { AUTO_CLIENT, AUTO_MODEL, DEFAULT_SETTINGS, type Settings } from '../../model/settings';
import { USAGE_CHOICES, USUAL_DAYS } from '../../model/usage';

export type SettingName =
  | 'budget'
  | 'client'
  | 'contextWindow'
  | 'disabledRules'
  | 'encoding'
  | 'figure'
  | 'model'
  | 'notableGrowth'
  | 'refreshAfterHours'
  | 'timeoutSeconds'
  | 'toolLimit'
  | 'usage';

export interface ParsedSettings {
  settings: Settings;
  refreshAfterHours: number;
  complaints: { name: SettingName; message: string }[];
}

/** What the manifest says of a setting. Its defaults and its list of clients are not repeated here. */
export type Declarations = Record<string, { default: unknown; enum?: string[] } | undefined>;

/** Undefined means that the value is not acceptable. */
type Reader<T> = (value: unknown) => T | undefined;

const MAX_TIMEOUT_SECONDS = 3_600;

/** Reads the `mcpTare.*` settings. A bad value gives way to the default, with a complaint. */
export function parseSettings(
  valueOf: (name: SettingName) => unknown,
  declared: Declarations,
): ParsedSettings {
  const complaints: ParsedSettings['complaints'] = [];
  const read = <T>(name: SettingName, expected: string, reader: Reader<T>): T => {
    const fallback = declared[`mcpTare.${name}`]?.default;
    const written = valueOf(name);
    const value = reader(written === undefined ? fallback : written);
    if (value !== undefined) return value;
    const instead = `Until it is changed, ${JSON.stringify(fallback)} is used.`;
    complaints.push({
      name,
      message: `mcpTare.${name} is ${JSON.stringify(written)}, but must be ${expected}. ${instead}`,
    });
    return reader(fallback) as T;
  };
  const choose = <T extends string>(name: SettingName, choices: readonly T[]): T =>
    read(name, `one of: ${choices.join(', ')}`, (value) => choices.find((choice) => choice === value));

  const encoding = choose('encoding', ['auto', ...ENCODINGS]);
  const model = read('model', 'the id of a model, or "auto"', (value) =>
    typeof value === 'string' ? value.trim() || AUTO_MODEL : undefined,
  );
  const usage = choose('usage', USAGE_CHOICES);
  const settings: Settings = {
    method: DEFAULT_SETTINGS.method,
    client: choose('client', declared['mcpTare.client']?.enum ?? [AUTO_CLIENT]),
    encoding: encoding === 'auto' ? DEFAULT_SETTINGS.encoding : encoding,
    // Whoever has chosen an encoding, and no model, goes on counting in it.
    model: model === AUTO_MODEL && encoding !== 'auto' ? null : model,
    pickedModels: {},
    figure: choose('figure', ['auto', ...FIGURES] as const),
    window: read('contextWindow', 'a number of tokens, such as 200000, or empty', (value) =>
      value === null ? null : positiveTokens(value),
    ),
    budget: read('budget', 'tokens such as "15k", a share such as "10%", or empty', (value) =>
      value === '' || value === null ? null : amount(value),
    ),
    toolLimit: read('toolLimit', 'a number of tokens, such as 1000', positiveTokens),
    timeoutSeconds: read('timeoutSeconds', `a number from 1 to ${MAX_TIMEOUT_SECONDS}, or empty`, (value) =>
      value === null ? null : within(1, MAX_TIMEOUT_SECONDS)(value),
    ),
    timeoutOption: 'the setting mcpTare.timeoutSeconds',
    disabledRules: read('disabledRules', 'a list of "rule" or "rule:server"', strings),
    notableGrowth: read('notableGrowth', 'tokens such as "500", or a share such as "5%"', amount),
    usage: usage === 'project' || usage === 'all' ? { days: USUAL_DAYS, allProjects: usage === 'all' } : null,
    offersUsage: usage === 'ask',
  };
  for (const item of settings.disabledRules.filter((own) => !namesRule(own))) {
    const message = `mcpTare.disabledRules has "${item}", which is no rule. Each finding shows the name of its rule.`;
    complaints.push({ name: 'disabledRules', message });
  }
  const refreshAfterHours = read(
    'refreshAfterHours',
    'a number of hours, or 0 for never',
    within(0, Infinity),
  );
  return { settings, refreshAfterHours, complaints };
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function positiveTokens(value: unknown): number | undefined {
  const tokens = parseTokens(textOf(value));
  return tokens !== null && tokens > 0 ? tokens : undefined;
}

function amount(value: unknown): Amount | undefined {
  return parseAmount(textOf(value)) ?? undefined;
}

function within(least: number, most: number): Reader<number> {
  return (value) => {
    const number = textOf(value).trim() === '' ? NaN : Number(value);
    return number >= least && number <= most ? number : undefined;
  };
}

function strings(value: unknown): string[] | undefined {
  return Array.isArray(value) && value.every((item) => typeof item === 'string') ? [...value] : undefined;
}
