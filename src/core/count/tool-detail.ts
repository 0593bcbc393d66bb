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
  const sent = senderFor(server, counting)(tool);
  return {
    server: server.id,
    name: tool.name,
    sentName: sent.name,
    description: typeof sent.description === 'string' && sent.description !== '' ? sent.description : null,
    ...parameterCosts(sent, counting.counter, 'nested').costs,
    sentText: JSON.stringify(sent.entry, null, 2),
  };
}

export type CountSchema = (tool: ToolDefinition, depth: SchemaDepth) => CountedSchema;

/** The same figures without the text, for many tools of one server. */
export function schemaCounting(server: ServerToCount, counting: CountingRules): CountSchema {
  const send = senderFor(server, counting);
  return (tool, depth) => parameterCosts(send(tool), counting.counter, depth);
}

/** A client may read a server's whole list to settle its options, so that is done once. */
function senderFor(server: ServerToCount, counting: CountingRules): (tool: ToolDefinition) => SentTool {
  const { rules, context } = rulesOf(counting, [server]);
  const options = rules.optionsOf(server, context);
  return (tool) => rules.sendTool(tool, options);
}
