import { formatCount } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { AUTHOR_HINT, eachListing } from '../kit/rule';

const MOST_PARAMS = 15;

export const tooManyParams = eachListing(({ tools }) => {
  const wide = tools.filter((tool) => tool.params > MOST_PARAMS).sort((a, b) => b.params - a.params);
  if (wide.length === 0) return null;
  return {
    ...AUTHOR_HINT,
    tools: namesOf(wide),
    title: 'Too many parameters',
    message:
      `${describeList(wide, (tool) => `${quote(tool.name)} (${formatCount(tool.params)})`)} ` +
      `${agree(wide, 'has', 'have')} over ${MOST_PARAMS} parameters. ` +
      `The server's author can leave out those that a model rarely needs.`,
  };
});
