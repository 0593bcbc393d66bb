import type { ToolCost } from '../../../model/cost';
import { plural, tokenFormat, type TokenFormat } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { eachServer, USER_WARNING } from '../kit/rule';

const MOST_NAMED = 5;

export const bloatedTool = eachServer(({ tools, counting }, { toolLimit }) => {
  const bloated = tools.filter((tool) => tool.tokens > toolLimit);
  if (bloated.length === 0) return null;
  const names = namesOf(bloated);
  return {
    ...USER_WARNING,
    tools: names,
    title: plural(bloated.length, 'bloated tool'),
    message:
      `${plural(bloated.length, 'tool')} ${agree(bloated, 'is', 'are')} over ${plural(toolLimit, 'token')}: ` +
      `${describeList(bloated, (tool) => describeCost(tool, tokenFormat(counting)), MOST_NAMED)}. ` +
      `Switch ${agree(bloated, 'it off if you do not use it', 'off those that you do not use')}.`,
    edit: { drop: names },
  };
});

function describeCost(
  { name, tokens, descriptionTokens, schemaTokens }: ToolCost,
  format: TokenFormat,
): string {
  const parts = `description ${format.count(descriptionTokens)}, schema ${format.count(schemaTokens)}`;
  return `${quote(name)} ${format.marked(tokens)} (${parts})`;
}
