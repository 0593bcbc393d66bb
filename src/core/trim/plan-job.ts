import { isAbsolute } from 'node:path';
import type { FilterRule } from '../../model/trim';
import type { Client } from '../clients/kit/client';
import { CLIENTS } from '../clients/registry';
import type { ClientConfig, ConfigContext } from '../config/entry';
import { type Denial, describeDenial, OwnedRules } from '../filters/owned-rules';
import type { Target, TrimJob } from '../filters/tool-filter';
import type { TrimRequest } from '../filters/trim-request';
import { formatOf } from '../syntax/document';

/** Collects what filters claim, meet and remark on while a plan is made. */
export class PlanJob implements TrimJob {
  readonly setup: ClientConfig;
  readonly context: ConfigContext;
  readonly claims: OwnedRules;
  readonly guards = new Map<string, FilterRule>();
  readonly notes = new Set<string>();
  private readonly confirmed: Set<string>;

  constructor(
    private readonly client: Client,
    { setup, context, earlierClaims, confirmedGuards }: TrimRequest,
  ) {
    this.setup = setup;
    this.context = context;
    this.claims = new OwnedRules(earlierClaims);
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
    const objection = this.objectionTo(file);
    if (objection !== null) this.note(`${file.path} ${objection}, so it is left as it is.`);
    return objection === null;
  }

  note(text: string): void {
    this.notes.add(text);
  }

  private objectionTo({ path, scope }: Target): string | null {
    if (scope === 'managed') return 'is managed by an administrator';
    if (scope === 'plugin') return 'belongs to a plugin';
    if (!isAbsolute(path)) return 'is not a file';
    // Any file can be named and weighed as this client would send it, but only its own can hold its filter.
    const owners = CLIENTS.filter(({ config }) => config.paths.test(path.replaceAll('\\', '/')));
    const isForeign = owners.length > 0 && !owners.includes(this.client);
    return isForeign || formatOf(path) !== (this.client.filter?.format ?? 'json')
      ? `is not a file that ${this.client.name} reads`
      : null;
  }
}

function keyOf({ file, rule }: FilterRule): string {
  return `${file}\0${rule}`;
}
