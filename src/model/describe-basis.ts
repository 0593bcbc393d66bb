// How figures were made, and how far they can be trusted. The errors are those of the table in docs/models.md.
import type { Family, Model, Provenance } from './basis';
import { COST_IN_USE_BASIS } from './describe-usage';
import { formatCompact } from './format';
import type { ClientTotal, Report, Total } from './report';

export const TOKENIZER_CAVEAT =
  'Counts are the size of what is sent, not a bill. Claude and Gemini have other tokenizers.';

/** `Claude Code · Opus 5.6`, or without a model `Codex · 200k window · o200k_base` */
export function describeBasis({ clientInfo, method, model, window, encoding }: Report): string {
  const plain = [method !== 'client' && `${method} method`, `${formatCompact(window)} window`, encoding];
  return [clientInfo?.name, ...(model ? [model.name] : plain)].filter(Boolean).join(' · ');
}

/** `Claude Code · Opus 5.6`, or the client's name alone. */
export function describeClient({ name, model }: Pick<ClientTotal, 'name' | 'model'>): string {
  return model ? `${name} · ${model.name}` : name;
}

export function describeProvenance(clientName: string, provenance: Provenance | null): string {
  if (!provenance) return `What ${clientName} sends is not known, so this is the generic count.`;
  if (provenance.evidence === 'announced')
    return `${clientName} announced in ${provenance.version} that it sends only tool names up front. Its exact request is not known, so both figures are generic counts.`;
  const how = provenance.evidence === 'captured' ? 'captured from' : 'read in the source of';
  return `Request rules ${how} ${clientName} ${provenance.version} (${provenance.shape}).`;
}

const EVIDENCE: Record<Family, { error: string; newest: number }> = {
  claude: {
    error: 'On 12 real servers, the estimate for Opus 5 was off by 1.6% on average and 3.8% at worst.',
    newest: 5,
  },
  'older-claude': {
    error:
      'On 8 recorded tool lists, the estimate for Sonnet 4 to 4.6 was typically off by 2.5%, and by 15% at worst.',
    newest: 4.6,
  },
  openai: {
    error:
      'On 139 small tool lists, the estimate for GPT-4o to GPT-5.6 was typically exact, but off by 5% on average and 94% at worst. No list over 700 tokens is on record.',
    newest: 5.6,
  },
  gemini: {
    error:
      'On 27 small tool lists, the estimate for Gemini 3 was typically off by 2.2%, and by 53% at worst. No list over 300 tokens is on record.',
    newest: 3.6,
  },
};

const GEMINI_2_ERROR =
  'On 55 small tool lists, that count was typically off by 10% for Gemini 2, and by 233% at worst.';

/** Where a model's name came from, when the user did not give it. */
function describeSource({ name, source }: Model, clientName = 'the client'): string | null {
  if (source === 'project') return `${name} is the model that the project’s mcp-tare.json names.`;
  if (source === 'client') return `${name} is the model that is chosen in ${clientName}.`;
  return source === 'default'
    ? `${name} is the default of ${clientName}. No other model could be read from its settings.`
    : null;
}

/** The measured error of a model's figures, and where there is no evidence. */
export function describeEstimate(
  model: Model,
  { tokens, upFront }: Pick<Total, 'tokens' | 'upFront'>,
): string {
  const { id, name, family, version, prices } = model;
  const unlisted = prices
    ? []
    : [`${name} is not in the table of models, so it has no price and its window is assumed.`];
  if (family === null)
    return [
      `How ${name} counts is not known, so this is the o200k_base count of what is sent.`,
      ...(id.startsWith('gemini-2') ? [GEMINI_2_ERROR] : []),
      ...unlisted,
    ].join(' ');
  const { error, newest } = EVIDENCE[family];
  return [
    `Figures in the tokens of ${name} are estimates, rounded to three digits.`,
    error,
    ...(version > newest || version === 0
      ? [`No count by ${name} is on record, so it is assumed to count alike.`]
      : []),
    ...(tokens === upFront ? [] : ['The up-front figure is mostly names, for which no count is on record.']),
    ...unlisted,
  ].join(' ');
}

/** All that there is to say about how a report was counted, a paragraph each. */
export function explainBasis(report: Report): string[] {
  const { model, clientInfo, total } = report;
  const paragraphs = [
    model && describeSource(model, clientInfo?.name ?? report.clients.find((client) => client.model)?.name),
    model && describeEstimate(model, total),
    model && clientInfo?.caveat,
    clientInfo && describeProvenance(clientInfo.name, clientInfo.provenance),
    clientInfo?.unseen,
    clientInfo?.usage?.history && COST_IN_USE_BASIS,
    clientInfo?.usage?.history && clientInfo.usage.caveat,
    !model && TOKENIZER_CAVEAT,
  ];
  return paragraphs.filter((paragraph) => typeof paragraph === 'string');
}
