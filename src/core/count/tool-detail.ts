import type { SchemaDepth, ToolDetail } from '../../model/detail';
import type { ToolDefinition } from '../../model/snapshot';
import { rulesOf } from './methods';
import { type CountedSchema, parameterCosts } from './parameter-costs';
import type { SentTool } from './request-model';
import type { CountingRules, ServerToCount } from './types';

/** One tool as it is sent, with what each parameter costs. The text is not masked. */
export function describeTool(
  server: ServerToCount,
  toolName: string,
  counting: CountingRules,
): ToolDetail | null {
  const tool = server.snapshot.tools.find(({ name }) => name === toolName);
  if (!tool) return null;
  const sent = send(server, tool, counting);
  return {
    server: server.id,
    name: tool.name,
    sentName: sent.name,
    description: typeof sent.description === 'string' && sent.description !== '' ? sent.description : null,
    ...parameterCosts(sent, counting.counter, 'nested').costs,
    sentText: JSON.stringify(sent.entry, null, 2),
  };
}

/** The same figures, without the tool's text. */
export function countSchema(
  server: ServerToCount,
  tool: ToolDefinition,
  counting: CountingRules,
  depth: SchemaDepth,
): CountedSchema {
  return parameterCosts(send(server, tool, counting), counting.counter, depth);
}

function send(server: ServerToCount, tool: ToolDefinition, counting: CountingRules): SentTool {
  const { rules, context } = rulesOf(counting, [server]);
  return rules.sendTool(tool, rules.optionsOf(server, context));
}
