import { formatList } from '../../../model/format';
import type { Report, ServerRow } from '../../../model/report';
import { activeRows } from '../../../model/totals';
import { loadsOnDemand, STATUS_LABELS } from '../../../model/wording';
import { itemsOf, type Item, type Section } from './outline';
import { describePath, describePlace } from './place';

/** What could not be weighed or read, each with its cause and next step. */
export function troubleSections(report: Report): Section[] {
  const rows = activeRows(report);
  const notes = rows
    .filter((row) => row.notes.length > 0)
    .map((row) => ({ title: row.id, lines: row.notes }));
  const onDemand = report.servers.filter((row) => row.inView && loadsOnDemand(row));
  return [
    { title: 'Notes', folded: true, blocks: itemsOf(notes) },
    { title: 'Not weighed', blocks: itemsOf(rows.filter((row) => row.cost === null).map(unmeasuredItem)) },
    { title: 'Not counted', blocks: itemsOf(onDemand.map(onDemandItem)) },
    problemSection(report),
  ];
}

/** What the total leaves out, a sentence for each kind. Empty when nothing is missing. */
export function describeGaps(report: Report): string[] {
  const rows = activeRows(report);
  const errors = report.problems.filter(({ severity }) => severity === 'error');
  const gaps: [string, string[]][] = [
    ['Not weighed:', rows.filter(({ cost }) => cost === null).map(({ id }) => id)],
    ['A tool could not be counted in', rows.filter(({ cost }) => cost?.partial).map(({ id }) => id)],
    ['Servers may be missing from', [...new Set(errors.map(({ file }) => describePath(file)))]],
  ];
  return gaps.flatMap(([lead, names]) => (names.length > 0 ? `${lead} ${formatList(names)}.` : []));
}

export function problemSection({ problems }: Report): Section {
  const items = problems.map((problem): Item => ({
    title: describePlace(problem),
    aside: problem.severity,
    lines: [problem.message],
    tone: problem.severity === 'error' ? 'bad' : 'caution',
  }));
  return { title: 'Problems in config files', blocks: itemsOf(items) };
}

function onDemandItem(row: ServerRow): Item {
  return { ...unmeasuredItem(row), title: row.id, tone: 'muted' };
}

function unmeasuredItem(row: ServerRow): Item {
  const [source] = row.sources;
  return {
    title: `${row.id}: ${STATUS_LABELS[row.status]}`,
    aside: source && describePlace(source),
    lines: row.problem?.message.split('\n') ?? [],
    tone: row.status === 'failed' ? 'bad' : 'caution',
  };
}
