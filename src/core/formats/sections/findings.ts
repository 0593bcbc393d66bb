import type { Finding } from '../../../model/finding';
import { formatCount, plural } from '../../../model/format';
import type { Report } from '../../../model/report';
import { type Item, itemsOf, remarkIf, type RenderOptions, type Section } from './outline';

/** Each takes several lines, and more of them would push the figures off the screen. */
const DEFAULT_FINDINGS = 5;

export function findingSection({ findings }: Report, { top = DEFAULT_FINDINGS }: RenderOptions): Section {
  const shown = findings.slice(0, top);
  const hidden = findings.length - shown.length;
  return {
    title: 'Findings, in fix order',
    folded: true,
    blocks: [
      ...itemsOf(shown.map(findingItem)),
      ...remarkIf(
        hidden > 0,
        `${plural(hidden, 'finding')} not shown. --top ${findings.length} shows them all.`,
      ),
    ],
  };
}

export function findingItem({ server, title, message, rule, saving, severity }: Finding): Item {
  return {
    title: `${server}: ${title}`,
    aside: saving === null ? rule : `saves ${formatCount(saving)} · ${rule}`,
    lines: [message],
    tone: severity === 'warning' ? 'caution' : 'muted',
  };
}
