import type { ClientId } from '../../model/basis';
import type { PanelActions, PanelQueries } from '../../model/panel-protocol';
import type { ServerRow } from '../../model/report';
import type { Review } from '../../model/review';
import { useCustomAgent, useDefaultAgent } from '../actions/agent';
import { applyTrim, useToolPicker } from '../actions/apply-trim';
import { approve } from '../actions/approve';
import { chooseClient } from '../actions/choose-client';
import { chooseModel } from '../actions/choose-model';
import { addServer, manageTrust, showMcpServers } from '../actions/editor-commands';
import { copyFinding, disableRule, enableRule } from '../actions/findings';
import { acknowledgeGrowth, openToolDiff } from '../actions/growth';
import { answerInputs } from '../actions/inputs';
import { isDecidedByProject, openProjectFile } from '../actions/project-file';
import { reweighAll, reweighServer } from '../actions/reweigh';
import { attempt, type Services } from '../actions/services';
import { tryOptions } from '../actions/try-options';
import { showUsage } from '../actions/usage';
import { openPlace } from '../config-files/locate';
import { openSettings, updateSetting } from '../window/configuration';

/** What the page can call. It names files only by their place in the report. */
export function panelCalls(
  services: Services,
  page: {
    review: (review: Review | null) => void;
    trimApplied: (client: ClientId) => void;
    focus: () => void;
  },
): PanelQueries & PanelActions {
  const { weigher, plans, choices, log } = services;
  const act = (work: () => unknown): void => void attempt(services, work);
  // A dialog or a list does not give the focus back to a webview.
  const askUser = (work: () => Promise<unknown>): void => act(() => work().finally(page.focus));
  const rowOf = (server: string): ServerRow | undefined =>
    weigher.state.report?.servers.find(({ id }) => id === server);
  return {
    toolDetail: (server, tool) => weigher.ask((worker) => worker.toolDetail(server, tool)),
    instructions: (server) => weigher.ask((worker) => worker.instructions(server)),
    history: (server) => weigher.ask((worker) => worker.history(server)),
    compareClients: () => weigher.ask((worker) => worker.compareClients()),
    planTrim: (client, goal) => plans.make(client, goal),

    approve: (server) => act(() => approve(services, server)),
    reweigh: (server) =>
      act(() => (server === undefined ? reweighAll(services) : reweighServer(services, server))),
    signIn: (server) => act(() => services.signIn.start(server)),
    cancel: () => act(() => weigher.cancel()),
    answerInputs: (server) => act(() => answerInputs(services, server)),
    openSource: (server, source) => act(() => openPlace(rowOf(server)?.sources[source])),
    openProblem: (problem) => act(() => openPlace(weigher.state.report?.problems[problem])),
    chooseClient: (client) => act(() => chooseClient(services, client)),
    setFigure: (figure) =>
      act(
        () =>
          isDecidedByProject(weigher.state.report, 'figure', 'the figure') || updateSetting('figure', figure),
      ),
    openProjectFile: () => act(() => openProjectFile(weigher.state.report)),
    applyTrim: (plan) => act(() => applyTrim(services, plan, page.trimApplied)),
    showDiff: (plan, file) => act(() => plans.showDiff(plan, file)),
    useToolPicker: (plan) => act(() => useToolPicker(services, plan)),
    endReview: () => act(() => plans.end()),
    remember: (client, preferences) => act(() => choices.remember(client, preferences)),
    tryOptions: (server) => askUser(async () => page.review(await tryOptions(services, undefined, server))),
    noteTicks: (hasTicks) => void (services.ticks.areUnapplied = hasTicks),
    useCustomAgent: () => act(() => useCustomAgent(services)),
    useDefaultAgent: () => act(() => useDefaultAgent(services)),
    disableRule: (rule, server) => act(() => disableRule(services, rule, server)),
    enableRule: (rule, server) => act(() => enableRule(rule, server)),
    copyFinding: (finding) => act(() => copyFinding(weigher.state.report?.findings[finding])),
    acknowledgeGrowth: (server) => act(() => acknowledgeGrowth(services, server)),
    openToolDiff: (server, key, tool, from) => act(() => openToolDiff(services, server, key, tool, from)),
    chooseModel: () => act(() => chooseModel(services)),
    showUsage: () => askUser(() => showUsage(services)),
    showLog: () => log.show(),
    openSettings: (name) => act(() => openSettings(name)),
    manageTrust: () => act(manageTrust),
    addServer: () => act(addServer),
    showMcpServers: () => act(showMcpServers),
  };
}
