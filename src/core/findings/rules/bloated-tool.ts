import type { ToolCost } from '../../../model/cost';
import { plural, tokenFormat, type TokenFormat } from '../../../model/format';
import { agree, describeList, quote } from '../kit/phrases';
import { eachServer } from '../kit/rule';
import { adviceOnHeavy } from '../kit/switching-off';

const MOST_NAMED = 5;

export const bloatedTool = eachServer((subject, review) => {
  const [{ tools, counting }, { toolLimit }] = [subject, review];
  const bloated = tools.filter((tool) => tool.tokens > toolLimit);
  if (bloated.length === 0) return null;
  const problem =
    `${plural(bloated.length, 'tool')} ${agree(bloated, 'is', 'are')} over ${plural(toolLimit, 'token')}: ` +
    `${describeList(bloated, (tool) => describeCost(tool, tokenFormat(counting)), MOST_NAMED)}.`;
  return {
    title: plural(bloated.length, 'bloated tool'),
    ...adviceOnHeavy(bloated, problem, subject, review),
  };
});

function describeCost(
  { name, tokens, descriptionTokens, schemaTokens }: ToolCost,
  format: TokenFormat,
): string {
  const parts = `description ${format.count(descriptionTokens)}, schema ${format.count(schemaTokens)}`;
  return `${quote(name)} ${format.marked(tokens)} (${parts})`;
}
