import type { Report, ServerRow } from '../../../model/report';
import { statusLabel } from '../../../model/wording';
import { factsOf, itemsOf, type Fact, type Item, type Section } from './outline';
import { describePlace } from './place';
import { problemSection } from './trouble';

const EMPTY_FOLDER = 'an empty folder, until it is approved for this project';

/** What would run, and from where. */
export function listSections(report: Report): Section[] {
  const isEmpty = report.servers.length === 0 && report.problems.length === 0;
  return [
    ...report.servers.map((row) => ({ blocks: itemsOf([listItem(row)]) })),
    problemSection(report),
    { blocks: factsOf(isEmpty ? [{ label: 'No servers', text: 'No MCP server was found.' }] : []) },
  ];
}

/** The servers that wait for consent, numbered so that the user can choose among them. */
export function approvalSections(rows: readonly ServerRow[]): Section[] {
  return rows.map((row, index) => ({
    blocks: itemsOf([
      {
        title: `${index + 1}. ${row.id}`,
        facts: launchFacts(row, row.launch?.cwd),
        lines: row.status === 'failed' && row.problem ? [row.problem.message] : [],
        tone: 'caution',
      },
    ]),
  }));
}

function listItem(row: ServerRow): Item {
  const isReady = row.status === 'ok' || (row.status === 'not_weighed' && row.problem === null);
  return {
    title: row.id,
    aside: isReady ? undefined : statusLabel(row),
    facts: launchFacts(row, row.launch?.inEmptyFolder ? EMPTY_FOLDER : row.launch?.cwd),
    lines: row.problem && row.status !== 'needs_approval' ? [row.problem.message] : [],
    tone: isReady ? 'good' : 'caution',
  };
}

/** All that a user agrees to by letting a server start. Nothing in it is shortened. */
function launchFacts({ launch, transport, sources }: ServerRow, folder: string | null = null): Fact[] {
  const facts: Fact[] = [
    { label: transport === 'stdio' ? 'runs' : 'calls', text: launch?.target ?? '' },
    { label: 'in', text: folder ?? '' },
    { label: 'env', text: launch?.envNames.join(', ') ?? '' },
    { label: 'headers', text: launch?.headerNames.join(', ') ?? '' },
    ...(launch?.cautions ?? []).map((text): Fact => ({ label: 'caution', text, tone: 'caution' })),
    ...sources.map((source) => ({
      label: 'from',
      text: `${describePlace(source)} (${source.clientName}, ${source.scope})`,
    })),
  ];
  return facts.filter(({ text }) => text !== '').map((fact) => ({ tone: 'muted', ...fact }));
}
