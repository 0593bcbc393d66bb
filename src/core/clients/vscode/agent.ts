import { join } from 'node:path';
import { messageOf } from '../../../model/format';
import type { ServerRow } from '../../../model/report';
import { activeRows, sentUnder } from '../../../model/totals';
import type { Selection, ToolRef } from '../../../model/trim';
import { InputError } from '../../base/input-error';
import type { ConfigContext } from '../../config/entry';
import { fileEdit, readForEdit } from '../../filters/file-edit';
import { idPart, MASKED_NAME_NOTE } from '../../filters/tool-names';
import { activeTools, type Outcome, refOf, type TrimRequest } from '../../filters/trim-request';
import { isMasked } from '../../secrets/mask';
import { editAgentTools, readAgentTools } from './agent-editor';

/** The VS Code agent that a trim writes. Its `tools` list is an allow list. */
export interface CustomAgent {
  file: string;
  allows(serverName: string, toolName: string): boolean;
}

export const AGENT_NAME = 'trimmed';

/** Where the agent is kept, or null when no folder is open. */
export function customAgentFile({ folders: [folder] }: ConfigContext): string | null {
  return folder ? join(folder.path, '.github', 'agents', `${AGENT_NAME}.agent.md`) : null;
}

/** Null when there is no agent that can be read. Planning a trim then says what is wrong with it. */
export async function readCustomAgent(context: ConfigContext): Promise<CustomAgent | null> {
  const file = customAgentFile(context);
  if (file === null) return null;
  try {
    const text = readForEdit(file)?.text;
    if (text === undefined) return null;
    // Most workspaces have no agent, and need no YAML parser.
    const { readAgentTools } = await import('./agent-editor');
    return { file, allows: allowedBy(readAgentTools(text)) };
  } catch {
    return null;
  }
}

/** An agent without a list has every tool. A list takes a server or a tool by its full name or its short one. */
export function allowedBy(items: readonly string[] | null): CustomAgent['allows'] {
  const listed = new Set(items);
  return (server, tool) =>
    items === null ||
    [...serverReferences(server), ...toolReferences(server, tool)].some((name) => listed.has(name));
}

/** The names that stand for all of a server's tools, the usual one first. */
export function serverReferences(server: string): [string, string] {
  const short = server.toLowerCase().replace(/\s+/g, '-');
  return [`${short}/*`, short];
}

/** The names that stand for one tool, the usual one first. */
export function toolReferences(server: string, tool: string): [string, string] {
  const [, short] = serverReferences(server);
  return [`${short}/${idPart(tool)}`, idPart(tool)];
}

const BUILT_IN_TOOL_SETS = ['vscode', 'execute', 'read', 'edit', 'search', 'web', 'agent', 'todo'];

const NEW_AGENT = `---
description: 'The usual agent, with fewer MCP tools.'
---
`;

const CHOSEN_NOTE = `The figure holds while the agent "${AGENT_NAME}" is chosen in the Chat view.`;
const SHARED_NAME_NOTE =
  'An agent that lists a built-in tool set, such as "search", also gets every tool and server of that name.';
const PICKER_NOTE = "What is ticked in VS Code's tool picker cannot be seen from here.";

/**
 * Plans the custom agent for VS Code. `drop` is all that it should leave out, so to build on an agent that
 * exists, start from its selection. Only the names of the servers on view change in such a file.
 */
export function planAgent(request: TrimRequest): Outcome {
  const { context, setup, selection } = request;
  const file = customAgentFile(context);
  const none = { edits: [], claims: { claimed: [], released: [] }, guards: [], manual: [] };
  if (file === null) {
    const notes = [
      'A custom agent needs an open folder. Untick the tools in the tool picker instead.',
      PICKER_NOTE,
    ];
    return { ...none, selection: { drop: selection.drop, restore: [] }, manual: selection.drop, notes };
  }

  const before = readForEdit(file)?.text ?? null;
  const text = before?.trim() ? before : NEW_AGENT;
  const listed = toolsIn(file, text);
  const from = leftOut(request, listed);
  const { add, remove } = listChanges(request, listed);
  const isIdle = listed ? add.length + remove.size === 0 : selection.drop.length === 0;
  const after = isIdle ? text : editAgentTools(text, add, remove);
  const achieved = leftOut(request, toolsIn(file, after));
  const isSent = sentUnder(achieved);
  const isWanted = sentUnder(selection);
  const manual = activeTools(request.report).filter(
    ({ server, cost }) => isSent(server, cost) && !isWanted(server, cost),
  );
  const hasMaskedTool = (id: string): boolean =>
    activeTools(request.report).some(({ server, tool }) => server === id && isMasked(tool));
  return {
    ...none,
    from,
    selection: achieved,
    edits: isIdle ? [] : [fileEdit(file, before, after, setup.entries)],
    manual: manual.map(refOf),
    notes: [
      ...new Set(manual.map(({ server }) => (hasMaskedTool(server) ? MASKED_NAME_NOTE : SHARED_NAME_NOTE))),
      CHOSEN_NOTE,
      PICKER_NOTE,
    ],
  };
}

function listChanges(request: TrimRequest, listed: string[] | null): { add: string[]; remove: Set<string> } {
  const { report, selection } = request;
  const remove = new Set<string>();
  const wanted = activeRows(report).flatMap((row) => {
    const server = nameOf(request, row);
    if (!row.cost) return [];
    const dropped = namesIn(selection.drop, row);
    const tools = row.cost.tools.filter(({ sent }) => sent).map(({ name }) => name);
    // A kept tool that cannot be named stays only if its whole server does.
    if (tools.some((tool) => isMasked(tool) && !dropped.has(tool)))
      return tools.map((tool) => ({ server, tool, name: serverReferences(server)[0] }));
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

function leftOut(request: TrimRequest, listed: string[] | null): Selection {
  const allowed = allowedBy(listed);
  const names = new Map(activeRows(request.report).map((row) => [row.id, nameOf(request, row)]));
  const drop = activeTools(request.report)
    .filter(({ server, tool }) => !allowed(names.get(server) ?? server, tool))
    .map(refOf);
  return { drop, restore: [] };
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

function namesIn(refs: readonly ToolRef[], { id }: ServerRow): Set<string> {
  return new Set(refs.filter(({ server }) => server === id).map(({ tool }) => tool));
}
