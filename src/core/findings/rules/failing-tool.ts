import { formatCount, plural } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { eachUse, USER_WARNING } from '../kit/rule';

/** Fewer failures can be one bad afternoon. */
const LEAST_ERRORS = 3;

export const failingTool = eachUse((_, tools) => {
  // A denied call never reached the server.
  const failing = tools.filter(
    ({ use: { calls, errors, denied } }) => errors >= LEAST_ERRORS && errors > (calls - denied) / 2,
  );
  if (failing.length === 0) return null;
  const rates = describeList(
    failing,
    ({ name, use }) =>
      `${quote(name)} in ${formatCount(use.errors)} of ${plural(use.calls - use.denied, 'call')}`,
  );
  return {
    ...USER_WARNING,
    tools: namesOf(failing),
    title: `${plural(failing.length, 'tool')} that mostly ${agree(failing, 'fails', 'fail')}`,
    message: `The server answered with an error for ${rates}. Check its key and its settings, or switch ${agree(failing, 'the tool', 'these tools')} off.`,
  };
});
