import type { ParameterCost, ToolDetail } from '../../model/detail';
import { isObject, type Json, stringsOf, valueAt } from '../../model/json';
import { Meter } from './counter';
import { rulesOf } from './methods';
import type { CountingRules, ServerToCount } from './types';

/** One tool as it is sent, with what each parameter costs. The text is not masked. */
export function describeTool(
  server: ServerToCount,
  toolName: string,
  counting: CountingRules,
): ToolDetail | null {
  const tool = server.snapshot.tools.find(({ name }) => name === toolName);
  if (!tool) return null;
  const { rules, context } = rulesOf(counting, [server]);
  const sent = rules.sendTool(tool, rules.optionsOf(server, context));
  const text = counting.counter.rendering(sent);
  const meter = new Meter(counting.counter);

  const properties = valueAt(sent.schema, ['properties']);
  const required = new Set(stringsOf(valueAt(sent.schema, ['required'])));
  const parameters = Object.entries(isObject(properties) ? properties : {}).map(
    ([name, schema]): ParameterCost => {
      const description = valueAt(schema, ['description']);
      const added = sent.added?.parameter?.name === name ? sent.added.parameter.text : undefined;
      return {
        name,
        type: typeOf(schema),
        required: required.has(name),
        description: typeof description === 'string' ? description : null,
        tokens: meter.text(text.parameter(name)) + meter.text(added),
      };
    },
  );

  return {
    server: server.id,
    name: tool.name,
    sentName: sent.name,
    description: typeof sent.description === 'string' && sent.description !== '' ? sent.description : null,
    parameters: parameters.sort((a, b) => b.tokens - a.tokens),
    definitionsTokens: meter.passage(text.definitions()),
    sentText: JSON.stringify(sent.entry, null, 2),
  };
}

/** `string`, `string | null`, or the name of the definition that is referred to. */
function typeOf(schema: Json | undefined): string | null {
  if (!isObject(schema)) return null;
  if (typeof schema.type === 'string') return schema.type;
  if (typeof schema.$ref === 'string') return schema.$ref.slice(schema.$ref.lastIndexOf('/') + 1);
  const branches = schema.anyOf ?? schema.oneOf;
  const types = Array.isArray(branches)
    ? branches.flatMap((branch) => typeOf(branch) ?? [])
    : stringsOf(schema.type);
  return [...new Set(types)].join(' | ') || null;
}
