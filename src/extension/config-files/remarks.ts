import type { Finding } from '../../model/finding';
import { formatList, plainLine, plural } from '../../model/format';
import type { ConfigProblem, Place, Report, Status } from '../../model/report';
import { ruleName } from '../../model/rule-names';
import { describeNotableGrowth } from '../../model/wording';
import { type Action, action, stepsFor } from '../ui/commands';
import { type ServerPlace, serverPlaces } from './server-places';

/** A diagnostic and its quick fixes, before it has a range. */
export interface Remark extends Pick<ConfigProblem, 'file' | 'line' | 'keyPath' | 'fix'> {
  severity: ConfigProblem['severity'] | Finding['severity'];
  code: string;
  message: string;
  actions: Action[];
  /** The entry that wins over this one. */
  shadowedBy: Place | null;
}

export const STATUSES_WITH_A_REMARK: readonly Status[] = ['failed', 'needs_auth', 'shadowed'];
const SEVERITY_ORDER = ['warning', 'information', 'hint'] as const;

/** Everything that the report has to say inside config files. */
export function remarksOf(report: Report): Remark[] {
  const onServers = serverPlaces(report).flatMap((place) => [
    ...statusRemarks(place),
    ...growthRemarks(place),
    ...findingRemarks(place),
  ]);
  const onFiles = report.problems.map((problem) => ({
    ...problem,
    code: 'config',
    actions: [],
    shadowedBy: null,
  }));
  // Several clients can read one file, and an entry that cannot start may be a config problem too.
  const distinct = new Map<string, Remark>();
  for (const remark of [...onServers, ...onFiles]) {
    const message = remark.message.split('\n').map(plainLine).join('\n');
    distinct.set(JSON.stringify([remark.file, remark.line, remark.keyPath, message]), { ...remark, message });
  }
  return [...distinct.values()];
}

function statusRemarks(place: ServerPlace): Remark[] {
  const { status, problem, shadowedBy } = place.source;
  if (!problem || !STATUSES_WITH_A_REMARK.includes(status)) return [];
  if (status === 'shadowed')
    return [{ ...remarkOn(place, 'hint', problem.code, problem.message, []), shadowedBy }];
  const actions = [...stepsFor(place.row, place.source), action('Show Log', 'showLog')];
  return [
    remarkOn(place, status === 'failed' ? 'error' : 'information', problem.code, problem.message, actions),
  ];
}

function growthRemarks(place: ServerPlace): Remark[] {
  const { id } = place.row;
  const growth = place.detail?.growth;
  if (!growth?.unacknowledged) return [];
  const caveat =
    growth.comparable === false ? ` ${growth.reason ?? 'The two weighings are not comparable.'}` : '';
  const message = `${place.source.name} ${describeNotableGrowth(growth)}. See what changed, or acknowledge it.${caveat}`;
  return [
    remarkOn(place, 'warning', 'growth', message, [
      action('Show what changed', 'showChanges', id),
      action('Acknowledge the growth', 'acknowledgeGrowth', id),
    ]),
  ];
}

/** The editor shows diagnostics above a hover, so advice that only an author can follow is left to the hover's end. */
function findingRemarks(place: ServerPlace): Remark[] {
  const { row, source, detail } = place;
  const findings = detail?.findings.filter(({ actor }) => actor === 'user') ?? [];
  return [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const ofRule = findings.filter((finding) => finding.rule === rule);
    const severity =
      SEVERITY_ORDER.find((level) => ofRule.some((finding) => finding.severity === level)) ?? 'hint';
    const drop = [...new Set(ofRule.flatMap((finding) => finding.drop))];
    const trims = [
      action(
        `Switch off ${drop.length > 2 ? `these ${plural(drop.length, 'tool')}` : formatList(drop)}…`,
        'dropTools',
        source.client,
        row.id,
        ...drop,
      ),
      action('Fit to budget…', 'fitToBudget', source.client),
    ];
    const otherFix =
      rule === 'server_options'
        ? action('Choose which tools it lists…', 'tryOptions', source.client, row.id)
        : action('Show its tools', 'showPanel', row.id);
    return remarkOn(place, severity, rule, ofRule.map(({ message }) => message).join('\n'), [
      ...(drop.length > 0 ? trims : [otherFix]),
      action(`Hide “${ruleName(rule)}” for ${source.name}`, 'disableRule', rule, row.id),
      action(`Hide “${ruleName(rule)}” everywhere`, 'disableRule', rule),
    ]);
  });
}

function remarkOn(
  { source }: ServerPlace,
  severity: Remark['severity'],
  code: string,
  message: string,
  actions: Action[],
): Remark {
  const { file, line, keyPath } = source;
  return { file, line, keyPath, severity, code, message, actions, fix: null, shadowedBy: null };
}
