import { formatCount, formatList, plural } from '../../../model/format';
import { sum } from '../../../model/totals';
import { groupBy } from '../../base/group-by';
import { WeakCache } from '../../base/weak-cache';
import type { Client } from '../../clients/kit/client';
import type { ClientFault } from '../../count/types';
import { describeCauses, faultsIn, faultsInEachClient, nameFaults } from '../kit/client-faults';
import { agree, quote } from '../kit/phrases';
import { type Advice, AUTHOR_HINT, type Draft, type Review, type Rule, USER_WARNING } from '../kit/rule';
import type { Subject } from '../kit/subject';

/** With no client, each server is checked by itself against them all. */
export const breaksClient: Rule = (review) => {
  const { subjects, client } = review;
  if (!client) {
    return subjects.flatMap((subject) => {
      const outcomes = faultsInEachClient(subject);
      const alone = { ...review, subjects: [subject] };
      return [
        ...describeFaults(subject, outcomes, null),
        ...outcomes.flatMap((own) => tooManyTools(alone, own.client)),
      ];
    });
  }
  const byServer = groupBy(review.faults, (fault) => fault.server);
  const drafts = subjects.flatMap((subject) => {
    const faults = [...(byServer.get(subject.server.id) ?? []), ...nameFaults(client, subject.server)];
    return describeFaults(subject, [{ client, faults }], client);
  });
  return [...drafts, ...tooManyTools(review, client)];
};

const TITLES: Record<ClientFault['kind'], string> = {
  rejects_list: 'Nothing loads',
  fails_request: 'Requests fail',
  dropped: 'Tools are left out',
  name_too_long: 'Tool names are too long',
  name_collision: 'Tool names collide',
  description_cut: 'Descriptions are cut',
  instructions_cut: 'Instructions are cut',
  schema_cut: 'Schemas are cut',
};

/** One finding for each effect. Clients that do the same to the same tools share it. */
function describeFaults(
  subject: Subject,
  outcomes: readonly { client: Client; faults: readonly ClientFault[] }[],
  chosen: Client | null,
): Draft[] {
  const effects = outcomes.flatMap(({ client, faults }) => {
    const live = faults.filter((fault) => isLive(fault, subject));
    return [...groupBy(live, ({ kind, effect }) => `${kind} ${effect}`).values()].map((same) => ({
      client,
      same,
    }));
  });
  return [...groupBy(effects, ({ same }) => JSON.stringify(same)).values()].map((alike) => {
    const [{ same }] = alike;
    const [{ kind, effect }] = same;
    const names = alike.map(({ client }) => client.name);
    const [first = '', ...others] = names;
    const who = others.length > 0 ? `${first}, like ${formatList(others, Infinity)},` : first;
    const tools = [...new Set(same.flatMap(({ tool }) => tool ?? []))];
    const causes = describeCauses(same);
    const { message: nextStep, ...remedy } = remedyFor(kind, tools, subject, chosen);
    const message = `${who} ${effect}${causes && `: ${causes}`}. ${nextStep}`;
    return { ...remedy, subject, tools, title: `${TITLES[kind]} in ${formatList(names, Infinity)}`, message };
  });
}

/** Instructions that are not sent cannot be cut. */
function isLive({ kind }: ClientFault, { cost, tools }: Subject): boolean {
  return kind !== 'instructions_cut' || tools.length > 0 || cost.keptWhenEmpty;
}

type Remedy = Omit<Advice, 'tools' | 'title'>;

const SERVER_IS_LOST: Remedy = {
  ...USER_WARNING,
  message:
    "Only the server's author can mend this. Until then, try another version, or switch the server off.",
};

function remedyFor(
  kind: ClientFault['kind'],
  tools: string[],
  subject: Subject,
  client: Client | null,
): Remedy {
  const them = agree(tools, 'it', 'them');
  switch (kind) {
    case 'rejects_list':
      return SERVER_IS_LOST;
    case 'fails_request':
      if (tools.length === subject.tools.length) return SERVER_IS_LOST;
      return {
        ...USER_WARNING,
        message: `Switch ${them} off until the server's author mends the schema.`,
        edit: { drop: tools },
      };
    case 'name_too_long':
    case 'name_collision':
      return remedyForNames(
        client && keys.get(subject, `${client.id} ${kind}`, () => keyWithout(kind, subject, client)),
        them,
        subject,
      );
    case 'dropped':
      return tools.length === subject.cost.tools.length
        ? SERVER_IS_LOST
        : { ...AUTHOR_HINT, message: `Only the server's author can mend ${them}.` };
    case 'description_cut':
    case 'instructions_cut':
      return {
        ...AUTHOR_HINT,
        message: "The model never reads the rest. The server's author can shorten the text.",
      };
    case 'schema_cut':
      return {
        ...AUTHOR_HINT,
        message: "The model does not see the schema as it was written. The server's author can simplify it.",
      };
  }
}

function remedyForNames(key: string | null, them: string, { server }: Subject): Remedy {
  if (key === null)
    return {
      ...AUTHOR_HINT,
      message: `No shorter server key helps. The server's author can rename ${them}.`,
    };
  if (key === server.name)
    return { ...USER_WARNING, message: 'The clash is with another server. Give one of the two another key.' };
  return { ...USER_WARNING, message: `Give the server a shorter key, such as ${quote(key)}.` };
}

const LENGTHS_TO_TRY = [16, 8, 4, 2];
// A report is made again as each result arrives, and the other servers' names stay as they were.
const keys = new WeakCache<string | null>();

/**
 * The longest start of a server's key under which the server, by itself, has no fault of this kind.
 * Null when none helps: the tool's own name is to blame, or the client does not use the key.
 */
function keyWithout(kind: ClientFault['kind'], { server, counting }: Subject, client: Client): string | null {
  // Only names are on trial, and a client would leave out a tool that has no schema.
  const tools = server.snapshot.tools.map(({ name }) => ({ name, inputSchema: { type: 'object' } }));
  const snapshot = { ...server.snapshot, tools };
  // A key is cut between its words where it has some.
  const starts = LENGTHS_TO_TRY.map((length) =>
    server.name.length > length
      ? server.name.slice(0, length + 1).replace(/[^\p{L}\p{N}]+[\p{L}\p{N}]*$|.$/u, '')
      : '',
  );
  const helps = (name: string): boolean =>
    faultsIn(client, { ...server, name, snapshot }, counting).every((fault) => fault.kind !== kind);
  return [...new Set([server.name, ...starts.filter(Boolean)])].find(helps) ?? null;
}

/** The limit is on the whole request, so the finding goes to the server that has the most tools. */
function tooManyTools({ subjects, defers, otherTools }: Review, { name, toolLimits }: Client): Draft[] {
  const count = sum(subjects, ({ tools }) => tools.length) + otherTools;
  const passed = toolLimits?.findLast(({ most }) => count > most);
  if (!passed || defers) return [];
  const [subject] = subjects.toSorted((a, b) => b.tools.length - a.tools.length);
  if (!subject?.tools.length) return [];
  const { most, effect, severity } = passed;
  const others =
    otherTools > 0 ? `, ${formatCount(otherTools)} of them from the editor and its extensions` : '';
  const fullest = agree(subjects, '', `; this server has the most (${formatCount(subject.tools.length)})`);
  return [
    {
      actor: 'user',
      severity,
      subject,
      tools: [],
      anyCutHelps: true,
      title: `Over ${most} tools in ${name}`,
      message: `There are ${formatCount(count)} tools${others}. ${effect} Switch off ${plural(count - most, 'tool')}${fullest}.`,
    },
  ];
}
