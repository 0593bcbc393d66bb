import type { ParameterCost, SchemaCosts, SchemaDepth } from '../../model/detail';
import { isObject, type Json, type JsonObject, stringsOf, valueAt } from '../../model/json';
import { sum } from '../../model/totals';
import { type Counter, Meter } from './counter';
import { inlineReferences, targetOf } from './inline-references';
import { omitKeys } from './json-keys';
import type { SentTool } from './request-model';
import { branchesOf, DEFINITION_TABLES, propertiesOf, UNIONS } from './subschemas';

const DEEPEST = 12;
const MOST_NESTED = 3_000;
/** Keywords whose schema is that of each element. */
const ELEMENTS = ['items', 'additionalProperties'];

/** A row, and the schema that its own rows come from. */
interface Member {
  cost: ParameterCost;
  schema: Json | undefined;
}

export interface CountedSchema {
  costs: SchemaCosts;
  /** What each row was counted from. */
  schemas: Map<ParameterCost, Json | undefined>;
}

/** The parameters of a tool as a tree, counted in the text that the model reads. */
export function parameterCosts(sent: SentTool, counter: Counter, reach: SchemaDepth): CountedSchema {
  const meter = new Meter(counter);
  const text = counter.rendering(sent);
  // A rendering with no place for definitions writes each one out where it is used.
  const isInlined = text.definitions().length === 0;
  const sentSchema = isObject(sent.schema) ? sent.schema : {};
  const root = isInlined ? inlineReferences(sentSchema).schema : sentSchema;

  const parameters = fieldsOf(root, (name) => {
    const added = sent.added?.parameter?.name === name ? sent.added.parameter.text : undefined;
    return meter.text(text.parameter(name)) + meter.text(added);
  });
  const definitionsTokens = meter.passage(text.definitions());
  const tables =
    isInlined || reach === 'top' ? [] : DEFINITION_TABLES.map((key) => ({ properties: root[key] }));
  const definitions = within(
    definitionsTokens,
    tables.flatMap((table) => countedFields(table, counter)),
  );

  const referenced: SchemaCosts['referenced'] = {};
  // Level by level, so that a huge schema loses its deepest rows.
  const queue = [...parameters, ...definitions].map((member) => ({ ...member, depth: 1 }));
  let room = MOST_NESTED;
  const take = (members: Member[], depth: number): ParameterCost[] | null => {
    if (members.length > room || depth > DEEPEST) return null;
    room -= members.length;
    queue.push(...members.map((member) => ({ ...member, depth })));
    return costsOf(members);
  };
  for (const { cost, schema, depth } of reach === 'nested' ? queue : []) {
    const { members, reference } = insideOf(schema, counter);
    const children = members.length > 0 ? take(within(cost.tokens, members), depth + 1) : [];
    cost.children = children ?? [];
    cost.isCut = children === null;
    if (reference === null) continue;
    const shared = referenced[reference] ?? take(insideOf(targetOf(reference, root), counter).members, 1);
    if (shared) [cost.reference, referenced[reference]] = [reference, shared];
    else cost.isCut = true;
  }
  return {
    costs: {
      parameters: costsOf(parameters),
      definitions: costsOf(definitions),
      definitionsTokens,
      referenced,
    },
    schemas: new Map(queue.map(({ cost, schema }) => [cost, schema])),
  };
}

/** What a schema opens to. A list stands for its elements, and a union with one such branch for that one. */
function insideOf(
  schema: Json | undefined,
  counter: Counter,
): { members: Member[]; reference: string | null } {
  if (!isObject(schema) || !hasInside(schema)) return { members: [], reference: null };
  const members: Member[][] = [];
  let reference = localReferenceOf(schema);
  const whole = writeAlone(schema, counter);
  // A model's text leaves out some keywords, and all that is below them.
  const isRead = (keyword: string): boolean =>
    schema[keyword] !== undefined && writeAlone(omitKeys(schema, [keyword]), counter) !== whole;
  const standFor = (inner: Json | undefined): void => {
    const inside = insideOf(inner, counter);
    members.push(inside.members);
    reference ??= inside.reference;
  };

  if (isRead('properties')) members.push(countedFields(schema, counter));
  for (const keyword of ELEMENTS.filter(isRead)) standFor(schema[keyword]);
  for (const keyword of UNIONS.filter(isRead)) {
    const branches = branchesOf(schema[keyword]);
    const open = branches.filter((branch) => hasInside(branch));
    if (open.length > 1) members.push(countedBranches(keyword, branches, counter));
    else standFor(open[0]);
  }
  return { members: members.flat(), reference };
}

function hasInside(schema: Json | undefined, depth = 0): boolean {
  if (!isObject(schema) || depth > DEEPEST) return false;
  if (localReferenceOf(schema) !== null || Object.keys(propertiesOf(schema)).length > 0) return true;
  const inner = [...ELEMENTS.map((key) => schema[key]), ...UNIONS.flatMap((key) => branchesOf(schema[key]))];
  return inner.some((own) => hasInside(own, depth + 1));
}

function countedFields(schema: JsonObject, counter: Counter): Member[] {
  const text = counter.rendering({ entry: {}, description: undefined, schema });
  return fieldsOf(schema, (name) => counter.count(text.parameter(name)).tokens);
}

function fieldsOf(schema: JsonObject, tokensOf: (name: string) => number): Member[] {
  const required = new Set(stringsOf(schema.required));
  return Object.entries(propertiesOf(schema)).map(([name, own]) =>
    memberOf(name, own, tokensOf(name), required.has(name)),
  );
}

/** Each branch costs what it adds to an empty union. */
function countedBranches(keyword: string, branches: JsonObject[], counter: Counter): Member[] {
  const tokensOf = (union: JsonObject[]): number =>
    counter.count(writeAlone({ [keyword]: union }, counter)).tokens;
  const empty = tokensOf([]);
  return branches.map((branch, index) => {
    const name = nameOf(branch) ?? `${keyword === 'allOf' ? 'part' : 'option'} ${index + 1}`;
    return memberOf(name, branch, Math.max(1, tokensOf([branch]) - empty), false);
  });
}

/** A branch's title, or the constant that tells it from the others. */
function nameOf(branch: JsonObject): string | undefined {
  const constants = Object.values(propertiesOf(branch)).map((field) => {
    const values = stringsOf(valueAt(field, ['enum']));
    return valueAt(field, ['const']) ?? (values.length === 1 ? values[0] : undefined);
  });
  return [branch.title, ...constants].find((name) => typeof name === 'string');
}

/** A schema as the model would read it in a parameter of its own. */
function writeAlone(schema: JsonObject, counter: Counter): string {
  const tool = { entry: {}, description: undefined, schema: { properties: { x: schema } } };
  return counter.rendering(tool).parameter('x');
}

function memberOf(name: string, schema: Json | undefined, tokens: number, required: boolean): Member {
  const text = valueAt(schema, ['description']);
  const description = typeof text === 'string' ? text : null;
  return {
    cost: {
      name,
      type: typeOf(schema),
      required,
      description,
      tokens,
      children: [],
      reference: null,
      isCut: false,
    },
    schema,
  };
}

/** Texts that are counted apart can come to a few tokens more than together, and are then scaled down. */
function within(tokens: number, members: Member[]): Member[] {
  const total = sum(members, ({ cost }) => cost.tokens);
  if (total <= tokens) return members;
  return members.map(({ cost, schema }) => ({
    cost: { ...cost, tokens: Math.floor((cost.tokens * tokens) / total) },
    schema,
  }));
}

function costsOf(members: Member[]): ParameterCost[] {
  return members.map(({ cost }) => cost).sort((a, b) => b.tokens - a.tokens);
}

function localReferenceOf({ $ref }: JsonObject): string | null {
  return typeof $ref === 'string' && $ref.startsWith('#/') ? $ref : null;
}

/** `string`, `object[]`, `string | null`, or the name of the definition that is referred to. */
function typeOf(schema: Json | undefined): string | null {
  if (!isObject(schema)) return null;
  if (schema.type === 'array') {
    const element = typeOf(schema.items);
    return element === null || element.includes('|') ? 'array' : `${element}[]`;
  }
  if (typeof schema.type === 'string') return schema.type;
  if (typeof schema.$ref === 'string') return schema.$ref.slice(schema.$ref.lastIndexOf('/') + 1);
  const branches = schema.anyOf ?? schema.oneOf;
  const types = Array.isArray(branches)
    ? branches.flatMap((branch) => typeOf(branch) ?? [])
    : stringsOf(schema.type);
  return [...new Set(types)].join(' | ') || null;
}
