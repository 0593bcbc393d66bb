import type { ToolDetail } from '../../model/detail';
import { rulesOf } from './methods';
import { parameterCosts } from './parameter-costs';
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
  return {
    server: server.id,
    name: tool.name,
    sentName: sent.name,
    description: typeof sent.description === 'string' && sent.description !== '' ? sent.description : null,
    ...parameterCosts(sent, counting.counter),
    sentText: JSON.stringify(sent.entry, null, 2),
  };
}
