import { isObject, type Json, type JsonObject, stringsOf } from '../../model/json';
import { inlineReferences } from './inline-references';
import { type Rendering, stringOf } from './rendering';
import { branchesOf, propertiesOf } from './subschemas';

/** A TypeScript function type per tool, with descriptions as comments. Keywords that a type cannot say are dropped. */
export const asOpenAiReads: Rendering = (tool) => {
  const { schema: root, isCut } = inlineReferences(tool.schema);
  const parameters = fieldsOf(root);
  // The slashes that open a tool share a token with the end of the one before.
  const description = commentOf(tool.description).slice('//'.length);
  const heading = commentOf(root.title) + commentOf(root.description);
  const schema = parameters.size > 0 ? `_: ${heading}${objectOf(parameters)}` : '';
  return {
    whole: `${description}type ${stringOf(tool.entry.name)} = (${schema}) => any;\n\n`,
    description,
    schema,
    parameter: (name) => parameters.get(name) ?? '',
    definitions: () => [],
    isCut,
  };
};

function commentOf(description: Json | undefined): string {
  const text = stringOf(description).trim();
  const lines = text === '' ? [] : text.split('\n');
  return lines.map((line) => `${`// ${line.trim()}`.trimEnd()}\n`).join('');
}

function fieldsOf(schema: JsonObject): Map<string, string> {
  const required = new Set(stringsOf(schema.required));
  return new Map(
    Object.entries(propertiesOf(schema)).map(([name, value]) => {
      const field = isObject(value) ? value : {};
      const { default: usual, description } = field;
      const note =
        usual === undefined
          ? ''
          : ` // default: ${typeof usual === 'string' ? usual : JSON.stringify(usual)}`;
      return [
        name,
        `${commentOf(description)}${name}${required.has(name) ? '' : '?'}: ${typeOf(field)},${note}\n`,
      ];
    }),
  );
}

/** On one line, unless a field has a comment. */
function objectOf(fields: Map<string, string>): string {
  const lines = [...fields.values()];
  const isPlain = lines.every((line) => !line.includes('//'));
  return isPlain
    ? `{ ${lines.map((line) => line.slice(0, -',\n'.length)).join(', ')} }`
    : `{\n${lines.join('')}}`;
}

function typeOf(schema: Json | undefined): string {
  if (!isObject(schema)) return 'any';
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  const branches = branchesOf(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  if (branches.length > 0 && !schema.properties) return branches.map(typeOf).join(' | ');
  const names = new Set(stringsOf([schema.type ?? (schema.properties ? 'object' : 'any')].flat()));
  return [...names].map((name) => namedType(name, schema)).join(' | ');
}

function namedType(name: string, schema: JsonObject): string {
  if (name === 'integer') return 'number';
  if (name === 'array') return `${typeOf(schema.items)}[]`;
  const fields = name === 'object' ? fieldsOf(schema) : null;
  return fields?.size ? objectOf(fields) : name;
}
