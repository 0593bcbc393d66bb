import type { Report } from '../../../model/report';
import { maskToolText } from '../../secrets/mask';
import type { Books } from './books';
import { secretsOfServer } from '../../inventory/consent';

/** Masks the names and quotations in a report, for a server that put a secret into its tools. */
export function maskNames(report: Report, { rows }: Books): Report {
  const leaking = [...rows.values()].filter(
    ({ line: { reading } }) => reading.found?.masked !== reading.found?.snapshot,
  );
  if (leaking.length === 0) return report;
  const secrets = leaking.map(({ line }) => secretsOfServer(line.server));
  const mask = (text: string): string => secrets.reduce((masked, own) => maskToolText(masked, own), text);
  return {
    ...report,
    servers: report.servers.map((row) => ({
      ...row,
      cost: row.cost && {
        ...row.cost,
        tools: row.cost.tools.map((tool) => ({ ...tool, name: mask(tool.name) })),
      },
    })),
    findings: report.findings.map((finding) => ({
      ...finding,
      title: mask(finding.title),
      message: mask(finding.message),
      tools: finding.tools.map(mask),
      drop: finding.drop.map(mask),
    })),
  };
}
