import { figureAfter, nameOf, onAfter, selectionFor } from '../../model/selection';
import { figureOf } from '../../model/totals';
import type { Fit, FitRequest, TrimPlan } from '../../model/trim';
import type { Client } from '../clients/kit/client';
import { NO_EDITS, type PlannedEdits, type TrimRequest } from '../filters/trim-request';
import { fitToBudget } from './fit';
import { planFilter } from './plan-filter';

/** Works out the edits that a selection takes, and the figure that they lead to. It writes nothing. */
export function planTrim(client: Client, request: TrimRequest): TrimPlan {
  const { report } = request;
  const plan = client.filter
    ? planFilter(client, client.filter, request)
    : (client.agent?.plan(request) ?? planByHand(client, request));

  const [before, after] = [figureOf(report.total, report.figure), figureAfter(report, plan.selection)];
  const notes = [...plan.notes];
  if (!report.total.complete) notes.push('Some servers are not weighed, so both figures leave them out.');
  if (after > before && plan.selection.restore.length === 0) {
    notes.push(`With so few tools ${client.name} no longer defers them, so the figure goes up.`);
  }
  return { ...plan, model: request.report.model, before, after, notes };
}

/** Fits to a target with cuts that can really be made. Where no edit can switch a tool, others take its place. */
export function fitTrim(client: Client, base: Omit<TrimRequest, 'selection'>, wanted: FitRequest): Fit {
  const isByHand = !client.filter && !client.agent?.pathIn(base.context);
  for (let { keep } = wanted; ;) {
    const fit = fitToBudget(base.report, { ...wanted, keep });
    const cuts = fit.selection.drop.slice(wanted.from.drop.length);
    if (isByHand || cuts.length === 0) return fit;
    const manual = new Set(planTrim(client, { ...base, selection: fit.selection }).manual.map(nameOf));
    const refused = cuts.filter((cut) => manual.has(nameOf(cut)));
    if (refused.length === 0) return fit;
    keep = [...keep, ...refused];
  }
}

function planByHand(client: Client, { report, selection }: TrimRequest): PlannedEdits {
  const { drop } = selectionFor(report, onAfter(selection));
  return {
    ...NO_EDITS,
    selection: { drop, restore: [] },
    manual: drop,
    notes: [
      `${client.name} keeps no tool filter in a file. Switch the tools off in its own settings; what is set there cannot be seen from here.`,
    ],
  };
}
