import { inFixOrder, type Finding } from '../../model/finding';
import type { RequestCount, CountingRules } from '../count/types';
import { groupBy } from '../base/group-by';
import type { Draft, Review } from './kit/rule';
import { RULES } from './rules';
import { measureSaving, type NamedEdit } from './saving';
import { subjectOf, type ServerToReview, type Subject } from './kit/subject';

export interface FindingsInput extends Pick<Review, 'client' | 'toolLimit' | 'otherTools' | 'uses'> {
  servers: readonly ServerToReview[];
  /** What `servers` cost by `counting`. */
  measured: RequestCount;
  counting: CountingRules;
  /** Each is `rule`, or `rule:serverId`. */
  disabledRules: readonly string[];
}

/** Lists what to fix, in the order to fix it, and what all the edits save together. */
export function findFindings(input: FindingsInput): { findings: Finding[]; combinedSaving: number } {
  const review = reviewOf(input);
  const request = {
    subjects: new Map(review.subjects.map((subject) => [subject.server.id, subject])),
    overheads: input.measured.request.overheads,
  };
  const disabled = new Set(input.disabledRules);
  const found = Object.entries(RULES)
    .filter(([rule]) => !disabled.has(rule))
    .flatMap(([rule, check]) => check(review).map((draft) => ({ ...draft, rule })))
    .filter(({ rule, subject }) => !disabled.has(`${rule}:${subject.server.id}`))
    .map((draft) => ({
      ...draft,
      saving: draft.edit ? measureSaving(request, editsOf([draft])) : null,
    }))
    // A client may already leave out what the author is asked to remove.
    .filter(({ edit, saving }) => !edit?.rewrite || (saving ?? 0) > 0);

  return {
    findings: found.map(toFinding).sort(inFixOrder),
    combinedSaving: measureSaving(request, editsOf(found)),
  };
}

type RuleDraft = Draft & { rule: string };

function reviewOf({
  servers,
  measured,
  counting,
  client,
  toolLimit,
  otherTools,
  uses,
}: FindingsInput): Review {
  const subjects = servers.flatMap((server) => {
    const cost = measured.costs.get(server.id);
    return cost ? [subjectOf(server, cost, counting)] : [];
  });
  const defers = measured.request.deferral.when === 'always';
  return {
    subjects,
    faults: measured.faults,
    client,
    defers,
    window: counting.window,
    toolLimit,
    otherTools,
    uses,
  };
}

function editsOf(drafts: readonly RuleDraft[]): Map<Subject, NamedEdit[]> {
  const edits = drafts.flatMap(({ subject, rule, edit }) => (edit ? [{ ...edit, subject, rule }] : []));
  return groupBy(edits, ({ subject }) => subject);
}

function toFinding(draft: RuleDraft & Pick<Finding, 'saving'>): Finding {
  const { rule, subject, tools, title, message, actor, severity, saving, edit } = draft;
  return {
    rule,
    server: subject.server.id,
    tools,
    title,
    message,
    actor,
    severity,
    saving,
    drop: edit?.drop ?? [],
    ...(draft.anyCutHelps && { anyCutHelps: true }),
  };
}
