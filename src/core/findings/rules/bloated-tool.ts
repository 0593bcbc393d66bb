import type { ToolCost } from '../../../model/cost';
import { formatCount, plural } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { eachServer, USER_WARNING } from '../kit/rule';

const MOST_NAMED = 5;

export const bloatedTool = eachServer(({ tools }, { toolLimit }) => {
  const bloated = tools.filter((tool) => tool.tokens > toolLimit);
  if (bloated.length === 0) return null;
  const names = namesOf(bloated);
  return {
    ...USER_WARNING,
    tools: names,
    title: plural(bloated.length, 'bloated tool'),
    message:
      `${plural(bloated.length, 'tool')} ${agree(bloated, 'is', 'are')} over ${plural(toolLimit, 'token')}: ` +
      `${describeList(bloated, describeCost, MOST_NAMED)}. ` +
      `Switch ${agree(bloated, 'it off if you do not use it', 'off those that you do not use')}.`,
    edit: { drop: names },
  };
});

function describeCost({ name, tokens, descriptionTokens, schemaTokens }: ToolCost): string {
  const parts = `description ${formatCount(descriptionTokens)}, schema ${formatCount(schemaTokens)}`;
  return `${quote(name)} ${formatCount(tokens)} (${parts})`;
}
