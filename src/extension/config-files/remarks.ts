import type { Finding } from '../../model/finding';
import { formatList, plainLine, plural } from '../../model/format';
import type { ConfigProblem, Place, Report } from '../../model/report';
import { isActive } from '../../model/totals';
import { type Action, action, nextStep } from '../ui/commands';
import { isCountedHere, type ServerPlace, serverPlaces } from './server-places';

/** A diagnostic and its quick fixes, before it has a range. */
export interface Remark extends Pick<ConfigProblem, 'file' | 'line' | 'keyPath' | 'fix'> {
  severity: ConfigProblem['severity'] | Finding['severity'];
  code: string;
  message: string;
  actions: Action[];
  /** The entry that wins over this one. */
  shadowedBy: Place | null;
}

/** These depend on the client that the row was counted for, so they are not repeated in another's file. */
const CLIENT_RULES = ['breaks_client', 'duplicate_server', 'duplicate_tool_name'];
const SEVERITY_ORDER = ['warning', 'information', 'hint'] as const;

/** Everything that the report has to say inside config files. */
export function remarksOf(report: Report): Remark[] {
  const onServers = serverPlaces(report).flatMap((place) => [
    ...statusRemarks(place),
    ...(isActive(place.source.status) ? [...growthRemarks(place), ...findingRemarks(place, report)] : []),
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
  if (!problem) return [];
  if (status === 'shadowed')
    return [{ ...remarkOn(place, 'hint', problem.code, problem.message, []), shadowedBy }];
  if (status !== 'failed' && status !== 'needs_auth') return [];
  const actions = [nextStep(place.row), action('Show Log', 'showLog')].filter((step) => step !== null);
  return [
    remarkOn(place, status === 'failed' ? 'error' : 'information', problem.code, problem.message, actions),
  ];
}

function growthRemarks(place: ServerPlace): Remark[] {
  const { id, growth } = place.row;
  if (!growth?.unacknowledged) return [];
  const caveat =
    growth.comparable === false ? ` ${growth.reason ?? 'The two weighings are not comparable.'}` : '';
  const message = `${place.source.name} has grown by ${plural(growth.unacknowledged, 'token')}. See what changed, or acknowledge it.${caveat}`;
  return [
    remarkOn(place, 'warning', 'growth', message, [
      action('Show what changed', 'showChanges', id),
      action('Acknowledge the growth', 'acknowledgeGrowth', id),
    ]),
  ];
}

function findingRemarks(place: ServerPlace, report: Report): Remark[] {
  const { row, source } = place;
  const findings = report.findings.filter(
    ({ server, rule }) => server === row.id && (isCountedHere(place) || !CLIENT_RULES.includes(rule)),
  );
  return [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const ofRule = findings.filter((finding) => finding.rule === rule);
    const severity =
      SEVERITY_ORDER.find((level) => ofRule.some((finding) => finding.severity === level)) ?? 'hint';
    const drop = [...new Set(ofRule.flatMap((finding) => finding.drop))];
    const trims = [
      action(
        `Drop ${drop.length > 2 ? `these ${plural(drop.length, 'tool')}` : formatList(drop)}…`,
        'dropTools',
        source.client,
        row.id,
        ...drop,
      ),
      action('Fit to budget…', 'fitToBudget', source.client),
    ];
    return remarkOn(place, severity, rule, ofRule.map(({ message }) => message).join('\n'), [
      ...(drop.length > 0 ? trims : []),
      action(`Switch off ${rule} for ${row.id}`, 'disableRule', rule, row.id),
      action(`Switch off ${rule} everywhere`, 'disableRule', rule),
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
