import { inFixOrder } from '../../model/finding';
import type { Report } from '../../model/report';
import { findFindings } from '../findings/find';
import { RULE_IDS } from '../findings/rules';
import type { Books } from '../session/report/books';
import { isMcpTool } from '../clients/vscode/live-tools';
import { subjectsOf, type Ledger } from './client-count';
import type { Survey } from '../inventory/inventory';

type Review = Pick<Report, 'findings' | 'combinedSaving'>;

// These are about what shares one request, so they mean nothing across clients.
const RULES_OF_A_REQUEST = ['breaks_client', 'duplicate_server', 'duplicate_tool_name'];

/** The findings of the rows in view, then those of the other rows by their own clients. */
export function reviewOf(survey: Survey, books: Books): Review {
  const { view, clients, rows } = books;
  if (!view.client) return reviewAcrossClients(survey, books);

  const own = review(survey, view, RULE_IDS);
  const others = [...clients.values()]
    .filter((ledger) => ledger !== view && [...rows.values()].some((row) => row.ledger === ledger))
    .flatMap((ledger) =>
      review(survey, ledger, RULE_IDS).findings.filter(({ server }) => rows.get(server)?.ledger === ledger),
    );
  return { ...own, findings: [...own.findings, ...others.sort(inFixOrder)] };
}

function reviewAcrossClients(survey: Survey, { view, clients }: Books): Review {
  const perClient = clients.size > 1 ? RULES_OF_A_REQUEST : ['breaks_client'];
  const onView = review(
    survey,
    view,
    RULE_IDS.filter((rule) => !perClient.includes(rule)),
  );
  const ofClients = new Map(
    [...clients.values()]
      .flatMap((ledger) => review(survey, ledger, perClient).findings)
      // A saving that was counted for one client would not hold for the total on view.
      .map((finding) => [`${finding.server} ${finding.message}`, { ...finding, saving: null }]),
  );
  return { ...onView, findings: [...onView.findings, ...ofClients.values()].sort(inFixOrder) };
}

function review({ options }: Survey, ledger: Ledger, rules: readonly string[]): Review {
  const { client, lines, measured, scale } = ledger;
  const isEditor = client !== null && client.id === options.context.editor?.client;
  return findFindings({
    servers: subjectsOf(lines.values()),
    measured,
    scale,
    client,
    toolLimit: options.settings.toolLimit,
    disabledRules: [...options.settings.disabledRules, ...RULE_IDS.filter((rule) => !rules.includes(rule))],
    otherTools: isEditor ? options.editorTools.filter((tool) => !isMcpTool(tool)).length : 0,
  });
}
