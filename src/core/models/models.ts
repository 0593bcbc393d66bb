import type { Family, Model, Prices } from '../../model/basis';
import { USUAL_WINDOW } from '../../model/settings';
import { displayName, familyOf, plainModelId, versionOf } from './model-names';
import table from './table.json';

/** One line of the table, which `npm run models` writes. */
export interface ListedModel {
  window: number;
  /** Where a service gives it another window than its maker's API, by the catalogue's name for that service. */
  windowAt?: Partial<Record<string, number>>;
  /** For each tier, from the lowest: above how many tokens it applies, then the two prices. */
  prices: number[][];
}

const LISTED = new Map<string, ListedModel>(Object.entries(table.models));

/** For a model that is newer than the table. */
const FAMILY_WINDOWS: Record<Family, number> = {
  claude: 1_000_000,
  'older-claude': 200_000,
  openai: 272_000,
  gemini: 1_048_576,
};

/** Any name gives a model. What is known of it depends on the name. */
export function modelNamed(written: string, source: Model['source']): Model {
  const id = plainModelId(written);
  const prices = LISTED.get(id)?.prices.map(([above = 0, cacheWrite = 0, cacheRead = 0]): Prices => ({
    above,
    cacheWrite,
    cacheRead,
  }));
  return {
    id,
    name: displayName(id),
    family: familyOf(id),
    version: versionOf(id),
    prices: prices ?? null,
    source,
  };
}

/** A model's window at its maker's API, or at a service that resells it. */
export function listedWindow({ id, family }: Model, service = ''): number {
  const listed = LISTED.get(id);
  return listed?.windowAt?.[service] ?? listed?.window ?? (family ? FAMILY_WINDOWS[family] : USUAL_WINDOW);
}

/** Every model of the table, each maker's newest first. */
export function listedModels(): Model[] {
  const makerOf = ({ id }: Model): number =>
    ['claude', 'gpt', 'gemini', 'o'].findIndex((name) => id.startsWith(name));
  return [...LISTED.keys()]
    .map((id) => modelNamed(id, 'setting'))
    .sort((a, b) => makerOf(a) - makerOf(b) || b.version - a.version);
}
