import { formatCompact, formatShare, plural } from '../../../model/format';
import { agree, describeList, namesOf, quote } from '../kit/phrases';
import { eachServer, uncalled, USER_WARNING } from '../kit/rule';

const DOMINATING_SHARE = 0.025;

export const singleToolDominates = eachServer((subject, review) => {
  const [{ tools }, { window }] = [subject, review];
  const heavy = tools.filter((tool) => tool.tokens / window >= DOMINATING_SHARE);
  if (heavy.length === 0) return null;
  const names = namesOf(heavy);
  const drop = uncalled(names, subject, review);
  const shares = describeList(heavy, (tool) => `${quote(tool.name)} (${formatShare(tool.tokens / window)})`);
  return {
    ...USER_WARNING,
    tools: names,
    title: plural(heavy.length, 'dominating tool'),
    message:
      `${shares} ${agree(heavy, 'takes', 'each take')} ${formatShare(DOMINATING_SHARE)} or more of the ` +
      `${formatCompact(window)} window when loaded. Switch ${agree(heavy, 'it', 'them')} off until needed.`,
    ...(drop.length > 0 && { edit: { drop } }),
  };
});
