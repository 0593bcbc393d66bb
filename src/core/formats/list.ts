import type { Report } from '../../model/report';
import { renderListJson } from './json';
import { listSections } from './sections/launches';
import type { RenderOptions } from './sections/outline';
import { printForTerminal } from './terminal';

/** What would run, and from where. */
export function renderList(format: 'table' | 'json', report: Report, options: RenderOptions): string {
  return format === 'json' ? renderListJson(report) : printForTerminal(listSections(report), options);
}
