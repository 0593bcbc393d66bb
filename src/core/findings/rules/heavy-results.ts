import { plural, tokenFormat } from '../../../model/format';
import type { ToolUse } from '../../../model/usage';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { eachUse } from '../kit/rule';

/** About what a whole server of 25 tools weighs. */
const HEAVY_RESULT = 5_000;

export const heavyResults = eachUse((_, tools, { counting }) => {
  const heavy = tools
    .filter(({ use }) => averageOf(use) >= HEAVY_RESULT)
    .sort((a, b) => b.use.resultTokens - a.use.resultTokens);
  if (heavy.length === 0) return null;
  const format = tokenFormat(counting);
  const sizes = describeList(
    heavy,
    ({ name, use }) =>
      `${quote(name)} ${format.marked(averageOf(use))} in ${plural(use.calls - use.denied, 'call')}`,
  );
  return {
    actor: 'user',
    severity: 'information',
    tools: namesOf(heavy),
    title: 'Heavy results',
    message:
      `${plural(heavy.length, 'tool')} ${agree(heavy, 'returns', 'return')} over ${plural(HEAVY_RESULT, 'token')} on average: ${sizes}. ` +
      'A result stays in the conversation, so tell the agent to ask for less, with a filter or a limit.',
  };
});

function averageOf({ calls, denied, resultTokens }: ToolUse): number {
  return calls > denied ? Math.round(resultTokens / (calls - denied)) : 0;
}
