import { describeEvidence } from '../../../model/describe-usage';
import { formatCount, plural } from '../../../model/format';
import { withNeeds } from '../../snapshots/tool-needs';
import { agree, namesOf, quoteList } from '../kit/phrases';
import { eachUse, USER_WARNING } from '../kit/rule';

export const unusedServer = eachUse(({ state, evidence, requests }, tools) => {
  if (state !== 'unused') return null;
  const names = namesOf(tools.filter(({ use }) => use.state === 'unused'));
  const fresh = tools.length - names.length;
  const advice =
    fresh > 0 ? `Switch it off, unless you want its ${plural(fresh, 'new tool')}.` : 'Switch it off.';
  return {
    ...USER_WARNING,
    tools: names,
    title: 'Unused server',
    message: `None of its tools was called in ${describeEvidence(evidence)}, and it was sent with ${plural(requests, 'request')}. ${advice}`,
    edit: { drop: names },
  };
});

export const unusedTools = eachUse(({ state, evidence }, tools, { server }) => {
  const needed = withNeeds(server.snapshot, namesOf(tools.filter(({ use }) => use.state !== 'unused')));
  const names = namesOf(tools).filter((name) => !needed.has(name));
  if (state === 'unused' || names.length === 0) return null;
  return {
    actor: 'user',
    severity: 'information',
    tools: names,
    title: plural(names.length, 'unused tool'),
    message:
      `${formatCount(names.length)} of ${plural(tools.length, 'tool')} ${agree(names, 'was', 'were')} not called in ${describeEvidence(evidence)}: ` +
      `${quoteList(names)}. Switch ${agree(names, 'it', 'them')} off.`,
    edit: { drop: names },
  };
});
