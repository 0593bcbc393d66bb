import type { Finding } from '../../../model/finding';
import { formatList, plural, tokenFormat, type TokenFormat } from '../../../model/format';
import type { Report } from '../../../model/report';
import { describeSmall, type FoldedFindings, foldFindings } from '../../../model/small-findings';
import { eachEntryOnce } from './clients';
import { type Item, itemsOf, remarkIf, type RenderOptions, type Section } from './outline';

/** Each takes several lines, and more of them would push the figures off the screen. */
const DEFAULT_FINDINGS = 5;

export function findingSection(
  whole: Report,
  { top = DEFAULT_FINDINGS, allFindings }: RenderOptions,
): Section {
  const { findings } = eachEntryOnce(whole);
  const format = tokenFormat(whole);
  if (allFindings) return listFindings({ shown: findings, small: [] }, format, '');
  return listFindings(foldFindings(findings, whole), format, '--all-findings shows every finding.', top);
}

/** `way` says how to see those that are left out. */
export function listFindings(
  { shown, small }: FoldedFindings,
  format: TokenFormat,
  way: string,
  top = Infinity,
): Section {
  const listed = shown.slice(0, top);
  const beyond = shown.length - listed.length;
  const rest = [
    ...(beyond > 0 ? [plural(beyond, top > 0 ? 'more finding' : 'finding')] : []),
    ...(small.length > 0 ? [describeSmall(small)] : []),
  ];
  return {
    title: 'Findings, in fix order',
    folded: true,
    blocks: [
      ...itemsOf(listed.map((finding) => findingItem(finding, format))),
      ...remarkIf(rest.length > 0, `Not shown: ${formatList(rest)}. ${way}`),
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
