// GitHub Actions shows a line of this form on the file and line that it names.
import { relative } from 'node:path';
import { describeGrowthLimit } from '../core/formats/sections/changes';
import { plainLine, tokenFormat } from '../model/format';
import type { Place, Report } from '../model/report';
import { activeRows } from '../model/totals';
import { describeBudget } from '../model/verdict';
import { STATUS_LABELS } from '../model/wording';
import { barredFindings, type Gates, isGated } from './gates';
import { output } from './output';

interface Annotation {
  level: 'error' | 'warning';
  place: Pick<Place, 'file' | 'line'> | undefined;
  message: string;
}

export function annotate(annotations: readonly Annotation[]): void {
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE: root = process.cwd() } = process.env;
  if (GITHUB_ACTIONS !== 'true') return;
  for (const { level, place, message } of annotations) {
    const where =
      place && `file=${escapeProperty(relative(root, place.file).replaceAll('\\', '/'))},line=${place.line},`;
    // Standard output may be going into a job's summary, and the runner reads both streams.
    output.stderr(`::${level} ${where ?? ''}title=MCP Tare::${plainLine(message).replaceAll('%', '%25')}\n`);
  }
}

export function annotationsOf(report: Report, gates: Gates): Annotation[] {
  const { budget, project, problems } = report;
  const { diff, maxGrowth } = gates;
  const rows = activeRows(report);
  const placeOf = (id: string | undefined): Place | undefined =>
    rows.find((row) => row.id === id)?.sources[0];
  const line = (level: Annotation['level'], place: Annotation['place'], message: string): Annotation => ({
    level,
    place,
    message,
  });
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
