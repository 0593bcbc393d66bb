// The faults that several clients have, in the same words.
import { formatCount } from '../../model/format';
import type { JsonObject } from '../../model/json';
import type { Flaw } from './flaws';
import type { Fault } from './request-model';
import { UNIONS } from './subschemas';

export const REJECTS_LIST: Fault = {
  kind: 'rejects_list',
  effect: 'loads nothing from a server whose list of tools is malformed',
};

export function nameCutAt(longest: number): Fault {
  return {
    kind: 'name_too_long',
    effect: `shortens tool names that pass ${formatCount(longest)} characters`,
  };
}

export const MERGES_UNION: Fault = {
  kind: 'schema_cut',
  effect: 'merges the branches of a union at the top of a schema into one list of parameters',
};

/** The fault, if a schema has a union at its top. */
export function onRootUnion(schema: JsonObject, fault: Fault): Fault[] {
  const union = UNIONS.find((keyword) => Array.isArray(schema[keyword]));
  return union ? [{ ...fault, detail: `inputSchema.${union}` }] : [];
}

/** The fault, once for each flaw that causes it. */
export function onFlaws(flaws: readonly Flaw[], causes: (flaw: Flaw) => boolean, fault: Fault): Fault[] {
  return flaws.filter(causes).map(({ detail }) => ({ ...fault, detail }));
}

/** The faults whose conditions hold. A condition that is a text says what is at fault. */
export function faultsWhere(...candidates: [holds: boolean | string | null, fault: Fault][]): Fault[] {
  return candidates.flatMap(([holds, fault]) =>
    typeof holds === 'string' ? { ...fault, detail: holds } : holds ? fault : [],
  );
}
