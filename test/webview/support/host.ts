import { type BirpcReturn, createBirpc } from 'birpc';
import { checkArguments } from '../../../src/extension/panel/check-arguments';
import type { PanelHost, PanelPage, PanelQueries } from '../../../src/model/panel-protocol';
import { NO_PARTS, updateFrom } from '../../../src/model/report-parts';
import { type Preferences, shownPlan } from '../../../src/model/review';
import type { TrimPlan } from '../../../src/model/trim';
import { type Scene, stage, type Staged } from './scene';

const QUERIES: (keyof PanelQueries)[] = [
  'toolDetail',
  'instructions',
  'history',
  'compareClients',
  'planTrim',
];

const labelOf = (file: string) => file.replace(/^.*\/project\//, '').replace(/^.*\/home\//, '~/');

/** Plays the extension's part. A scene's engine answers the page's queries, and its actions are only noted. */
export class Host {
  readonly page: BirpcReturn<PanelPage, PanelHost>;
  /** Each is a name and its arguments. */
  readonly actions: unknown[][] = [];
  /** A plan's id is its index here. */
  readonly plans: TrimPlan[] = [];
  preferences: Record<string, Preferences> = {};
  /** While it is set, every query fails with this message. */
  refusal: string | null = null;
  /** Takes a message from the page, and resolves once it is answered. */
  receive!: (message: unknown) => unknown;
  private shown: { staged: Staged | null; trusted: boolean; failure: string | null } | null = null;
  private sent = NO_PARTS;

  constructor(post: (message: unknown) => Promise<void>) {
    this.page = createBirpc<PanelPage, PanelHost>({} as PanelHost, {
      eventNames: ['showState', 'reveal', 'recall', 'review', 'trimApplied'],
      on: (receive) => void (this.receive = receive),
      post,
      resolver:
        (name) =>
        (...args: unknown[]) =>
          this.call(name, args),
    });
  }

  async show(scene: Scene | null, failure: string | null) {
    this.shown = { staged: scene && (await stage(scene)), trusted: scene?.trusted ?? true, failure };
    await this.sendState();
  }

  forget() {
    [this.shown, this.refusal, this.preferences] = [null, null, {}];
  }

  // A refusal is a plain text, as an error does not survive as JSON.
  private async call(name: string, args: unknown[]) {
    if (!checkArguments(name, args)) throw `The extension would ignore ${name} with ${JSON.stringify(args)}.`;
    const query = QUERIES.find((query) => query === name);
    if (query) {
      const engine = this.shown?.staged?.engine;
      if (this.refusal || !engine) throw this.refusal ?? 'There is no report.';
      const answer = await Reflect.apply(engine[query], engine, args);
      return query === 'planTrim' ? shownPlan(answer, String(this.plans.push(answer) - 1), labelOf) : answer;
    }
    if (name === 'remember') this.preferences[args[0] as string] = args[1] as Preferences;
    else if (name !== 'noteTicks') this.actions.push([name, ...args]);
    if (name === 'ready') {
      this.sent = NO_PARTS;
      await this.page.recall(this.preferences);
      await this.sendState();
    }
  }

  private async sendState() {
    if (!this.shown) return;
    const { staged, trusted, failure } = this.shown;
    const update = staged && updateFrom(this.sent, staged.report);
    this.sent = staged?.report ?? NO_PARTS;
    await this.page.showState({ trusted, remote: null, failure }, update);
  }
}
