import { isObject, type Json } from '../../model/json';
import { jsonParts, type Rendering, stringOf } from './rendering';

/** One line of JSON per tool, with its keys sorted and a space after each comma and colon. */
export const asClaudeReads: Rendering = ({ entry, description, schema }) => {
  const parts = jsonParts(description, schema, spacedJson);
  const fields = [
    parts.description && `"description": ${parts.description}`,
    `"name": ${JSON.stringify(stringOf(entry.name))}`,
    parts.schema && `"parameters": ${parts.schema}`,
  ];
  return { whole: `<function>{${fields.filter(Boolean).join(', ')}}</function>\n`, ...parts };
};

function spacedJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.keys(value)
    .sort()
    .flatMap((key) => (value[key] === undefined ? [] : `${JSON.stringify(key)}: ${spacedJson(value[key])}`));
  return `{${fields.join(', ')}}`;
}
