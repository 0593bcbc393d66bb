import { describeGrowthLimit, describeIncomparable } from '../core/formats/sections/changes';
import { describeGaps } from '../core/formats/sections/trouble';
import type { Diff } from '../model/diff';
import { type Finding, isNamedIn } from '../model/finding';
import type { Report } from '../model/report';
import { describeBudget } from '../model/verdict';
import { loadsOnDemand } from '../model/wording';
import { EXIT } from './exit-codes';

export interface Gates {
  diff: Diff | null;
  /** In tokens. */
  maxGrowth: number | null;
  strict: boolean;
  /** Each is `rule`, or `rule:server`. */
  failOn?: readonly string[];
  disabledRules?: readonly string[];
  /** Those that the report cannot tell. */
  doubts?: readonly string[];
}

export function isGated(report: Report, { maxGrowth, strict, failOn = [] }: Gates): boolean {
  return report.budget !== null || maxGrowth !== null || strict || failOn.length > 0;
}

/** The exit code of a run, and every reason why it is not 0. A broken limit wins over a doubt. */
export function judge(report: Report, gates: Gates): { code: number; reasons: string[] } {
  const broken = brokenLimits(report, gates);
  const doubts = isGated(report, gates)
    ? [...gateDoubts(report, gates.diff), ...idleRules(report, gates), ...(gates.doubts ?? [])]
    : totalFailure(report);
  const code = broken.length > 0 ? EXIT.overLimit : doubts.length > 0 ? EXIT.unmeasured : EXIT.fine;
  return { code, reasons: [...broken, ...doubts] };
}

export function barredFindings({ findings, servers }: Report, { failOn = [] }: Gates): Finding[] {
  const inView = new Set(servers.flatMap(({ id, inView: isInView }) => (isInView ? id : [])));
  return findings.filter((finding) => inView.has(finding.server) && isNamedIn(failOn, finding));
}

function brokenLimits(report: Report, gates: Gates): string[] {
  const { diff, maxGrowth } = gates;
  return [
    report.budget?.exceeded ? describeBudget(report.budget) : null,
    diff && maxGrowth !== null && diff.delta > maxGrowth ? describeGrowthLimit(diff, maxGrowth) : null,
    ...barredFindings(report, gates).map(
      ({ server, rule, message }) => `${server} fails on ${rule}: ${message}`,
    ),
  ].filter((reason) => reason !== null);
}

function gateDoubts(report: Report, diff: Diff | null): string[] {
  const gaps = describeGaps(report);
  const incomparable = diff && describeIncomparable(diff);
  return [
    ...gaps,
    ...(report.servers.every(loadsOnDemand) && gaps.length === 0
      ? ['No MCP server was found, so there is nothing to check.']
      : []),
    ...(incomparable === null ? [] : [incomparable]),
  ];
}

/** A rule that cannot be found would pass for ever. */
function idleRules({ servers, leftOut }: Report, gates: Gates): string[] {
  const { failOn = [], disabledRules = [] } = gates;
  const names = new Set([...servers.flatMap(({ id, name }) => [id, name]), ...leftOut]);
  return failOn.flatMap((text) => {
    const [rule = '', server] = text.split(/:(.*)/s);
    const lead = `Nothing can fail on ${text}, as`;
    if (disabledRules.includes(rule) || disabledRules.includes(text)) return `${lead} that rule is disabled.`;
    if (server !== undefined && !names.has(server)) return `${lead} there is no server of that name.`;
    return [];
  });
}

function totalFailure(report: Report): string[] {
  return report.total.measuredServers === 0 ? describeGaps(report) : [];
}
