import { formatCount, plural } from '../../../model/format';
import { sum } from '../../../model/totals';
import { groupBy } from '../../base/group-by';
import { memoize } from '../../base/weak-cache';
import { countRequest } from '../../count/count-request';
import type { ClientFault } from '../../count/types';
import { agree, quote, quoteList } from '../kit/phrases';
import { type Advice, AUTHOR_HINT, type Draft, type Review, type Rule, USER_WARNING } from '../kit/rule';
import type { Subject } from '../kit/subject';

export const breaksClient: Rule = (review) => [...clientFaults(review), ...tooManyTools(review)];

const TITLES: Record<ClientFault['kind'], string> = {
  fails_request: 'Requests fail',
  dropped: 'Tools are left out',
  name_too_long: 'Tool names are too long',
  name_collision: 'Tool names collide',
  description_cut: 'Descriptions are cut',
  instructions_cut: 'Instructions are cut',
  schema_cut: 'Schemas are cut',
};

function clientFaults({ subjects, faults, client }: Review): Draft[] {
  const clientName = client?.name ?? 'The client';
  const byServer = groupBy(faults, (fault) => fault.server);
  return subjects.flatMap((subject) => {
    const live = (byServer.get(subject.server.id) ?? []).filter((fault) => isLive(fault, subject));
    return [...groupBy(live, ({ kind, effect }) => `${kind} ${effect}`).values()].map((same) => {
      const [{ kind, effect }] = same;
      const tools = [...new Set(same.flatMap(({ tool }) => tool ?? []))];
      const { message: nextStep, ...remedy } = remedyFor(kind, tools, subject);
      const message = `${clientName} ${effect}${tools.length > 0 ? `: ${quoteList(tools)}` : ''}. ${nextStep}`;
      return { ...remedy, subject, tools, title: `${TITLES[kind]} in ${clientName}`, message };
    });
  });
}

/** Instructions that are not sent cannot be cut. */
function isLive({ tool }: ClientFault, { cost, tools }: Subject): boolean {
  return tool !== null || tools.length > 0 || cost.keptWhenEmpty;
}

type Remedy = Omit<Advice, 'tools' | 'title'>;

function remedyFor(kind: ClientFault['kind'], tools: string[], subject: Subject): Remedy {
  const them = agree(tools, 'it', 'them');
  switch (kind) {
    case 'fails_request':
      return {
        ...USER_WARNING,
        message: `Switch ${them} off until the server's author mends the schema.`,
        edit: { drop: tools },
      };
    case 'name_too_long':
    case 'name_collision':
      return remedyForNames(kind, them, subject);
    case 'dropped':
      return {
        ...AUTHOR_HINT,
        message: `Only the server's author can mend ${them}.`,
      };
    case 'description_cut':
    case 'instructions_cut':
      return {
        ...AUTHOR_HINT,
        message: "The model never reads the rest. The server's author can shorten the text.",
      };
    case 'schema_cut':
      return {
        ...AUTHOR_HINT,
        message: "The model sees only a part. The server's author can simplify the schema.",
      };
  }
}

function remedyForNames(kind: ClientFault['kind'], them: string, subject: Subject): Remedy {
  const key = keyWithout(kind, subject);
  if (key === null)
    return {
      ...AUTHOR_HINT,
      message: `No shorter server key helps. The server's author can rename ${them}.`,
    };
  if (key === subject.server.name)
    return { ...USER_WARNING, message: 'The clash is with another server. Give one of the two another key.' };
  return { ...USER_WARNING, message: `Give the server a shorter key, such as ${quote(key)}.` };
}

/** The limit is on the whole request, so the finding goes to the server that has the most tools. */
function tooManyTools({ subjects, client, defers, otherTools }: Review): Draft[] {
  const count = sum(subjects, ({ tools }) => tools.length) + otherTools;
  if (!client?.mostTools || defers || count <= client.mostTools.unfolded) return [];
  const isRefused = count > client.mostTools.inRequest;
  const limit = client.mostTools[isRefused ? 'inRequest' : 'unfolded'];
  const effect = isRefused
    ? `A model without tool search takes ${limit}, so ${client.name} folds tools into groups or refuses the request.`
    : `Above ${limit}, ${client.name} can fold tools into groups for a model without tool search.`;
  const [subject] = subjects.toSorted((a, b) => b.tools.length - a.tools.length);
  if (!subject?.tools.length) return [];
  const others =
    otherTools > 0 ? `, ${formatCount(otherTools)} of them from the editor and its extensions` : '';
  return [
    {
      ...USER_WARNING,
      subject,
      tools: [],
      title: `Over ${limit} tools in ${client.name}`,
      severity: isRefused ? 'warning' : 'information',
      message: `There are ${formatCount(count)} tools${others}. ${effect} Switch off ${plural(count - limit, 'tool')}; this server has the most (${formatCount(subject.tools.length)}).`,
    },
  ];
}

const LENGTHS_TO_TRY = [16, 8, 4, 2];

/**
 * The longest start of a server's key under which the server, by itself, has no fault of this kind.
 * Null when none helps: the tool's own name is to blame, or the client does not use the key.
 */
function keyWithout(kind: ClientFault['kind'], subject: Subject): string | null {
  return trialsOf(subject).find(({ faults }) => !faults.has(kind))?.key ?? null;
}

const trialsOf = memoize(({ server, counting }: Subject) => {
  // Only names are on trial, and a client would leave out a tool that has no schema.
  const tools = server.snapshot.tools.map(({ name }) => ({ name, inputSchema: { type: 'object' } }));
  const snapshot = { ...server.snapshot, tools };
  const starts = LENGTHS_TO_TRY.map((length) => server.name.slice(0, length).replace(/[^\p{L}\p{N}]+$/u, ''));
  return [...new Set([server.name, ...starts.filter(Boolean)])].map((key) => {
    const { faults } = countRequest([{ ...server, name: key, snapshot }], counting);
    return { key, faults: new Set(faults.map(({ kind }) => kind)) };
  });
});
