import { type Json, valueAt } from '../../model/json';
import type { FileEdit, FilterRule } from '../../model/trim';
import { groupBy } from '../base/group-by';
import { InputError } from '../base/input-error';
import type { Client } from '../clients/kit/client';
import { objectionToEditing } from '../clients/registry';
import type { ClientConfig, ConfigContext } from '../config/entry';
import { fileEdit, textToEdit } from '../filters/file-edit';
import { type Denial, describeDenial, type OwnedRules } from '../filters/owned-rules';
import type { KeyChange, TakeBack, Target, TrimJob } from '../filters/tool-filter';
import type { PlannedEdits, TrimBase } from '../filters/trim-base';
import { Draft } from './draft';

/** Collects what filters claim, meet and remark on while a plan is made, and turns their changes into edits. */
export class PlanJob implements TrimJob {
  readonly setup: ClientConfig;
  readonly context: ConfigContext;
  readonly guards = new Map<string, FilterRule>();
  private readonly notes = new Set<string>();
  private readonly confirmed: Set<string>;

  constructor(
    readonly client: Client,
    { setup, context }: TrimBase,
    readonly claims: OwnedRules,
    readonly confirmedGuards: readonly FilterRule[] = [],
  ) {
    this.setup = setup;
    this.context = context;
    this.confirmed = new Set(confirmedGuards.map(keyOf));
  }

  mayLift(rules: readonly Denial[]): boolean {
    const guards = rules
      .filter((rule) => !this.claims.has(rule))
      .map(describeDenial)
      .filter((guard) => !this.confirmed.has(keyOf(guard)));
    for (const guard of guards) this.guards.set(keyOf(guard), guard);
    if (guards.length > 0) return false;
    for (const rule of rules) this.claims.release(rule);
    return true;
  }

  mayEdit(file: Target): boolean {
    const objection = objectionToEditing(this.client, file);
    if (objection !== null) this.note(`${file.path} ${objection}, so it is left as it is.`);
    return objection === null;
  }

  note(text: string): void {
    this.notes.add(text);
  }

  /** Releases the claims of these steps, and returns their changes. */
  takeBack(steps: readonly TakeBack[]): KeyChange[] {
    for (const claim of steps.flatMap(({ claims }) => claims)) this.claims.release(claim);
    return steps.flatMap(({ changes }) => changes);
  }

  /** The texts that the changes lead to. */
  edit(changes: readonly KeyChange[]): PlannedEdits {
    const edits = [...groupBy(changes.filter(hasEffect), ({ file }) => file.path).values()].flatMap(
      (own): FileEdit | [] => {
        const [{ file }] = own;
        if (this.context.sharedOnly && file.scope !== 'workspace' && file.scope !== 'named')
          throw new InputError(
            `${this.client.name} keeps this in ${file.path}, which a team does not share. Trim without --shared.`,
          );
        const draft = new Draft(file, textToEdit(file.path, this.context), this.claims);
        requireAsWeighed(draft, own, this.setup);
        for (const change of own) draft.apply(change);
        const after = draft.finish();
        if (after === draft.before) return [];
        if (file.scope === 'user')
          this.note(`${file.path} is your user file, so this holds in every project.`);
        return fileEdit(file.path, draft.before, after, this.setup.entries);
      },
    );
    return { edits, notes: [...this.notes] };
  }
}

function keyOf({ file, rule }: FilterRule): string {
  return `${file}\0${rule}`;
}

function hasEffect(change: KeyChange): boolean {
  if (change.kind === 'splice') return change.count + change.items.length > 0;
  return (
    (change.kind === 'set' ? change.members : change.kind === 'unset' ? change.keys : change.items).length > 0
  );
}

/** The changes were worked out from the file as it was weighed, so they hold only while that part of it does. */
function requireAsWeighed(
  { file, value }: Draft,
  changes: readonly KeyChange[],
  { entries, files }: ClientConfig,
): void {
  const weighed = files.find(({ path }) => path === file.path);
  if (!weighed) return;
  const layers = entries.flatMap((entry) => entry.layers).filter((layer) => layer.file.path === file.path);
  const partsOf = (root: Json): string =>
    JSON.stringify([
      changes.map(({ path }) => valueAt(root, path)),
      layers.map(({ keyPath }) => valueAt(root, keyPath) === undefined),
    ]);
  if (partsOf(weighed.value) !== partsOf(value)) {
    throw new InputError(`${file.path} has changed since it was read. Weigh again, then trim.`);
  }
}
