import { plural } from '../../../model/format';
import { agree, namesOf, quoteList } from '../kit/phrases';
import { AUTHOR_HINT, eachListing } from '../kit/rule';

export const undocumentedTool = eachListing(({ definitions }) => {
  const names = namesOf(
    definitions.filter(({ description }) => typeof description !== 'string' || description.trim() === ''),
  );
  if (names.length === 0) return null;
  return {
    ...AUTHOR_HINT,
    tools: names,
    title: plural(names.length, 'undocumented tool'),
    message:
      `${quoteList(names)} ${agree(names, 'has', 'have')} no description, so the model must guess. ` +
      `The server's author can add a sentence on when to use ${agree(names, 'it', 'each')}.`,
  };
});
