// GitHub Actions shows a line of this form on the file and line that it names.
import { relative } from 'node:path';
import { describeGrowthLimit } from '../core/formats/sections/changes';
import { plainLine, tokenFormat } from '../model/format';
import type { Place, Report } from '../model/report';
import { activeRows } from '../model/totals';
import { describeBudget } from '../model/verdict';
import { STATUS_LABELS } from '../model/wording';
import { barredFindings, type Gates, isGated } from './gates';

/** `root` is the folder of the checkout. */
export function annotationsOf(report: Report, gates: Gates, root: string): string[] {
  const { budget, project, problems } = report;
  const { diff, maxGrowth } = gates;
  const rows = activeRows(report);
  const placeOf = (id: string | undefined): Place | undefined =>
    rows.find((row) => row.id === id)?.sources[0];
  const line = (
    level: 'error' | 'warning',
    place: Pick<Place, 'file' | 'line'> | undefined,
    message: string,
  ): string => {
    const where =
      place && `file=${escapeProperty(relative(root, place.file).replaceAll('\\', '/'))},line=${place.line},`;
    return `::${level} ${where ?? ''}title=MCP Tare::${plainLine(message).replaceAll('%', '%25')}`;
  };
  const doubt = isGated(report, gates) ? 'error' : 'warning';
  const growthLimit =
    diff && maxGrowth !== null && diff.delta > maxGrowth ? describeGrowthLimit(diff, maxGrowth) : null;

  return [
    ...(budget?.exceeded
      ? [
          line(
            'error',
            project?.decides.includes('budget') ? project : placeOf(rows[0]?.id),
            describeBudget(budget),
          ),
        ]
      : []),
    ...(diff?.servers ?? []).flatMap(({ id, change, delta, comparable, reason }) => [
      ...(growthLimit !== null && delta > 0
        ? [
            line(
              'error',
              placeOf(id),
              `${id} ${change === 'added' ? 'is new, and adds' : 'has grown by'} ${tokenFormat(report).words(delta)}. ${growthLimit}`,
            ),
          ]
        : []),
      ...(comparable === false
        ? [line(doubt, placeOf(id), `${id} is not comparable with its snapshot. ${reason ?? ''}`)]
        : []),
    ]),
    ...barredFindings(report, gates).map(({ server, message }) =>
      line('error', placeOf(server), `${server}: ${message}`),
    ),
    ...rows
      .filter(({ cost }) => !cost)
      .map(({ id, status, problem, sources }) =>
        line(doubt, sources[0], `${id}: ${problem?.message ?? STATUS_LABELS[status]}`),
      ),
    ...problems.map((problem) =>
      line(problem.severity === 'error' ? doubt : 'warning', problem, problem.message),
    ),
  ];
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}
