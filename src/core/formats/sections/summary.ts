import { describeBasis, explainBasis } from '../../../model/describe-basis';
import { formatList, tokenFormat } from '../../../model/format';
import { describePrice, describeRewrite, priceOf } from '../../../model/money';
import type { Report } from '../../../model/report';
import { foldFindings } from '../../../model/small-findings';
import { describeSignIn, loginCommand } from '../../../model/sign-in';
import { activeRows, figureOf } from '../../../model/totals';
import { judgeReport, leadsWithClients, worstFirst } from '../../../model/verdict';
import { FIGURE_LABELS, loadsOnDemand } from '../../../model/wording';
import { changeFacts } from './changes';
import { clientFacts, describeFigure, isSumOfClients } from './clients';
import { type Fact, factsOf, remarkIf, type RenderOptions, type Section } from './outline';
import { describePlace } from './place';
import { describeGaps } from './trouble';

/** The options that count as the editor does. */
export const OWN_BASIS = '--model auto --figure auto';

/** The conclusion: the verdict, the limits that were set, and what the figure leaves out. */
export function summarySection(report: Report, options: RenderOptions): Section {
  const changes = options.diff ? changeFacts(options.diff, options) : [];
  return { blocks: factsOf([...changes, ...summaryFacts(report)]) };
}

export function summaryFacts(report: Report): Fact[] {
  if (report.total.measuredServers === 0) return [nothingFact(report), ...leftOutFacts(report)];
  const verdicts = leadsWithClients(report) ? clientFacts(report) : [verdictFact(report)];
  const others = [projectFact, inUseFact, partialFact, toolSearchFact, agentFact, priceFact, savingFact];
  return [
    ...verdicts,
    ...leftOutFacts(report),
    ...signInFacts(report),
    ...others.map((factOf) => factOf(report)),
  ].filter((fact) => fact !== null);
}

/** How the figures were made. */
export function basisSection(report: Report): Section {
  const { total, clients, model } = report;
  const sentences = leadsWithClients(report)
    ? [
        'Each client is counted in the tokens of its model, where that is known, and ≈ marks an estimate.',
        `Single servers and tools are counted ${model ? `for ${model.name}` : `in ${report.encoding}, by the ${report.method} method`}.`,
        `--client ID ${OWN_BASIS} shows one client in full, with the error of its estimate.`,
        ...(model ? explainBasis(report) : []),
        ...describeClientRules(clients),
      ]
    : [
        `Basis: ${describeBasis(report)}.`,
        ...(total.approximate && !model ? ['≈ marks an approximate count.'] : []),
        ...explainBasis(report),
      ];
  return { blocks: remarkIf(total.measuredServers > 0, sentences.join(' ')) };
}

function describeClientRules(clients: Report['clients']): string[] {
  const known = clients.flatMap(({ name, provenance }) =>
    provenance ? `${name} ${provenance.version} (${provenance.evidence})` : [],
  );
  return known.length > 0 ? [`Request rules: ${known.join(', ')}.`] : [];
}

function nothingFact(report: Report): Fact {
  if (!report.total.complete) return { label: 'Unknown', text: 'No server could be weighed.', tone: 'bad' };
  const rows = report.servers.filter((row) => row.inView);
  const text = rows.some(loadsOnDemand)
    ? 'None of the MCP servers that were found is loaded in an ordinary chat.'
    : rows.length > 0
      ? 'Every MCP server that was found is switched off.'
      : 'No MCP server was found.';
  return { label: 'No servers', text, tone: 'caution' };
}

function verdictFact(report: Report): Fact {
  const { label, tone, reason } = judgeReport(report);
  return { label, tone, text: `${describeFigure(report, report.total)} ${reason}` };
}

/** A count that follows no model, or that leads with the other figure, is not what the client's user meets. */
function inUseFact({ model, figure, client, editor, ownTotals, project }: Report): Fact | null {
  const own = ownTotals.find(({ id }) => id === client);
  if (editor || project || !own?.model || (model && own.figure === figure)) return null;
  return {
    label: 'In use',
    text: `${own.model.name}: ${describeFigure(own, own)} ${OWN_BASIS} judges that.`,
  };
}

function leftOutFacts({ leftOut }: Report): Fact[] {
  const text = `${formatList(leftOut, leftOut.length)}. No figure or check here covers that.`;
  return leftOut.length > 0 ? [{ label: 'Left out', text, tone: 'caution' }] : [];
}

function projectFact({ project, servers }: Report): Fact | null {
  if (!project) return null;
  const committed = servers.flatMap(({ id, inView, origin }) => (inView && origin === 'snapshot' ? id : []));
  const sentences = [
    project.decides.includes('budget') && `The budget is from ${describePlace(project)}.`,
    committed.length > 0 && `Counted from a committed snapshot: ${formatList(committed, committed.length)}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? { label: 'Project', text: sentences.join(' ') } : null;
}

function signInFacts(report: Report): Fact[] {
  return activeRows(report).flatMap((row) => {
    const dated = describeSignIn(row);
    const text = `${row.id} is counted ${dated}. To list its tools again: ${loginCommand(row)}`;
    return dated === null ? [] : { label: 'Sign-in', text };
  });
}

function partialFact(report: Report): Fact | null {
  return report.total.complete
    ? null
    : { label: 'Partial', text: describeGaps(report).join(' '), tone: 'caution' };
}

function toolSearchFact(report: Report): Fact | null {
  const { withToolSearch } = report.total;
  if (withToolSearch === null) return null;
  return {
    label: 'Tool search',
    text: `A model that has it would get ${tokenFormat(report).words(withToolSearch)} up front.`,
  };
}

function agentFact(report: Report): Fact | null {
  const { clientInfo, figure } = report;
  if (!clientInfo?.agent) return null;
  if (clientInfo.agent.isChosen)
    return {
      label: 'Custom agent',
      text: `These figures hold while the agent “${clientInfo.agent.name}” is chosen.`,
    };
  return {
    label: 'Custom agent',
    text: `${tokenFormat(report).words(figureOf(clientInfo.agent.total, figure))} with ${clientInfo.agent.file}.`,
  };
}

/** Of the client that the verdict is on. */
function priceFact(report: Report): Fact | null {
  const [worst] = leadsWithClients(report) ? worstFirst(report) : [];
  const { model, figure } = worst ?? report;
  const price = priceOf({ model }, figureOf(worst ?? report.total, figure));
  return (
    price && {
      label: 'Cost',
      text: `${worst ? `${worst.name}: ` : ''}${describePrice(price)} ${describeRewrite(price)}`,
    }
  );
}

function savingFact(report: Report): Fact | null {
  if (report.combinedSaving <= 0 || isSumOfClients(report)) return null;
  if (!foldFindings(report.findings, report).shown.some(({ saving }) => saving)) return null;
  const loaded = report.figure === 'loaded' ? '' : ` ${FIGURE_LABELS.loaded}`;
  return {
    label: 'To save',
    text: `Acting on every finding would save ${tokenFormat(report).words(report.combinedSaving)}${loaded}.`,
  };
}
