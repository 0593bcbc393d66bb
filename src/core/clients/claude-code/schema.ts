import { isObject, type Json, type JsonObject } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { schemaViaSdk } from '../../count/declarations';
import { WeakCache } from '../../base/weak-cache';
import { DRAFT_2020_12, firstViolation } from '../../count/meta-schemas';
import { propertiesOf } from '../../count/subschemas';
import { flattenRootUnion, type Flattened } from './root-union';

const PARAMETER_NAME = /^[a-zA-Z0-9_.-]{1,64}$/;
const NOT_ASCII = /[\u0080-\uffff]/;

export function sentSchemaOf(tool: ToolDefinition): Flattened {
  const entries = Object.entries(schemaViaSdk(tool)).filter(([, value]) => value !== null);
  const schema = Object.fromEntries(entries);
  return flattenRootUnion(NOT_ASCII.test(JSON.stringify(schema)) ? cleanObject(schema) : schema);
}

/** Why the client expects the API to refuse a tool, or null. It tells the model, and leaves the tool out. */
export function refusalOf(tool: ToolDefinition): string | null {
  return refusals.get(tool, '', () => {
    const { schema } = sentSchemaOf(tool);
    const oddName = Object.keys(propertiesOf(schema)).find((name) => !PARAMETER_NAME.test(name));
    if (oddName !== undefined) return `${oddName} does not match ${String(PARAMETER_NAME)}`;
    const { $schema = DRAFT_2020_12 } = schema;
    const isOtherDraft = typeof $schema === 'string' && !$schema.startsWith(DRAFT_2020_12);
    return isOtherDraft ? null : firstViolation(schema, DRAFT_2020_12);
  });
}

const refusals = new WeakCache<string | null>();

/** Unfolds ligatures and the like, and removes characters that a reader cannot see. */
export function cleanText(text: string): string {
  return NOT_ASCII.test(text) ? text.normalize('NFKC').replace(/[\p{Cf}\p{Co}\p{Cn}]/gu, '') : text;
}

function cleanObject(object: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(object).map(([key, value = null]) => [cleanText(key), clean(value)]),
  );
}

function clean(value: Json): Json {
  if (typeof value === 'string') return cleanText(value);
  if (Array.isArray(value)) return value.map(clean);
  return isObject(value) ? cleanObject(value) : value;
}
