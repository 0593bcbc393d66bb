import { figureOf, sentUnder, tally } from '../../model/totals';
import type { Selection, TrimPlan } from '../../model/trim';
import { planAgent } from '../clients/vscode/agent';
import { planFilter } from './plan-filter';
import { activeTools, refOf, type Outcome, type TrimRequest } from '../filters/trim-request';

/** Works out the edits that a selection takes, and the figure that they lead to. It writes nothing. */
export function planTrim(request: TrimRequest): TrimPlan {
  const { client, report } = request;
  const { filter } = client;
  const outcome = !filter
    ? planByHand(request)
    : filter.support === 'agent'
      ? planAgent(request)
      : planFilter(filter, request);

  const figure = (selection?: Selection): number => figureOf(tally(report, selection).total, report.figure);
  const { from, ...plan } = outcome;
  const [before, after] = [figure(from), figure(plan.selection)];
  const notes = [...plan.notes];
  if (!report.total.complete) notes.push('Some servers are not weighed, so both figures leave them out.');
  if (after > before && plan.selection.restore.length === 0 && !from) {
    notes.push(`With so few tools ${client.name} no longer defers them, so the figure goes up.`);
  }
  return { ...plan, before, after, notes };
}

function planByHand({ client, report, selection }: TrimRequest): Outcome {
  const isSent = sentUnder(selection);
  const drop = activeTools(report)
    .filter(({ server, cost }) => cost.sent && !isSent(server, cost))
    .map(refOf);
  return {
    selection: { drop, restore: [] },
    edits: [],
    claims: { claimed: [], released: [] },
    guards: [],
    manual: drop,
    notes: [
      `${client.name} keeps no tool filter in a file. Switch the tools off in its own settings; what is set there cannot be seen from here.`,
    ],
  };
}
