import { join } from 'node:path';
import { messageOf } from '../../../model/format';
import type { ServerRow } from '../../../model/report';
import {
  isEmpty,
  isSwitchable,
  onAfter,
  type Selection,
  selectionFor,
  switchableTools,
} from '../../../model/selection';
import { activeRows, type ToolTest } from '../../../model/totals';
import { InputError } from '../../base/input-error';
import { fileEdit, textToEdit } from '../../filters/file-edit';
import { MASKED_NAME_NOTE } from '../../filters/tool-names';
import type { PlannedEdits, TrimBase } from '../../filters/trim-base';
import { isMasked } from '../../secrets/mask';
import type { AgentFile, CustomAgent } from '../kit/client';
import { editAgentTools, readAgentTools } from './agent-editor';
import { serverReferences, toolReferences } from './names';

// VS Code keeps no tool filter in mcp.json. A trim writes a custom agent, whose `tools` list is an allow list.

const AGENT_NAME = 'trimmed';

export const agent: AgentFile = {
  pathIn: ({ folders: [folder] }) =>
    folder ? join(folder.path, '.github', 'agents', `${AGENT_NAME}.agent.md`) : null,
  read(file, context) {
    try {
      const text = textToEdit(file, context);
      return text === null ? null : { name: AGENT_NAME, file, allows: allowedBy(readAgentTools(text)) };
    } catch {
      return null;
    }
  },
  plan,
  undo,
};

/** An agent without a list has every tool. A list takes a server or a tool by its full name or its short one. */
function allowedBy(items: readonly string[] | null): CustomAgent['allows'] {
  const listed = new Set(items);
  return (server, tool) =>
    items === null ||
    [...serverReferences(server), ...toolReferences(server, tool)].some((name) => listed.has(name));
}

const BUILT_IN_TOOL_SETS = ['vscode', 'execute', 'read', 'edit', 'search', 'web', 'agent', 'todo'];

const NEW_AGENT = `---
description: 'The usual agent, with fewer MCP tools.'
---
`;

const CHOSEN_NOTE = `The figure holds while the agent "${AGENT_NAME}" is chosen in the Chat view.`;
const SHARED_NAME_NOTE =
  'An agent that lists a built-in tool set, such as "search", also gets every tool and server of that name.';

/** In an agent that exists, only the names of the report's servers change. */
function plan(base: TrimBase, selection: Selection): PlannedEdits {
  const { context, setup, report } = base;
  const file = agent.pathIn(context);
  if (file === null) return { edits: [], notes: [] };

  const before = textToEdit(file, context);
  const text = before?.trim() ? before : NEW_AGENT;
  const listed = toolsIn(file, text);
  const { add, remove } = listChanges(base, selection, listed);
  const isIdle = listed ? add.length + remove.size === 0 : isEmpty(selection);
  const after = isIdle ? text : editAgentTools(text, add, remove);
  const isListed = listedIn(base, toolsIn(file, after));
  const isWanted = onAfter(selection);
  const manual = switchableTools(report).filter(
    ({ server, cost }) => isListed(server, cost) && !isWanted(server, cost),
  );
  const hasMaskedTool = (id: string): boolean =>
    switchableTools(report).some(({ server, tool }) => server === id && isMasked(tool));
  const achieved = selectionFor(report, isListed);
  return {
    edits: isIdle || isEmpty(achieved) ? [] : [fileEdit(file, before, after, setup.entries)],
    notes: [
      ...new Set(manual.map(({ server }) => (hasMaskedTool(server) ? MASKED_NAME_NOTE : SHARED_NAME_NOTE))),
      CHOSEN_NOTE,
    ],
  };
}

function undo(base: TrimBase): PlannedEdits {
  const { context, setup, report } = base;
  const file = agent.pathIn(context);
  const text = file && textToEdit(file, context);
  if (!file || !text) return { edits: [], notes: [] };
  const listed = toolsIn(file, text) ?? [];
  const isOwnName = (name: string): boolean => BUILT_IN_TOOL_SETS.includes(name) || name.includes('/');
  const rest = text.replaceAll('\r', '').replace(/^tools:.*\n(?: +- .*\n)*/m, '');
  return rest === NEW_AGENT && listed.every(isOwnName)
    ? { edits: [fileEdit(file, text, null, setup.entries)], notes: [] }
    : {
        ...plan(
          base,
          selectionFor(report, () => true),
        ),
        notes: [`You have edited ${file}, so it stays.`],
      };
}

function listChanges(
  base: TrimBase,
  selection: Selection,
  listed: string[] | null,
): { add: string[]; remove: Set<string> } {
  const { report } = base;
  const isWanted = onAfter(selection);
  const wasAllowed = allowedBy(listed);
  const remove = new Set<string>();
  const wanted = activeRows(report).flatMap((row) => {
    const server = nameOf(base, row);
    if (!row.cost) return [];
    const open = row.cost.tools.filter(isSwitchable);
    const tools = open.map(({ name }) => name);
    const dropped = new Set(open.filter((tool) => !isWanted(row.id, tool)).map(({ name }) => name));
    // A kept tool that cannot be named stays only if its whole server does.
    if (dropped.size === 0 || tools.some((tool) => isMasked(tool) && !dropped.has(tool))) {
      if (tools.every((tool) => wasAllowed(server, tool)) && listed) return [];
      for (const tool of tools) remove.add(toolReferences(server, tool)[0]);
      return tools.map((tool) => ({ server, tool, name: serverReferences(server)[0] }));
    }
    for (const tool of tools.filter((name) => dropped.has(name))) {
      for (const name of [...serverReferences(server), ...toolReferences(server, tool)]) remove.add(name);
    }
    return tools
      .filter((tool) => !dropped.has(tool))
      .map((tool) => ({ server, tool, name: toolReferences(server, tool)[0] }));
  });

  // A server may be called `search`, and the built-in set of that name is not ours to take away.
  for (const name of BUILT_IN_TOOL_SETS) remove.delete(name);
  const stillAllowed = allowedBy((listed ?? []).filter((name) => !remove.has(name)));
  const add = wanted.filter(({ server, tool, name }) => !stillAllowed(server, tool) && !remove.has(name));
  return {
    add: [...new Set([...(listed ? [] : startingList(base)), ...add.map(({ name }) => name)])],
    remove: new Set(listed?.filter((name) => remove.has(name))),
  };
}

/** A server that is not weighed, or that this run was not asked about, keeps all that it has. */
function startingList(base: TrimBase): string[] {
  const rows = activeRows(base.report);
  const wholeOf = (server: string): string => serverReferences(server)[0];
  const weighed = new Set(rows.filter(({ cost }) => cost).map((row) => wholeOf(nameOf(base, row))));
  const servers = [
    ...rows.map((row) => nameOf(base, row)),
    ...base.setup.entries.filter(({ state }) => state.status !== 'disabled').map(({ name }) => name),
  ];
  return [...BUILT_IN_TOOL_SETS, ...servers.map(wholeOf).filter((name) => !weighed.has(name))];
}

function listedIn(base: TrimBase, listed: string[] | null): ToolTest {
  const allowed = allowedBy(listed);
  const names = new Map(activeRows(base.report).map((row) => [row.id, nameOf(base, row)]));
  return (server, tool) => allowed(names.get(server) ?? server, tool.name);
}

function toolsIn(file: string, text: string): string[] | null {
  try {
    return readAgentTools(text);
  } catch (error) {
    throw new InputError(`${file} cannot be edited: ${messageOf(error)}. Mend or delete it, and trim again.`);
  }
}

function nameOf({ entries }: TrimBase, { id, name }: ServerRow): string {
  return entries.get(id)?.name ?? name;
}
