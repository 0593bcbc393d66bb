import { homedir } from 'node:os';
import { basename, relative } from 'node:path';
import * as vscode from 'vscode';
import { isWithin } from '../../core/files/paths';
import type { ClientId } from '../../model/basis';
import { type ShownPlan, shownPlan } from '../../model/review';
import type { TrimGoal, TrimPlan } from '../../model/trim';
import { literal } from '../ui/literal';
import type { ReadOnlyDocuments } from '../ui/read-only-documents';
import type { Weigher } from '../weighing/weigher';

/** The page may still show an earlier plan while a later one is on its way. */
const MOST_PLANS = 4;

export interface HeldPlan {
  client: ClientId;
  goal: TrimGoal;
  plan: TrimPlan;
}

/** The plans of the review that is open, and their diffs. They stay here, as the texts of files can hold secrets. */
export class Plans {
  private readonly held = new Map<string, HeldPlan>();
  private readonly diffs = new Map<string, Record<'before' | 'after', vscode.Uri>>();
  private latest = '';

  constructor(
    private readonly weigher: Weigher,
    private readonly documents: ReadOnlyDocuments,
  ) {}

  async make(client: ClientId, goal: TrimGoal): Promise<ShownPlan> {
    const id = (this.latest = crypto.randomUUID());
    const plan = await this.weigher.ask((worker) => worker.planTrim(client, goal));
    this.held.set(id, { client, goal, plan });
    for (const old of [...this.held.keys()].slice(0, -MOST_PLANS))
      if (old !== this.latest) this.held.delete(old);
    if (id === this.latest) this.follow(plan);
    return shownPlan(plan, id, labelOf);
  }

  get(id: string): HeldPlan {
    const held = this.held.get(id);
    if (!held) throw new Error('This plan is out of date. Review it again.');
    return held;
  }

  /** Opens the editor's own diff of one file, with its secrets masked. */
  async showDiff(id: string, index: number): Promise<void> {
    const edit = this.get(id).plan.edits[index];
    if (!edit) return;
    await this.closeDiff(edit.file);
    const name = basename(edit.file);
    const [before, after] = [
      this.documents.add(name, edit.shown.before),
      this.documents.add(name, edit.shown.after),
    ];
    this.diffs.set(edit.file, { before, after });
    const options = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    await vscode.commands.executeCommand(
      'vscode.diff',
      before,
      after,
      literal(`${name} (now ↔ planned)`),
      options,
    );
  }

  async end(): Promise<void> {
    this.held.clear();
    await Promise.all([...this.diffs.keys()].map((file) => this.closeDiff(file)));
  }

  private follow({ edits }: TrimPlan): void {
    for (const [file, { before, after }] of this.diffs) {
      const shown = edits.find((edit) => edit.file === file)?.shown;
      if (!shown) void this.closeDiff(file);
      else
        for (const [uri, text] of [
          [before, shown.before],
          [after, shown.after],
        ] as const)
          this.documents.update(uri, text);
    }
  }

  private async closeDiff(file: string): Promise<void> {
    const query = this.diffs.get(file)?.after.query;
    this.diffs.delete(file);
    const { tabGroups } = vscode.window;
    const tabs = tabGroups.all.flatMap((group) => group.tabs);
    await tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.query === query),
    );
  }
}

function labelOf(file: string): string {
  const inProject = vscode.workspace.asRelativePath(file);
  return inProject === file && isWithin(file, homedir())
    ? `~/${relative(homedir(), file).replaceAll('\\', '/')}`
    : inProject;
}
