import { isOn } from '../../../model/cost';
import { plural } from '../../../model/format';
import { groupBy } from '../../base/group-by';
import { quote, quoteList } from '../kit/phrases';
import type { Draft, Rule } from '../kit/rule';
import type { Subject } from '../kit/subject';

/** A name that hundreds of servers share would otherwise give a note for every two of them. */
const MOST_PARTNERS = 4;

/** Goes by the names that the model sees, so a client that puts the server's name first settles it. */
export const duplicateToolName: Rule = ({ subjects }) => {
  if (subjects.length < 2) return [];
  const owners = new Map<string, Subject[]>();
  return subjects.flatMap((subject) => {
    const clashes = subject.cost.tools.filter(isOn).flatMap(({ name, sentName }) => {
      const earlier = owners.get(sentName) ?? [];
      if (earlier.length < MOST_PARTNERS && !earlier.includes(subject))
        owners.set(sentName, [...earlier, subject]);
      return earlier.filter((other) => !isSameServer(subject, other)).map((other) => ({ other, name }));
    });
    return [...groupBy(clashes, ({ other }) => other)].map(([other, shared]) =>
      describePair(subject, other, [...new Set(shared.map(({ name }) => name))]),
    );
  });
};

function isSameServer({ server: a }: Subject, { server: b }: Subject): boolean {
  return a === b || (a.identity !== null && a.identity === b.identity);
}

function describePair(subject: Subject, other: Subject, names: string[]): Draft {
  return {
    actor: 'user',
    severity: 'information',
    subject,
    tools: names,
    title: 'Tool names shared with another server',
    message:
      `${quote(subject.server.id)} and ${quote(other.server.id)} share ${plural(names.length, 'tool name')}: ` +
      `${quoteList(names)}. Unless your client puts the server's name before a tool's, the model may call the wrong one. ` +
      'Where both do the same job, switch one off.',
  };
}
