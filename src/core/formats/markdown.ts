import type { Finding } from '../../model/finding';
import { tokenFormat } from '../../model/format';
import type { Report } from '../../model/report';
import { foldFindings } from '../../model/small-findings';
import { printMarkdown } from './markdown-printer';
import type { Renderer } from './render';
import { changeSections, changeSummary, growthSection } from './sections/changes';
import { clientSection, eachEntryOnce } from './sections/clients';
import { serverSection } from './sections/costs';
import { findingSection, listFindings } from './sections/findings';
import { remarkIf } from './sections/outline';
import { basisSection, summarySection } from './sections/summary';
import { toolSections } from './sections/tools';
import { troubleSections } from './sections/trouble';
import { forSharing, inViewOnly } from './sharing';

/** For a pull-request comment: the conclusion comes first, then what changed. */
export const renderer: Renderer = {
  report(whole, options) {
    const report = eachEntryOnce(whole);
    return printMarkdown([
      summarySection(whole, options),
      ...(options.diff ? changeSections(options.diff, options) : []),
      clientSection(report),
      serverSection(report),
      ...troubleSections(whole),
      ...toolSections(report, options),
      findingSection(whole, options),
      basisSection(whole),
    ]);
  },
  diff: (diff, options) => printMarkdown([changeSummary(diff, options), ...changeSections(diff, options)]),
};

/** What the editor's panel shows, with its names for the servers. */
export function panelMarkdown(whole: Report, project: string | undefined, hasTicks: boolean): string {
  const { servers, findings, problems, request, ...rest } = inViewOnly(forSharing(whole, project));
  const labels = new Map(servers.map(({ id, label }) => [id, label]));
  const labelOf = (id: string): string => labels.get(id) ?? id;
  const labelled = (finding: Finding): Finding => ({ ...finding, server: labelOf(finding.server) });
  const { shown, small } = foldFindings(findings, whole);
  const report = {
    ...rest,
    servers: servers.map((row) => ({ ...row, id: row.label })),
    findings: findings.map(labelled),
    problems,
    request: {
      ...request,
      overheads: request.overheads.map((own) => ({ ...own, servers: own.servers.map(labelOf) })),
    },
  };
  const ticks = 'The panel has ticks that are not applied. These figures are without them.';
  return printMarkdown([
    summarySection(report, {}),
    { blocks: remarkIf(hasTicks, ticks) },
    serverSection(report),
    growthSection(report),
    ...troubleSections(report),
    ...toolSections(report, {}),
    listFindings(
      { shown: shown.map(labelled), small },
      tokenFormat(report),
      'The panel’s Findings tab lists every finding.',
    ),
    basisSection(report),
  ]);
}
