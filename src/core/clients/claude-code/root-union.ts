import { isObject, stringsOf, valueAt, type JsonObject } from '../../../model/json';
import { pickKeys } from '../../count/json-keys';
import { ELIDED, fixedText, type FixedText } from '../../count/request-model';
import {
  branchesOf,
  DEFINITION_TABLES,
  propertiesOf,
  UNIONS,
  variantsByProperty,
} from '../../count/subschemas';

export interface Flattened {
  schema: JsonObject;
  /** The sentence that restates the union before the description. */
  note: { text: string; wording: FixedText } | null;
}

const KEPT = [...DEFINITION_TABLES, '$schema', 'additionalProperties', 'description', 'title'];
const WORDING = {
  anyOf: fixedText(10, 10),
  oneOf: fixedText(9, 9),
  allOf: fixedText(16, 17),
  unnamed: fixedText(22, 23),
};

/** The API takes no union at a schema's root, so the client merges the branches into one object. */
export function flattenRootUnion(root: JsonObject): Flattened {
  if (!UNIONS.some((union) => Array.isArray(root[union]))) return { schema: root, note: null };
  const [anyOf = [], oneOf = [], allOf = []] = UNIONS.map((union) =>
    branchesOf(root[union]).map((branch) => resolve(branch, root)),
  );

  const properties = Object.fromEntries(
    variantsByProperty([root, ...allOf, ...anyOf, ...oneOf]).map(([name, variants]) => {
      const isSettled = [root, ...allOf].some((schema) => Object.hasOwn(propertiesOf(schema), name));
      return [name, isSettled || variants.length === 1 ? variants[0] : { anyOf: variants }];
    }),
  );
  const required = new Set([
    ...[root, ...allOf].flatMap(requiredOf),
    ...[anyOf, oneOf].flatMap(requiredByAll),
  ]);
  const schema = {
    type: 'object',
    properties,
    required: [...required].filter((name) => Object.hasOwn(properties, name)),
    ...pickKeys({ additionalProperties: true, ...root }, KEPT),
  };
  if (oneOf.length > 0) return { schema, note: noteOn(oneOf, WORDING.oneOf) };
  return {
    schema,
    note: anyOf.length > 0 ? noteOn(anyOf, WORDING.anyOf) : { text: ELIDED, wording: WORDING.allOf },
  };
}

function resolve(branch: JsonObject, root: JsonObject): JsonObject {
  const target = typeof branch.$ref === 'string' ? valueAt(root, branch.$ref.split('/').slice(1)) : undefined;
  return isObject(target) ? target : branch;
}

function requiredOf(schema: JsonObject): string[] {
  return stringsOf(schema.required);
}

function requiredByAll(branches: JsonObject[]): string[] {
  const [first = [], ...others] = branches.map(requiredOf);
  return first.filter((name) => others.every((names) => names.includes(name)));
}

function noteOn(branches: JsonObject[], wording: FixedText): Flattened['note'] {
  const groups = branches
    .map((branch) => requiredOf(branch).join(', ') || Object.keys(propertiesOf(branch)).join(', '))
    .filter(Boolean);
  if (groups.length === 0) return { text: ELIDED, wording: WORDING.unnamed };
  return { text: `${ELIDED} (${[...new Set(groups)].join(') or (')}).`, wording };
}
