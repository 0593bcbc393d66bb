import type { Finding } from '../../../model/finding';
import { plural, tokenFormat, type TokenFormat } from '../../../model/format';
import type { Report } from '../../../model/report';
import { type Item, itemsOf, remarkIf, type RenderOptions, type Section } from './outline';

/** Each takes several lines, and more of them would push the figures off the screen. */
const DEFAULT_FINDINGS = 5;

export function findingSection(report: Report, { top = DEFAULT_FINDINGS }: RenderOptions): Section {
  const { findings } = report;
  const shown = findings.slice(0, top);
  const hidden = findings.length - shown.length;
  return {
    title: 'Findings, in fix order',
    folded: true,
    blocks: [
      ...itemsOf(shown.map((finding) => findingItem(finding, tokenFormat(report)))),
      ...remarkIf(
        hidden > 0,
        `${plural(hidden, 'finding')} not shown. --top ${findings.length} shows them all.`,
      ),
    ],
  };
}

export function findingItem(
  { server, title, message, rule, saving, severity }: Finding,
  format: TokenFormat,
): Item {
  return {
    title: `${server}: ${title}`,
    aside: saving === null ? rule : `saves ${format.count(saving)} · ${rule}`,
    lines: [message],
    tone: severity === 'warning' ? 'caution' : 'muted',
  };
}
