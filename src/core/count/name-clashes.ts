import type { CountedTool } from './count-server';
import type { Fault, RequestRules } from './request-model';

/** By the tool's position in its server's list. */
export type NameClashes = ReadonlyMap<number, { withheld: boolean; fault: Fault }>;

/**
 * Finds the tools, in any of the lists, whose names a client makes equal. The answer is by the list's position.
 * The user's filter plays no part, so that filtering one tool never changes what another costs.
 */
export function findNameClashes(
  lists: readonly (readonly Pick<CountedTool, 'identity' | 'withheld'>[])[],
  rule: RequestRules['onEqualNames'],
): (list: number) => NameClashes {
  if (!rule) return () => new Map();
  const holders = new Map<string, { first: Position; last: Position }>();
  lists.forEach((tools, list) => {
    tools.forEach(({ identity, withheld }, index) => {
      const last = { list, index };
      if (!withheld) holders.set(identity, { first: holders.get(identity)?.first ?? last, last });
    });
  });

  const fault: Fault = {
    kind: 'name_collision',
    effect: 'sends only one of the tools whose names it makes equal',
  };
  return (list) => {
    const clashes = new Map<number, { withheld: boolean; fault: Fault }>();
    lists[list]?.forEach(({ identity, withheld }, index) => {
      const holder = holders.get(identity);
      if (withheld || !holder || holder.first === holder.last) return;
      const winner = holder[rule];
      clashes.set(index, { withheld: winner.list !== list || winner.index !== index, fault });
    });
    return clashes;
  };
}

interface Position {
  list: number;
  index: number;
}
