import { formatCount, plural } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { eachUse, USER_WARNING } from '../kit/rule';
import { dispensable } from '../kit/switching-off';

/** Fewer failures can be one bad afternoon. */
const LEAST_ERRORS = 3;

export const failingTool = eachUse((_, tools, subject) => {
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
  const names = namesOf(failing);
  const canGo = dispensable(names, subject).length === names.length;
  const otherwise = canGo ? `, or switch ${agree(failing, 'the tool', 'these tools')} off` : '';
  return {
    ...USER_WARNING,
    tools: names,
    title: `${plural(failing.length, 'tool')} that mostly ${agree(failing, 'fails', 'fail')}`,
    message: `The server answered with an error for ${rates}. Check its key and its settings${otherwise}.`,
  };
});
