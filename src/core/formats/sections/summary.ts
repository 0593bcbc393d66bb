import { formatCompact, formatCount, formatShare, plural } from '../../../model/format';
import type { Report, Verdict } from '../../../model/report';
import { figureOf } from '../../../model/totals';
import {
  describeBasis,
  describeProvenance,
  FIGURE_LABELS,
  TOKENIZER_CAVEAT,
  VERDICT_ADVICE,
  VERDICT_LABELS,
} from '../../../model/wording';
import { changeFacts } from './changes';
import { type Fact, factsOf, remarkIf, type RenderOptions, type Section, type Tone } from './outline';
import { describeGaps } from './trouble';

const VERDICT_TONES: Record<Verdict, Tone> = {
  healthy: 'good',
  watch: 'caution',
  over_budget: 'bad',
  critical: 'bad',
};

/** The conclusion: the verdict, the limits that were set, and what the figure leaves out. */
export function summarySection(report: Report, options: RenderOptions): Section {
  const changes = options.diff ? changeFacts(options.diff, options) : [];
  return { blocks: factsOf([...changes, ...summaryFacts(report)]) };
}

export function summaryFacts(report: Report): Fact[] {
  if (report.total.measuredServers === 0) return [nothingFact(report)];
  return [verdictFact, heaviestClientFact, partialFact, budgetFact, toolSearchFact, agentFact, savingFact]
    .map((factOf) => factOf(report))
    .filter((fact) => fact !== null);
}

/** How the figures were made. */
export function basisSection(report: Report): Section {
  const { clientInfo, total, clients } = report;
  const sentences = [
    `Basis: ${describeBasis(report)}.`,
    ...(clientInfo
      ? [describeProvenance(clientInfo.name, clientInfo.provenance)]
      : describeClientRules(clients)),
    ...([total, ...clients].some(({ approximate }) => approximate) ? ['≈ marks an approximate count.'] : []),
    ...(clientInfo?.unseen ? [clientInfo.unseen] : []),
    TOKENIZER_CAVEAT,
  ];
  return { blocks: remarkIf(total.measuredServers > 0, sentences.join(' ')) };
}

/** How the figure that the budget applies to stands against it. Null when there is no budget. */
export function describeBudget({ budget }: Report): string | null {
  if (!budget) return null;
  const { limit, exceeded, tokens, client } = budget;
  const subject = client === null ? 'The total' : `${client}, the heaviest client,`;
  const distance = `${plural(Math.abs(tokens - limit), 'token')} ${exceeded ? 'over' : 'under'}`;
  const margin = tokens === limit ? 'exactly at' : distance;
  return `${subject} is ${margin} the budget of ${formatCount(limit)}.`;
}

function describeClientRules(clients: Report['clients']): string[] {
  const known = clients.flatMap(({ name, provenance }) =>
    provenance ? `${name} ${provenance.version} (${provenance.evidence})` : [],
  );
  return known.length > 0 ? [`Request rules: ${known.join(', ')}.`] : [];
}

function nothingFact(report: Report): Fact {
  if (!report.total.complete) return { label: 'Unknown', text: 'No server could be weighed.', tone: 'bad' };
  const text = report.servers.some((row) => row.inView)
    ? 'Every MCP server that was found is switched off.'
    : 'No MCP server was found.';
  return { label: 'No servers', text, tone: 'caution' };
}

function verdictFact({ total, figure, window }: Report): Fact {
  const other = figure === 'loaded' ? 'up-front' : 'loaded';
  const both = ` ${FIGURE_LABELS[figure]} (${formatCount(figureOf(total, other))} ${FIGURE_LABELS[other]})`;
  const tokens = `${total.approximate ? '≈' : ''}${plural(figureOf(total, figure), 'token')}`;
  const count = `${total.complete ? '' : 'At least '}${tokens}${total.tokens === total.upFront ? '' : both}`;
  const text = `${count}, ${formatShare(total.share)} of a ${formatCompact(window)} window.`;
  const verdict = { label: VERDICT_LABELS[total.verdict], tone: VERDICT_TONES[total.verdict] };
  if (verdict.tone === 'bad') return { ...verdict, text };
  // What is missing can only make it worse, so a bad verdict stands and a good one does not.
  return total.complete
    ? { ...verdict, text: `${text} ${VERDICT_ADVICE[total.verdict]}` }
    : { label: 'So far', tone: 'caution', text };
}

/** The total of several clients is not what any one of them sends. */
function heaviestClientFact({ clientInfo, clients: [heaviest, ...others] }: Report): Fact | null {
  if (clientInfo || !heaviest || others.length === 0) return null;
  const tokens = `${heaviest.approximate ? '≈' : ''}${plural(figureOf(heaviest, heaviest.figure), 'token')}`;
  return {
    label: 'Per client',
    text: `Each has a context of its own. ${heaviest.name} is the heaviest: ${tokens}, ${formatShare(heaviest.share)}.`,
  };
}

function partialFact(report: Report): Fact | null {
  return report.total.complete
    ? null
    : { label: 'Partial', text: describeGaps(report).join(' '), tone: 'caution' };
}

function budgetFact(report: Report): Fact | null {
  const text = describeBudget(report);
  if (text === null) return null;
  if (report.budget?.exceeded) return { label: 'Your budget', text, tone: 'bad' };
  return report.total.complete
    ? { label: 'Your budget', text, tone: 'good' }
    : {
        label: 'Your budget',
        text: `${text} That proves nothing while the total is partial.`,
        tone: 'caution',
      };
}

function toolSearchFact({ total }: Report): Fact | null {
  if (total.withToolSearch === null) return null;
  return {
    label: 'Tool search',
    text: `A model that has it would get ${plural(total.withToolSearch, 'token')} up front.`,
  };
}

function agentFact({ clientInfo, figure }: Report): Fact | null {
  if (!clientInfo?.agent) return null;
  if (clientInfo.agent.isChosen)
    return {
      label: 'Custom agent',
      text: `These figures hold while the agent “${clientInfo.agent.name}” is chosen.`,
    };
  return {
    label: 'Custom agent',
    text: `${plural(figureOf(clientInfo.agent.total, figure), 'token')} with ${clientInfo.agent.file}.`,
  };
}

function savingFact({ combinedSaving }: Report): Fact | null {
  if (combinedSaving <= 0) return null;
  return { label: 'To save', text: `Acting on every finding would save ${plural(combinedSaving, 'token')}.` };
}
