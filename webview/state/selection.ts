import { isOn, type ToolCost } from '../../src/model/cost';
import { isSwitchable } from '../../src/model/selection';
import type { ToolTest } from '../../src/model/totals';

export function tickedOf(server: string, tools: readonly ToolCost[], isTicked: ToolTest): boolean | 'mixed' {
  const open = tools.filter(isSwitchable);
  const sent = open.filter((tool) => isTicked(server, tool)).length;
  return sent > 0 && (sent === open.length || 'mixed');
}

/** Unticks the tools while any is ticked, as trimming is the errand. Else it undoes that, or restores them. */
export function toggled(server: string, tools: readonly ToolCost[], isTicked: ToolTest): ToolTest {
  const names = new Set(tools.map((tool) => tool.name));
  const isAnyTicked = tools.some((tool) => isTicked(server, tool));
  const wasAnyOn = tools.some(isOn);
  return (id, tool) =>
    id === server && names.has(tool.name) ? !isAnyTicked && (isOn(tool) || !wasAnyOn) : isTicked(id, tool);
}

const OFF_LABELS = {
  filter: 'filtered out',
  agent: 'not in the agent',
  picker: 'off in the tool picker',
  client: 'left out by the client',
};

/** Why a tool has no tick. */
export function offLabel({ offBy }: ToolCost): string {
  return offBy === null ? 'unticked' : OFF_LABELS[offBy];
}
