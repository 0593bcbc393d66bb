import type { ClientId } from '../model/basis';
import type { SchemaCounter, ToolDetail } from '../model/detail';
import type { Diff } from '../model/diff';
import { messageOf } from '../model/format';
import type { HistoryPoint, ToolVersions } from '../model/history';
import type { NewProject, SnapshotUpdate } from '../model/project-file';
import type { ClientTotal, Report } from '../model/report';
import { AUTO_CLIENT } from '../model/settings';
import type { SignInOutcome } from '../model/sign-in';
import type { NamedSnapshot } from '../model/snapshot';
import type { TrimGoal, TrimPlan, TrimWrite } from '../model/trim';
import type { ScanProgress } from '../model/usage';
import type { Browser } from './base/browser';
import type { Machine } from './base/machine';
import { capabilitiesKeyOf, type Client } from './clients/kit/client';
import { clientById } from './clients/registry';
import type { Discovery } from './config/entry';
import { loadCounter } from './count/counter';
import { resultSizes } from './count/result-sizes';
import { describeTool } from './count/tool-detail';
import type { OwnedRules } from './filters/owned-rules';
import { type AskEditor, isRunningInEditor, withEditorAnswers } from './inventory/ask-editor';
import { approvable, approvalKeyOf, projectToApprove } from './inventory/consent';
import {
  chosenClient,
  type Inventory,
  type ProjectRules,
  type Setup,
  takeInventory,
  withSettings,
} from './inventory/inventory';
import { leadEntry } from './inventory/servers';
import { ProbePool } from './probe/probe-pool';
import { projectFilesOf, withProjectFile } from './project/project';
import { type ModelOffer, modelsFor } from './report/basis';
import { buildReport, compareClients } from './report/build-report';
import { compareWithBaseline, historyKeyOf, historyOf, toolVersionsOf } from './report/changes';
import { countClients, type Counts, type ServerCount, withEditorServers } from './report/client-count';
import { ReportFeed } from './report/report-feed';
import { schemaCounterOf } from './report/schema-counter';
import type { ReportInput } from './report/server-state';
import { approvalOf } from './store/approvals';
import type { Version } from './store/history';
import { hasChangedSinceListed } from './store/listings';
import { readClaims, recordClaims } from './store/owned-rules';
import { openStore, type Store } from './store/store';
import type { UsageReader } from './weigh/read-usage';
import { type Log, recall, type Run, weigh } from './weigh/weigh';

const HOUR_MS = 3_600_000;

type Start = (
  inventory: Inventory,
  servers: string[] | null,
  selected: Client | null,
  isTrial?: boolean,
) => Promise<void>;

export interface EngineHooks {
  log: Log;
  askEditor?: AskEditor;
}

/**
 * The core's whole interface: it takes an inventory, weighs, and reports. Every workflow is here, so that front
 * ends only ask and show. Results and running probes outlast a new `load`.
 */
export class Engine {
  private readonly store: Store;
  private readonly probes = new ProbePool();
  private readonly runs = new Map<Promise<unknown>, AbortController>();
  /** Every call waits for the loads and approvals that came before it. */
  private latest: Promise<Inventory | null> = Promise.resolve(null);
  private usageReader: Promise<UsageReader> | undefined;
  private usage: ReportInput['usage'] = new Map();
  private readonly reports = new ReportFeed(
    () => this.reportInput(),
    (error) => this.hooks.log('error', messageOf(error)),
  );

  constructor(
    machine: Machine,
    private readonly hooks: EngineHooks,
  ) {
    this.store = openStore(machine, (message) => hooks.log('warning', message));
  }

  /** For a front end that reads the configs once. */
  static async open(setup: Setup, log: Log): Promise<Engine> {
    const engine = new Engine(setup.context.machine, { log });
    await engine.load(setup);
    return engine;
  }

  /** The listener gets a new report after each change, and before the call that made the change returns. */
  watch(listener: ReportFeed['listener']): void {
    this.reports.listener = listener;
  }

  /** Reads the configs, and starts nothing. An editor gets the stored results too. Returns what to watch. */
  async load(given: Setup): Promise<Discovery['watch']> {
    const loaded = await this.replaceInventory(async () => {
      const setup = await withProjectFile(given);
      const claims = await readClaims(this.store.files);
      const first = await this.take(setup, claims);
      if (!setup.context.editor) return this.withUsage(first);
      const answered = this.hooks.askEditor && (await withEditorAnswers(first, this.hooks.askEditor));
      const inventory = answered ? await this.take(answered, claims) : first;
      await recall(inventory, this.store);
      return this.withUsage({ ...inventory, changedSinceListed: await this.changedSinceListed(inventory) });
    });
    const { watch } = loaded.discovery;
    return { ...watch, files: [...watch.files, ...projectFilesOf(loaded.setup)] };
  }

  async project(): Promise<ProjectRules | null> {
    return (await this.inventory()).setup.project ?? null;
  }

  /** Writes a project's file and its first snapshots, from what has been weighed. */
  async createProject(): Promise<NewProject> {
    return (await import('./project-upkeep')).createProject(await this.reportInput());
  }

  async updateProject(): Promise<SnapshotUpdate> {
    return (await import('./project-upkeep')).updateProject(await this.reportInput());
  }

  async serverIds(): Promise<string[]> {
    return (await this.inventory()).servers.map(({ id }) => id);
  }

  async report(): Promise<Report> {
    return buildReport(await this.reportInput());
  }

  /** Stores approvals by `LaunchSummary.approvalKey`, and returns the ids of the rows that they free. */
  async approve(approvalKeys: readonly string[]): Promise<string[]> {
    const ids: string[] = [];
    const earlier = this.inventory();
    await this.replaceInventory(async () => {
      const inventory = await earlier;
      for (const server of inventory.servers) {
        const entries = approvable(inventory, server);
        if (entries.length === 0 || !approvalKeys.includes(approvalKeyOf(inventory, server))) continue;
        for (const entry of entries)
          await this.store.approvals.add(approvalOf(entry, projectToApprove(inventory, entry)));
        ids.push(server.id);
      }
      const approved = await this.store.approvals.read(inventory.servers.flatMap(({ entries }) => entries));
      return { ...inventory, approved };
    });
    return ids;
  }

  /** Weighs these rows, or all that may start. Resolves when every process that it started has ended. */
  weigh(servers: string[] | null = null, signal?: AbortSignal): Promise<void> {
    return this.run(async (start) => {
      const inventory = await this.inventory();
      // Only `auto` needs a count, and loading the tokenizer would keep the servers waiting.
      const isAuto = inventory.setup.settings.client === AUTO_CLIENT;
      const selected = isAuto ? (await this.counts()).selected.client : chosenClient(inventory.setup);
      return start(inventory, servers, selected);
    }, signal);
  }

  /** Weighs the rows that last succeeded, and are too old or were probed for another client. 0 weighs none. */
  refresh(maxAgeHours: number): Promise<void> {
    return this.run(async (start) => {
      const input = await this.reportInput();
      const { selected, rows } = countClients(input);
      const oldest = Date.now() - maxAgeHours * HOUR_MS;
      const due = [...rows.values()].filter(({ server, client, state: { found, weighedAt } }) => {
        if (found?.origin !== 'probe' || this.probes.isWeighing(server.identity)) return false;
        const isForOther = client === selected.client && found.capabilitiesKey !== capabilitiesKeyOf(client);
        return isForOther || (weighedAt ?? 0) < oldest;
      });
      if (maxAgeHours > 0 && due.length > 0)
        await start(
          input.inventory,
          due.map(({ server }) => server.id),
          selected.client,
        );
    });
  }

  /** Signs in to a server that asks for it, stores what it lists, and keeps no token. */
  signIn(server: string, browser: Browser, signal?: AbortSignal): Promise<SignInOutcome> {
    return this.run(async (_, ownSignal) => {
      const [{ signIn }, inventory] = await Promise.all([import('./weigh/sign-in'), this.inventory()]);
      const selected = (await this.counts()).selected.client;
      const run = { ...this.partsOfRun(ownSignal), servers: [server], selected, isTrial: false };
      return signIn(inventory, server, browser, run).finally(run.onResult);
    }, signal);
  }

  /** Ends one server's probe, or else every run, in which case it resolves when their servers are gone. */
  async cancel(server?: string): Promise<void> {
    if (server !== undefined) {
      this.probes.cancel((await this.inventory()).servers.find(({ id }) => id === server)?.identity ?? null);
      return;
    }
    for (const controller of this.runs.values()) controller.abort();
    await Promise.allSettled(this.runs.keys());
  }

  /** Counts what is new in the transcripts of the clients that have servers. It does nothing unless the settings ask for use. */
  readUsage(cancel: AbortSignal, onProgress: (progress: ScanProgress) => void): Promise<void> {
    return this.run(async (_, signal) => {
      const inventory = await this.inventory();
      const { usage, encoding } = inventory.setup.settings;
      if (!usage) return;
      const [reader, counter] = await Promise.all([this.openUsage(), loadCounter(encoding)]);
      await reader.scan(inventory, usage, {
        signal,
        onProgress,
        sizesOf: (text) => resultSizes(text, counter),
      });
      await this.recallUsage();
    }, cancel);
  }

  /** Deletes every stored count of use. */
  async forgetUsage(): Promise<void> {
    await (await this.openUsage()).forget();
    await this.recallUsage();
  }

  /** A report for each client that has a server, or for the one that is chosen. */
  async reportPerClient(): Promise<Report[]> {
    const input = await this.reportInput();
    const { selected, clients } = countClients(input);
    const ids = selected.client ? [selected.client.id] : [...clients.keys()];
    return ids.map((client) =>
      buildReport({ ...input, inventory: withSettings(input.inventory, { client }) }),
    );
  }

  /** The selected client's snapshots, masked. */
  async snapshots(): Promise<NamedSnapshot[]> {
    return [...(await this.counts()).selected.servers].flatMap(([id, { state }]) =>
      state.found ? [{ id, snapshot: state.found.masked }] : [],
    );
  }

  async diff(baseline: NamedSnapshot[]): Promise<Diff> {
    return compareWithBaseline(await this.reportInput(), baseline);
  }

  async compareClients(): Promise<ClientTotal[]> {
    return compareClients(await this.reportInput());
  }

  /** What a model picker offers for a client. */
  async modelsFor(id: ClientId): Promise<ModelOffer> {
    return modelsFor(await this.inventory(), clientById(id) ?? null);
  }

  async toolDetail(server: string, tool: string): Promise<ToolDetail | null> {
    const row = await this.row(server);
    const snapshot = row?.state.found?.masked;
    return row && snapshot ? describeTool({ ...row.config, snapshot }, tool, row.counting) : null;
  }

  /** For the latest report. */
  async schemaCounter(report: Report): Promise<SchemaCounter> {
    return schemaCounterOf(report, await this.counts());
  }

  async instructions(server: string): Promise<string | null> {
    return (await this.row(server))?.state.found?.masked.instructions ?? null;
  }

  async history(server: string): Promise<HistoryPoint[]> {
    const row = await this.row(server);
    if (!row?.entry) return [];
    return historyOf(
      await this.versionsOf(row),
      row,
      this.store.history.trendOf(row.entry, historyKeyOf(row)),
    );
  }

  async toolVersions(server: string, key: string, tool: string, from?: string): Promise<ToolVersions | null> {
    return toolVersionsOf(await this.versionsOf(await this.row(server)), key, tool, from);
  }

  async acknowledgeGrowth(server: string): Promise<void> {
    const row = await this.row(server);
    if (!row) return;
    for (const entry of row.server.entries) await this.store.history.acknowledge(entry, historyKeyOf(row));
    await this.reports.publish();
  }

  /**
   * Plans the edits for a client, whichever is selected by now, and writes nothing. It starts nothing either, unless
   * given a `trial` signal: then it weighs the servers that the edits would switch on or change.
   */
  async planTrim(id: ClientId, goal: TrimGoal, trial?: AbortSignal): Promise<TrimPlan> {
    const [{ plan }, input] = await Promise.all([import('./planning'), this.reportInput()]);
    return plan(id, goal, {
      input,
      take: (setup) => this.take(setup, input.inventory.claims),
      learn: (inventory, ids) =>
        trial
          ? this.run((start) => start(inventory, ids, clientById(id) ?? null, true), trial)
          : recall(
              { ...inventory, servers: inventory.servers.filter((server) => ids.includes(server.id)) },
              this.store,
            ),
    });
  }

  /** Makes all of a plan's edits or none. `lastWord` runs just before, and can call it off by throwing. */
  async writeTrim({ edits, claims, approvals }: TrimWrite, lastWord?: () => Promise<void>): Promise<void> {
    await (await import('./trim/write-edits')).writeEdits(edits, lastWord);
    await (await import('./trim/made-folders')).removeEmptyFolders(claims);
    await recordClaims(this.store.files, claims);
    for (const approval of approvals) await this.store.approvals.add(approval);
  }

  private take(setup: Setup, claims: OwnedRules): Promise<Inventory> {
    return takeInventory(setup, { approvalsOf: (entries) => this.store.approvals.read(entries), claims });
  }

  private async inventory(): Promise<Inventory> {
    const inventory = await this.latest;
    if (!inventory) throw new Error('The config files have not been read yet.');
    return inventory;
  }

  /** The old inventory stays if the new one cannot be made. */
  private async replaceInventory(make: () => Promise<Inventory>): Promise<Inventory> {
    const earlier = this.latest;
    const next = earlier.then(make);
    this.latest = next.catch(() => earlier);
    const inventory = await next;
    await this.reports.publish();
    return inventory;
  }

  // It is loaded on demand, as most runs never ask for use.
  private openUsage(): Promise<UsageReader> {
    return (this.usageReader ??= import('./weigh/read-usage').then(
      ({ UsageReader }) => new UsageReader(this.store),
    ));
  }

  private async withUsage(inventory: Inventory): Promise<Inventory> {
    const { usage } = inventory.setup.settings;
    this.usage = usage ? await (await this.openUsage()).recall(inventory, usage) : new Map();
    return inventory;
  }

  private async recallUsage(): Promise<void> {
    const latest = this.inventory();
    await this.replaceInventory(async () => this.withUsage(await latest));
  }

  private async changedSinceListed(inventory: Inventory): Promise<Set<string>> {
    const changed = new Set<string>();
    for (const server of withEditorServers({ inventory, results: this.store.results })) {
      const entry = leadEntry(server, inventory.setup.context.editor?.client ?? null);
      if (!entry || !server.listed) continue;
      const isRunning = isRunningInEditor(inventory, entry);
      if (await hasChangedSinceListed(this.store.files, entry, server.listed, isRunning))
        changed.add(server.id);
    }
    return changed;
  }

  private async reportInput(): Promise<ReportInput> {
    const inventory = await this.inventory();
    const plain = await loadCounter(inventory.setup.settings.encoding);
    return {
      inventory,
      results: this.store.results,
      signIns: this.store.signIns,
      history: this.store.history,
      probes: this.probes,
      usage: this.usage,
      counters: { plain, forModels: await loadCounter('o200k_base') },
    };
  }

  private async counts(): Promise<Counts> {
    return countClients(await this.reportInput());
  }

  private async row(id: string): Promise<ServerCount | undefined> {
    return (await this.counts()).rows.get(id);
  }

  private async versionsOf(row: ServerCount | undefined): Promise<Version[]> {
    return row?.entry ? this.store.history.versions(row.entry, historyKeyOf(row)) : [];
  }

  /** A run can be cancelled from the moment it is asked for, while it still waits for a load. */
  private async run<Outcome>(
    choose: (start: Start, signal: AbortSignal) => Promise<Outcome>,
    signal?: AbortSignal,
  ): Promise<Outcome> {
    const controller = new AbortController();
    if (signal?.aborted) controller.abort();
    signal?.addEventListener('abort', () => controller.abort());
    const run = choose((inventory, servers, selected, isTrial = false) => {
      this.reports.publishSoon('shortly');
      return weigh(inventory, { ...this.partsOfRun(controller.signal), servers, selected, isTrial });
    }, controller.signal);
    this.runs.set(run, controller);
    const outcome = await run.finally(() => this.runs.delete(run));
    await this.reports.flush();
    return outcome;
  }

  private partsOfRun(signal: AbortSignal): Omit<Run, 'servers' | 'selected' | 'isTrial'> {
    const { store, probes, hooks } = this;
    // The last result is counted at once, while its server is still stopping.
    const onResult = (): void => this.reports.publishSoon(probes.isIdle ? 'now' : 'rested');
    return { store, probes, signal, log: hooks.log, onResult };
  }
}
