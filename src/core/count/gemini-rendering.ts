import { isObject, type Json, type JsonObject } from '../../model/json';
import { inlineReferences } from './inline-references';
import { type Rendering, stringOf } from './rendering';
import { branchesOf, propertiesOf } from './subschemas';

/** Stands for the special token that Gemini has at each end of a string. */
export const STRING_MARK = '\uf8ff';

/** The keywords of the API's own schema, in order. It drops the others. */
const KEYWORDS = [
  'anyOf',
  'default',
  'description',
  'enum',
  'format',
  'items',
  'maxItems',
  'maxLength',
  'maximum',
  'minItems',
  'minLength',
  'minimum',
  'nullable',
  'pattern',
  'properties',
  'required',
  'title',
  'type',
];

/** A declaration per tool, with keys sorted and unquoted, types in capitals, and empty values left out. */
export const asGeminiReads: Rendering = (tool) => {
  const { schema: root, isCut } = inlineReferences(tool.schema);
  const description = fieldOf(
    'description',
    stringOf(tool.description) && valueOf(stringOf(tool.description)),
  );
  const schema = fieldOf('parameters', schemaOf(root));
  return {
    whole: `declaration:default_api:${stringOf(tool.entry.name)}${bracesOf([description, schema])}`,
    description,
    schema,
    parameter: (name) => parameterOf(root, name),
    definitions: () => [],
    isCut,
  };
};

function schemaOf(schema: Json | undefined): string {
  return isObject(schema) ? bracesOf(KEYWORDS.map((key) => fieldOf(key, keywordOf(schema, key)))) : '';
}

function keywordOf(schema: JsonObject, key: string): string {
  const value = key === 'anyOf' ? (schema.anyOf ?? schema.oneOf) : schema[key];
  if (value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0))
    return '';
  if (key === 'type') return valueOf(value).toUpperCase();
  if (key === 'items') return schemaOf(value);
  if (key === 'anyOf') return `[${branchesOf(value).map(schemaOf).join(',')}]`;
  if (key !== 'properties') return valueOf(value);
  return bracesOf(
    Object.keys(propertiesOf(schema))
      .sort()
      .map((name) => parameterOf(schema, name)),
  );
}

function parameterOf(parent: JsonObject, name: string): string {
  return `${name}:${schemaOf(propertiesOf(parent)[name]) || '{}'}`;
}

function valueOf(value: Json): string {
  if (typeof value === 'string') return STRING_MARK + value + STRING_MARK;
  if (Array.isArray(value)) return `[${value.map(valueOf).join(',')}]`;
  if (!isObject(value)) return String(value);
  return `{${Object.entries(value)
    .map(([key, own]) => `${key}:${valueOf(own ?? null)}`)
    .join(',')}}`;
}

function fieldOf(key: string, text: string): string {
  return text && `${key}:${text}`;
}

function bracesOf(fields: string[]): string {
  const text = fields.filter(Boolean).join(',');
  return text && `{${text}}`;
}
