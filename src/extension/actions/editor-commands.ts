// The editor's own commands. They are no part of its API, so a fork may lack any of them.
import * as vscode from 'vscode';

export function manageTrust(): Promise<void> {
  return run('workbench.trust.manage', 'This editor has no Workspace Trust page.');
}

export function addServer(): Promise<void> {
  return run('workbench.mcp.addConfiguration', 'Add a server in this editor’s own MCP settings.');
}

export function showMcpServers(): Promise<void> {
  return run('workbench.mcp.listServer', 'Start the server, or sign in, in this editor’s own MCP settings.');
}

/** No API lists the agents, but the editor adds a command for each one that it has read. */
export async function chatKnows(agent: string): Promise<boolean> {
  return (await vscode.commands.getCommands(true)).includes(`workbench.action.chat.open${agent}`);
}

export function chooseInChat(agent: string): Promise<void> {
  return run('workbench.action.chat.open', `Choose “${agent}” in the Chat view’s list of agents.`, {
    mode: agent,
  });
}

export async function openToolPicker(): Promise<void> {
  const advice = 'Open the agent’s tool picker, and switch the listed tools there.';
  // The picker belongs to the chat that last had the focus.
  await run('workbench.action.chat.open', advice, { mode: 'agent' });
  await run('workbench.action.chat.configureTools', advice);
}

async function run(command: string, advice: string, ...args: unknown[]): Promise<void> {
  if (!(await vscode.commands.getCommands(true)).includes(command)) throw new Error(advice);
  await vscode.commands.executeCommand(command, ...args);
}
