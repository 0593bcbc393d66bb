import { plural } from '../../../model/format';
import { groupBy } from '../../base/group-by';
import { namesOf, quote } from '../kit/phrases';
import { USER_WARNING, type Draft, type Rule } from '../kit/rule';
import type { Subject } from '../kit/subject';

export const duplicateServer: Rule = ({ subjects }) => {
  const launched = subjects.filter(({ server, tools }) => server.identity !== null && tools.length > 0);
  return [...groupBy(launched, ({ server }) => server.identity).values()].flatMap(repeatsAmong);
};

/** Filters can split one server over two entries, so only tools that are sent twice count. */
function repeatsAmong(twins: readonly Subject[]): Draft[] {
  if (twins.length < 2) return [];
  const senders = new Map<string, Subject>();
  const fullestFirst = twins.toSorted((a, b) => b.tools.length - a.tools.length);
  return fullestFirst.flatMap((subject) => {
    const names = namesOf(subject.tools);
    const repeated = names.filter((name) => senders.has(name));
    const original = repeated.map((name) => senders.get(name))[0];
    for (const name of names) if (!senders.has(name)) senders.set(name, subject);
    return original ? [describeTwin(subject, original, repeated)] : [];
  });
}

function describeTwin(subject: Subject, original: Subject, repeated: string[]): Draft {
  const removesServer = repeated.length === subject.tools.length;
  return {
    ...USER_WARNING,
    subject,
    tools: repeated,
    title: 'Duplicate server',
    message:
      `${quote(subject.server.name)} is the same server as ${quote(original.server.name)}, so the client ` +
      `sends ${plural(repeated.length, 'tool')} twice. ` +
      (removesServer ? 'Remove this entry.' : 'Switch the repeated tools off in this entry.'),
    edit: { drop: repeated, removesServer },
  };
}
