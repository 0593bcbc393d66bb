import { type Browser, SIGN_IN_SECONDS } from '../core/base/browser';
import type { Machine } from '../core/base/machine';
import { clientOfEditor } from '../core/clients/registry';
import { type ExtensionFolders, userFoldersAbove } from '../core/clients/vscode/user-folders';
import type { ConfigContext, Discovery, EditorContext } from '../core/config/entry';
import { Engine, type EngineHooks } from '../core/engine';
import { renderReport } from '../core/formats/render';
import { inViewOnly } from '../core/formats/sharing';
import type { Setup } from '../core/inventory/inventory';
import type { ClientId } from '../model/basis';
import type { NewProject } from '../model/project-file';
import type { ReportUpdate } from '../model/report-parts';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings';
import type { SignInOutcome } from '../model/sign-in';
import type { TrimGoal, TrimPlan } from '../model/trim';

/** All that the worker needs to know about the window. */
export interface WindowSetup extends Omit<Setup, 'context' | 'named' | 'only' | 'consent'> {
  context: Omit<ConfigContext, 'editor'>;
  editor: Pick<EditorContext, 'version' | 'workspaceFile' | 'settings' | 'proxySettings'> & {
    /** Its name and its URI scheme. */
    product: string;
    folders: ExtensionFolders;
  };
}

/** The host's half of a sign-in. The answer comes back by `answerSignIn`, as it can take longer than a call may. */
export interface SignInCalls {
  listenForSignIn: Browser['listen'];
  openSignInPage: (address: string) => void;
}

/** What the worker can call in the extension host. */
export interface HostCalls extends Required<EngineHooks>, SignInCalls {
  showReport(update: ReportUpdate): void;
  /** From 0 to 100. */
  showScanProgress(percent: number): void;
}

/** The engine of one window. The extension host calls its public methods. */
export class WindowEngine extends Engine {
  private setup: Setup | undefined;
  private scan = { controller: new AbortController(), ended: Promise.resolve() };
  private signingIn: { controller: AbortController; answer?: (query: string) => void } | undefined;

  constructor(
    machine: Machine,
    private readonly host: Omit<HostCalls, 'showReport'>,
  ) {
    super(machine, host);
  }

  /** Comes first, and again whenever a file, a setting or an answer changes. It starts no server and stops none. */
  loadWindow({ context, editor, ...setup }: WindowSetup): Promise<Discovery['watch']> {
    if (!setup.settings.usage) this.scan.controller.abort();
    const { product, folders, ...facts } = editor;
    const described = {
      ...facts,
      ...userFoldersAbove(folders, context.machine),
      client: clientOfEditor(product)?.id ?? null,
      variables: {},
      servers: [],
    };
    this.setup = {
      ...setup,
      context: { ...context, editor: described },
      named: null,
      only: [],
      consent: 'nothing',
    };
    return this.load(this.setup);
  }

  /** Writes the project's file from the stored figures of the servers that a team shares. It starts nothing. */
  async createSharedProject(basis: Pick<Settings, 'client' | 'model' | 'window'>): Promise<NewProject> {
    if (!this.setup) throw new Error('The config files have not been read yet.');
    const { context, settings } = this.setup;
    // Up front, a client may send little but names, and such a budget would miss most growth.
    const figure = settings.figure === 'auto' ? 'loaded' : settings.figure;
    const shared = new Engine(context.machine, this.host);
    await shared.load({
      ...this.setup,
      context: { ...context, sharedOnly: true },
      settings: {
        ...settings,
        ...basis,
        figure,
        encoding: DEFAULT_SETTINGS.encoding,
        pickedModels: {},
        usage: null,
      },
      editorTools: [],
      followsAgent: false,
    });
    return shared.createProject();
  }

  /** The host asks for one scan at a time. */
  scanTranscripts(): Promise<void> {
    const controller = new AbortController();
    let shown = -1;
    const ended = this.readUsage(controller.signal, ({ read, all }) => {
      const percent = Math.floor((100 * read) / (all || 1));
      if (percent > shown) this.host.showScanProgress((shown = percent));
    });
    this.scan = { controller, ended: ended.catch(() => undefined) };
    return ended;
  }

  /** Resolves when what was read until then has been stored. */
  cancelScan(): Promise<void> {
    this.scan.controller.abort();
    return this.scan.ended;
  }

  /** The host asks for one sign-in at a time. */
  signInFromEditor(server: string): Promise<SignInOutcome> {
    const own: typeof this.signingIn = (this.signingIn = { controller: new AbortController() });
    const browser: Browser = {
      limitSeconds: SIGN_IN_SECONDS,
      listen: (registered) => this.host.listenForSignIn(registered),
      visit: (address) =>
        new Promise((resolve) => {
          own.answer = resolve;
          this.host.openSignInPage(address);
        }),
    };
    return this.signIn(server, browser, own.controller.signal);
  }

  answerSignIn(query: string): void {
    this.signingIn?.answer?.(query);
  }

  cancelSignIn(): void {
    this.signingIn?.controller.abort();
  }

  /** Plans a trim, and starts the servers that it would change. `cancel` ends that. */
  tryTrim(client: ClientId, goal: TrimGoal): Promise<TrimPlan> {
    return this.planTrim(client, goal, new AbortController().signal);
  }

  /** What the panel shows. Paths are given from `project`. */
  async render(
    format: 'json' | 'markdown' | 'html',
    project: string | undefined,
    hasTicks: boolean,
  ): Promise<string> {
    const report = await this.report();
    if (format === 'markdown')
      return (await import('../core/formats/markdown')).panelMarkdown(report, project, hasTicks);
    return renderReport(format, format === 'json' ? inViewOnly(report) : report);
  }
}
