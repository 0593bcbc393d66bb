import { type Finding, isNamedIn } from './finding';
import { plural } from './format';
import type { Report, ServerRow } from './report';

/** A small saving is under both: in tokens, and as a share of its server. */
const SMALL = { tokens: 100, share: 0.05 };

export interface FoldedFindings {
  shown: Finding[];
  /** Every view for people has one line for these. The JSON and the gates know no difference. */
  small: Finding[];
}

/**
 * Sets apart the findings that are not worth an author's time. What the user can fix is never among them, as
 * that takes one click, and neither is what breaks a client or fails a gate.
 */
export function foldFindings(
  findings: readonly Finding[],
  { servers, failOn }: Pick<Report, 'failOn'> & { servers: readonly Pick<ServerRow, 'id' | 'tokens'>[] },
): FoldedFindings {
  const sizes = new Map(servers.map(({ id, tokens }) => [id, tokens]));
  const isSmall = (finding: Finding): boolean => {
    const { rule, server, actor, severity, saving } = finding;
    if (saving === null || actor !== 'author' || severity !== 'hint' || rule === 'breaks_client')
      return false;
    return (
      saving < Math.min(SMALL.tokens, (sizes.get(server) ?? 0) * SMALL.share) && !isNamedIn(failOn, finding)
    );
  };
  return { shown: findings.filter((finding) => !isSmall(finding)), small: findings.filter(isSmall) };
}

/** `4 small findings that each save under 100 tokens` */
export function describeSmall({ length }: readonly Finding[]): string {
  return `${plural(length, 'small finding')} that ${length > 1 ? 'each save' : 'saves'} under ${SMALL.tokens} tokens`;
}
