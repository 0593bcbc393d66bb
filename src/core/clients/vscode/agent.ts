import { join } from 'node:path';
import { messageOf } from '../../../model/format';
import type { ServerRow } from '../../../model/report';
import { isEmpty, isSwitchable, onAfter, selectionFor, switchableTools } from '../../../model/selection';
import { activeRows, type ToolTest } from '../../../model/totals';
import { InputError } from '../../base/input-error';
import { fileEdit, readForEdit } from '../../filters/file-edit';
import { MASKED_NAME_NOTE } from '../../filters/tool-names';
import { NO_EDITS, type PlannedEdits, refOf, type TrimRequest } from '../../filters/trim-request';
import { isMasked } from '../../secrets/mask';
import type { AgentFile, CustomAgent } from '../kit/client';
import { editAgentTools, readAgentTools } from './agent-editor';
import { serverReferences, toolReferences } from './names';

// VS Code keeps no tool filter in mcp.json. A trim writes a custom agent, whose `tools` list is an allow list.

const AGENT_NAME = 'trimmed';

export const agent: AgentFile = {
  pathIn: ({ folders: [folder] }) =>
    folder ? join(folder.path, '.github', 'agents', `${AGENT_NAME}.agent.md`) : null,
  read(file) {
    try {
      const text = readForEdit(file)?.text;
      return text === undefined ? null : { name: AGENT_NAME, file, allows: allowedBy(readAgentTools(text)) };
    } catch {
      return null;
    }
  },
  plan,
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
function plan(request: TrimRequest): PlannedEdits {
  const { context, setup, report, selection } = request;
  const file = agent.pathIn(context);
  if (file === null) {
    const notes = ['A custom agent needs an open folder. Untick the tools in the tool picker instead.'];
    return { ...NO_EDITS, selection: { drop: selection.drop, restore: [] }, manual: selection.drop, notes };
  }

  const before = readForEdit(file)?.text ?? null;
  const text = before?.trim() ? before : NEW_AGENT;
  const listed = toolsIn(file, text);
  const { add, remove } = listChanges(request, listed);
  const isIdle = listed ? add.length + remove.size === 0 : isEmpty(selection);
  const after = isIdle ? text : editAgentTools(text, add, remove);
  const isListed = listedIn(request, toolsIn(file, after));
  const isWanted = onAfter(selection);
  const manual = switchableTools(report).filter(
    ({ server, cost }) => isListed(server, cost) && !isWanted(server, cost),
  );
  const hasMaskedTool = (id: string): boolean =>
    switchableTools(report).some(({ server, tool }) => server === id && isMasked(tool));
  const achieved = selectionFor(report, isListed);
  return {
    ...NO_EDITS,
    selection: achieved,
    edits: isIdle || isEmpty(achieved) ? [] : [fileEdit(file, before, after, setup.entries)],
    manual: manual.map(refOf),
    notes: [
      ...new Set(manual.map(({ server }) => (hasMaskedTool(server) ? MASKED_NAME_NOTE : SHARED_NAME_NOTE))),
      CHOSEN_NOTE,
    ],
  };
}

function listChanges(request: TrimRequest, listed: string[] | null): { add: string[]; remove: Set<string> } {
  const { report, selection } = request;
  const isWanted = onAfter(selection);
  const wasAllowed = allowedBy(listed);
  const remove = new Set<string>();
  const wanted = activeRows(report).flatMap((row) => {
    const server = nameOf(request, row);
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
    add: [...new Set([...(listed ? [] : startingList(request)), ...add.map(({ name }) => name)])],
    remove: new Set(listed?.filter((name) => remove.has(name))),
  };
}

/** A server that is not weighed, or that this run was not asked about, keeps all that it has. */
function startingList(request: TrimRequest): string[] {
  const rows = activeRows(request.report);
  const wholeOf = (server: string): string => serverReferences(server)[0];
  const weighed = new Set(rows.filter(({ cost }) => cost).map((row) => wholeOf(nameOf(request, row))));
  const servers = [
    ...rows.map((row) => nameOf(request, row)),
    ...request.setup.entries.filter(({ state }) => state.status !== 'disabled').map(({ name }) => name),
  ];
  return [...BUILT_IN_TOOL_SETS, ...servers.map(wholeOf).filter((name) => !weighed.has(name))];
}

function listedIn(request: TrimRequest, listed: string[] | null): ToolTest {
  const allowed = allowedBy(listed);
  const names = new Map(activeRows(request.report).map((row) => [row.id, nameOf(request, row)]));
  return (server, tool) => allowed(names.get(server) ?? server, tool.name);
}

function toolsIn(file: string, text: string): string[] | null {
  try {
    return readAgentTools(text);
  } catch (error) {
    throw new InputError(`${file} cannot be edited: ${messageOf(error)}. Mend or delete it, and trim again.`);
  }
}

function nameOf({ entries }: TrimRequest, { id, name }: ServerRow): string {
  return entries.get(id)?.name ?? name;
}
