import type { ToolDetail } from '../model/detail';
import type { FilterRule, Selection, TrimPlan } from '../model/trim';
import { InputError } from './base/input-error';
import { describeTool } from './count/tool-detail';
import { readClaims, recordClaims } from './store/owned-rules';
import { customAgentFile } from './clients/vscode/agent';
import { booksOf } from './session/report/books';
import { buildReport } from './report/build-report';
import { compareClients, compareWithBaseline } from './report/compare';
import { approvable, approvalKeyOf, hasConsent, permitOf, projectToApprove } from './inventory/consent';
import { historyOf, historyProfileOf, toolVersionsOf } from './report/growth';
import { setupOf } from './report/client-count';
import { Memory } from './session/memory';
import { rowsOf } from './report/rows';
import type { Session, SessionOptions } from './session/session';
import { survey as surveyConfigs, type Survey } from './inventory/inventory';
import { dueRows, weigh } from './weigh/weigh';

/** Reads the configs, and starts nothing. Pass the last session's `memory` to carry on from it. */
export async function openSession(
  options: SessionOptions,
  memory = new Memory(options.context.machine, options.log),
): Promise<Session> {
  const survey = await surveyConfigs(options, memory);
  const books = (): ReturnType<typeof booksOf> => booksOf(survey);

  return {
    report: () => buildReport(survey, books()),
    rows: () => rowsOf(survey, books()),
    sources: () => sourcesOf(survey),
    weigh: (weighOptions) => weigh(survey, books(), weighOptions),
    due: (maxAgeHours) => dueRows(books(), maxAgeHours),
    approve: (approvalKeys) => approve(survey, approvalKeys),
    diff: (baseline) => compareWithBaseline(survey, books(), baseline),
    compareClients: () => compareClients(survey, books()),
    toolDetail: (server, tool) => toolDetailOf(survey, server, tool),
    instructions: (server) => books().rows.get(server)?.line.reading.found?.masked.instructions ?? null,
    planTrim: (selection, confirmedGuards) => planTrimOf(survey, selection, confirmedGuards),
    recordClaims: (claims) => recordClaims(memory.journal, claims),

    async recall() {
      await survey.counter.load();
      await Promise.all(
        survey.servers
          .filter((server) => hasConsent(survey, server))
          .map((server) => memory.recall(server, permitOf(survey, server, undefined)?.access === 'hampered')),
      );
    },
    snapshots() {
      return [...books().view.lines].flatMap(([id, { reading }]) =>
        reading.found ? [{ id, snapshot: reading.found.masked }] : [],
      );
    },
    async history(server) {
      const row = books().rows.get(server);
      return row ? historyOf(survey, row.line, row.ledger) : [];
    },
    async toolVersions(server, key, tool) {
      const row = books().rows.get(server);
      return row ? toolVersionsOf(survey, row, key, tool) : null;
    },
    async acknowledgeGrowth(server) {
      const row = books().rows.get(server);
      if (!row) return;
      for (const entry of row.line.server.entries) {
        await memory.history.acknowledge(entry, historyProfileOf(row.line, row.ledger));
      }
    },
  };
}

function sourcesOf({
  discovery: { watch, editorVariables },
  options,
}: Survey): ReturnType<Session['sources']> {
  const agentFile = customAgentFile(options.context);
  return {
    watch: { ...watch, files: agentFile === null ? watch.files : [...watch.files, agentFile] },
    editorVariables,
  };
}

async function approve(survey: Survey, approvalKeys: readonly string[]): Promise<string[]> {
  const shown = survey.servers.filter(
    (server) => approvable(survey, server).length > 0 && approvalKeys.includes(approvalKeyOf(survey, server)),
  );
  for (const entry of shown.flatMap((server) => approvable(survey, server)))
    await survey.memory.approvals.add(entry, projectToApprove(survey, entry));
  return shown.map(({ id }) => id);
}

function toolDetailOf(survey: Survey, server: string, tool: string): ToolDetail | null {
  const row = booksOf(survey).rows.get(server);
  const snapshot = row?.line.reading.found?.masked;
  return row && snapshot ? describeTool({ ...row.line.terms, snapshot }, tool, row.ledger.scale) : null;
}

async function planTrimOf(
  survey: Survey,
  selection: Selection,
  confirmedGuards: FilterRule[],
): Promise<TrimPlan> {
  const books = booksOf(survey);
  const { client, lines } = books.view;
  if (!client) throw new InputError("A trim writes one client's filter. Choose a client first.");
  const { planTrim } = await import('./trim/plan-trim');
  return planTrim({
    client,
    setup: setupOf(survey, client),
    context: survey.options.context,
    report: buildReport(survey, books),
    entries: new Map([...lines].flatMap(([id, { entry }]) => (entry ? [[id, entry]] : []))),
    selection,
    confirmedGuards,
    earlierClaims: await readClaims(survey.memory.journal),
  });
}
