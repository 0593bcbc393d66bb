import { isObject, stringsOf, type Json, type JsonObject } from '../../../model/json';
import { branchesOf, propertiesOf, variantsByProperty } from '../../count/subschemas';

/** The root with the parameters of its unions' branches among its own. The unions themselves stay. */
export function withBranchParameters(root: JsonObject): JsonObject {
  const parts = [root, ...branchesOf(root.allOf)];
  const own = Object.fromEntries(parts.flatMap((part) => Object.entries(propertiesOf(part))));
  const offered = [root.anyOf, root.oneOf].map(branchesOf).flatMap((branches) =>
    variantsByProperty(branches)
      .filter(([name]) => !Object.hasOwn(own, name))
      .map(([name, variants]) => [name, isOpenTo(name, branches) ? {} : merge(variants)] as const),
  );
  const required = [...new Set(parts.flatMap((part) => stringsOf(part.required)))];
  const properties = { ...own, ...Object.fromEntries(offered) };
  return { ...root, type: 'object', properties, ...(required.length > 0 && { required }) };
}

/** True when some branch takes any value under that name. */
function isOpenTo(name: string, branches: JsonObject[]): boolean {
  return branches.some(
    (branch) => branch.additionalProperties !== false && !Object.hasOwn(propertiesOf(branch), name),
  );
}

function merge(variants: Json[]): Json {
  const [first = {}] = variants;
  if (variants.length === 1) return first;
  const lists = variants.map((variant) => {
    if (!isObject(variant)) return null;
    return variant.const === undefined ? (variant.enum ?? null) : [variant.const];
  });
  if (!lists.every((list) => Array.isArray(list))) return { anyOf: variants };
  return { type: isObject(first) ? first.type : undefined, enum: [...new Set(lists.flat())] };
}
