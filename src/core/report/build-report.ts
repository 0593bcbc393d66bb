import { amountInTokens } from '../../model/amount';
import type { CountBasis } from '../../model/basis';
import type { ClientInfo, Report } from '../../model/report';
import { figureOf, tally, type TallyInput } from '../../model/totals';
import type { Client } from '../clients/kit/client';
import type { CustomAgent } from '../clients/vscode/agent';
import type { Books } from '../session/report/books';
import { clientTotalOf, type Ledger } from './client-count';
import { maskNames } from '../session/report/mask-names';
import { reviewOf } from './review';
import { rowsOf } from './rows';
import type { Survey } from '../inventory/inventory';

export function buildReport(survey: Survey, books: Books): Report {
  const { settings } = survey.options;
  const { view, clients } = books;
  const setup = {
    ...basisOf(view),
    window: settings.window,
    figure: view.figure,
    request: view.measured.request,
    servers: rowsOf(survey, books),
    problems: survey.discovery.problems,
  };
  const report: Report = {
    ...setup,
    view: view.client && describeView(view.client, view, setup, survey.customAgent),
    budget: budgetOf(survey, books),
    toolLimit: settings.toolLimit,
    total: view.total,
    clients: [...clients.values()].map((ledger) => clientTotalOf(ledger.client, ledger)),
    ...reviewOf(survey, books),
  };
  return maskNames(report, books);
}

export function basisOf({ client, scale: { rules, counter } }: Ledger): CountBasis {
  return {
    client: client?.id ?? null,
    method: typeof rules === 'string' ? rules : 'client',
    encoding: counter.encoding,
  };
}

/** Each client has a context of its own, so where several were discovered the heaviest is the one held to the budget. */
function budgetOf({ options: { settings, named } }: Survey, { view, clients }: Books): Report['budget'] {
  if (!settings.budget) return null;
  const [heaviest = view] = clients.values();
  const gated = view.client || named ? view : heaviest;
  const tokens = figureOf(gated.total, gated.figure);
  const limit = amountInTokens(settings.budget, settings.window);
  return {
    limit,
    tokens,
    client: gated === view ? null : (gated.client?.name ?? null),
    exceeded: tokens > limit,
  };
}

function describeView(
  client: Client,
  ledger: Ledger,
  setup: TallyInput,
  agent: CustomAgent | null,
): ClientInfo {
  const trim = client.filter?.support ?? 'manual';
  return {
    id: client.id,
    name: client.name,
    provenance: client.request?.provenance ?? null,
    trim,
    agent: trim === 'agent' && agent ? describeAgent(agent, ledger, setup) : null,
  };
}

function describeAgent(agent: CustomAgent, { lines }: Ledger, setup: TallyInput): ClientInfo['agent'] {
  const drop = [...lines.values()].flatMap(({ terms, cost }) =>
    (cost?.tools ?? [])
      .filter((tool) => tool.sent && !agent.allows(terms.name, tool.name))
      .map((tool) => ({ server: terms.id, tool: tool.name })),
  );
  const selection = { drop, restore: [] };
  return { file: agent.file, selection, total: tally(setup, selection).total };
}
