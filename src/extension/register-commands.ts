import * as vscode from 'vscode';
import { useCustomAgent, useDefaultAgent } from './actions/agent';
import { approve } from './actions/approve';
import { chooseClient } from './actions/choose-client';
import { chooseModel } from './actions/choose-model';
import { chooseWindow } from './actions/choose-window';
import { manageTrust } from './actions/editor-commands';
import { exportReport } from './actions/export';
import { disableRule } from './actions/findings';
import { acknowledgeGrowth } from './actions/growth';
import { answerInputs, forgetInputs } from './actions/inputs';
import { createProjectFile } from './actions/project-file';
import { reweighAll, reweighServer } from './actions/reweigh';
import { attempt, type Services } from './actions/services';
import { reviewCut, reviewUndo } from './actions/start-review';
import { tryOptions } from './actions/try-options';
import { forgetUsage, showUsage } from './actions/usage';
import type { Panel } from './panel/panel';
import type { CommandName, Commands } from './ui/commands';
import { openSettings } from './window/configuration';

type Handlers = { [Name in CommandName]: (...args: Partial<Commands[Name]>) => unknown };

export function registerCommands(services: Services, panel: Panel): vscode.Disposable {
  const handlers: Record<string, (...args: (string | undefined)[]) => unknown> = handlersOf(services, panel);
  return vscode.Disposable.from(
    ...Object.entries(handlers).map(([name, handler]) =>
      // Menus pass their own context, and a key binding or another extension can pass anything.
      vscode.commands.registerCommand(`mcpTare.${name}`, (...args: unknown[]) =>
        attempt(services, () => handler(...args.map((arg) => (typeof arg === 'string' ? arg : undefined)))),
      ),
    ),
  );
}

function handlersOf(services: Services, panel: Panel): Handlers {
  return {
    showPanel: (server) => panel.show(server === undefined ? null : { tab: 'breakdown', server }),
    showChanges: (server) => panel.show({ tab: 'changes', server: server ?? null }),
    showUsage: async () => (await showUsage(services)) && panel.show({ tab: 'breakdown', server: null }),
    forgetUsage: () => forgetUsage(services),
    showLog: () => services.log.show(),
    reweigh: () => reweighAll(services),
    reweighServer: (server) => reweighServer(services, server),
    cancel: (server) => services.weigher.cancel(server),
    approve: (server) => approve(services, server),
    answerInputs: (server) => answerInputs(services, server),
    signIn: (server) => services.signIn.start(server),
    finishSignIn: () => services.signIn.finishByHand(),
    forgetInputs: () => forgetInputs(services),
    chooseClient: (client) => chooseClient(services, client),
    chooseModel: () => chooseModel(services),
    chooseWindow: () => chooseWindow(services),
    export: (format) => exportReport(services, format),
    cutUnused: async (client) => panel.review(await reviewCut(services, client, { unused: true })),
    fitToBudget: async (client) => panel.review(await reviewCut(services, client, 'fit')),
    tryOptions: async (client, server) => panel.review(await tryOptions(services, client, server)),
    restoreAll: async (client) => panel.review(await reviewUndo(services, client)),
    acknowledgeGrowth: (server) => acknowledgeGrowth(services, server),
    createProjectFile: () => createProjectFile(services),
    manageTrust,
    useCustomAgent: () => useCustomAgent(services),
    useDefaultAgent: () => useDefaultAgent(services),
    openSetting: (name) => openSettings(name),
    disableRule: (rule, server) => disableRule(services, required(rule), server),
    dropTools: async (client, server, ...tools) => {
      const drop = tools.map((tool) => ({ server: required(server), tool: required(tool) }));
      panel.review(await reviewCut(services, required(client), { ticks: { drop, restore: [] } }));
    },
  };
}

function required(argument: string | undefined): string {
  if (argument === undefined) throw new Error('This command lacks an argument. Run it from its quick fix.');
  return argument;
}
