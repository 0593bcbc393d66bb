import type { ToolCost } from '../../../model/cost';
import { plural, tokenFormat, type TokenFormat } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { AUTHOR_HINT, eachServer, uncalled, USER_WARNING } from '../kit/rule';

const MOST_NAMED = 5;

export const bloatedTool = eachServer((subject, review) => {
  const [{ tools, counting }, { toolLimit }] = [subject, review];
  const bloated = tools.filter((tool) => tool.tokens > toolLimit);
  if (bloated.length === 0) return null;
  const names = namesOf(bloated);
  const drop = uncalled(names, subject, review);
  return {
    ...USER_WARNING,
    tools: names,
    title: plural(bloated.length, 'bloated tool'),
    message:
      `${plural(bloated.length, 'tool')} ${agree(bloated, 'is', 'are')} over ${plural(toolLimit, 'token')}: ` +
      `${describeList(bloated, (tool) => describeCost(tool, tokenFormat(counting)), MOST_NAMED)}. ` +
      (drop.length > 0
        ? `Switch ${agree(bloated, 'it off if you do not use it', 'off those that you do not use')}.`
        : `You use ${agree(bloated, 'it', 'them')}, so ask the server's author for a shorter definition.`),
    ...(drop.length > 0 ? { edit: { drop } } : AUTHOR_HINT),
  };
});

function describeCost(
  { name, tokens, descriptionTokens, schemaTokens }: ToolCost,
  format: TokenFormat,
): string {
  const parts = `description ${format.count(descriptionTokens)}, schema ${format.count(schemaTokens)}`;
  return `${quote(name)} ${format.marked(tokens)} (${parts})`;
}
