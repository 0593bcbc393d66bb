import { formatCompact, formatShare, plural } from '../../../model/format';
import { agree, describeList, quote } from '../kit/phrases';
import { eachServer } from '../kit/rule';
import { adviceOnHeavy } from '../kit/switching-off';

const DOMINATING_SHARE = 0.025;

export const singleToolDominates = eachServer((subject, review) => {
  const [{ tools }, { window }] = [subject, review];
  const heavy = tools.filter((tool) => tool.tokens / window >= DOMINATING_SHARE);
  if (heavy.length === 0) return null;
  const shares = describeList(heavy, (tool) => `${quote(tool.name)} (${formatShare(tool.tokens / window)})`);
  const problem =
    `${shares} ${agree(heavy, 'takes', 'each take')} ${formatShare(DOMINATING_SHARE)} or more of the ` +
    `${formatCompact(window)} window when loaded.`;
  return {
    title: plural(heavy.length, 'dominating tool'),
    ...adviceOnHeavy(heavy, problem, subject, review),
  };
});
