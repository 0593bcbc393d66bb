import type { Finding } from '../../../model/finding';
import type { ToolDefinition } from '../../../model/snapshot';
import type { ToolCost } from '../../../model/cost';
import type { ServerUse, ToolUse, UseOfServer } from '../../../model/usage';
import { memoize } from '../../base/weak-cache';
import type { Client } from '../../clients/kit/client';
import type { ClientFault } from '../../count/types';
import type { Subject } from './subject';

/** A pure function from a setup to what is wrong with it. */
export type Rule = (review: Review) => Draft[];

export interface Review {
  subjects: readonly Subject[];
  faults: readonly ClientFault[];
  client: Client | null;
  /** Whether the model is known to get tools only when it searches for them. */
  defers: boolean;
  window: number;
  toolLimit: number;
  /** How many tools the editor has that are not MCP tools. */
  otherTools: number;
  /** By the id of a server, for those whose use is known. */
  uses: ReadonlyMap<string, UseOfServer>;
}

/** A finding before its saving is measured. */
export interface Draft extends Advice {
  subject: Subject;
}

export interface Advice extends Pick<
  Finding,
  'tools' | 'title' | 'message' | 'actor' | 'severity' | 'anyCutHelps'
> {
  edit?: Edit;
}

/** What following the advice does to a server. */
export interface Edit {
  /** Tools that the user switches off. */
  drop?: string[];
  /** The user deletes the whole entry. */
  removesServer?: boolean;
  /** The author's change, made on copies. Other edits may already have changed or removed tools. */
  rewrite?: (tools: readonly ToolDefinition[]) => ToolDefinition[];
}

export const USER_WARNING = { actor: 'user', severity: 'warning' } as const;
export const AUTHOR_HINT = { actor: 'author', severity: 'hint' } as const;

/** A rule that looks at each server by itself. */
export function eachServer(check: (subject: Subject, review: Review) => Advice | null): Rule {
  return (review) =>
    review.subjects.flatMap((subject) => {
      const advice = check(subject, review);
      return advice ? [{ ...advice, subject }] : [];
    });
}

/** A rule that reads a server's definitions and no setting, so that it reads them once. */
export function eachListing(check: (subject: Subject) => Advice | null): Rule {
  return eachServer(memoize(check));
}

/** A rule on a server's use. It gets the tools that are on, heaviest first. */
export function eachUse(
  check: (server: ServerUse, tools: (ToolCost & { use: ToolUse })[], subject: Subject) => Advice | null,
): Rule {
  return eachServer((subject, { uses }) => {
    const own = uses.get(subject.server.id);
    if (!own) return null;
    const tools = subject.tools.flatMap((tool) => {
      const use = own.tools.get(tool.name);
      return use ? { ...tool, use } : [];
    });
    return check(own.server, tools, subject);
  });
}
