import { isAbsolute } from 'node:path';
import type { ClientId } from '../../model/basis';
import type { Target } from '../filters/tool-filter';
import { formatOf, syntaxOf } from '../syntax/document';
import { claudeCode } from './claude-code';
import { claudeDesktop } from './claude-desktop';
import type { Client } from './kit/client';
import { cline } from './cline';
import { codex } from './codex';
import { continueClient } from './continue';
import { copilotCli } from './copilot-cli';
import { cursor } from './cursor';
import { geminiCli } from './gemini-cli';
import { kiro } from './kiro';
import { opencode } from './opencode';
import { roo } from './roo';
import { vscode } from './vscode';
import { windsurf } from './windsurf';
import { workbuddy } from './workbuddy';
import { zed } from './zed';

export const CLIENTS: readonly Client[] = [
  vscode,
  claudeCode,
  claudeDesktop,
  cursor,
  windsurf,
  geminiCli,
  codex,
  zed,
  opencode,
  copilotCli,
  cline,
  roo,
  kiro,
  continueClient,
  workbuddy,
];

export function clientById(id: ClientId): Client | undefined {
  return CLIENTS.find((client) => client.id === id);
}

/** The client that an editor is. A fork may keep VS Code's name beside its own, so the first in the list comes last. */
export function clientOfEditor(product: string): Client | undefined {
  return CLIENTS.findLast(({ editor }) => editor?.product.test(product));
}

/** The client that gives a server this name when it connects. */
export function clientAnnouncing(name: string): Client | undefined {
  const words = `${name.toLowerCase().replaceAll(' ', '-')}-`;
  return (
    CLIENTS.find(({ id, announces }) => words.startsWith(`${id}-`) || announces?.test(name)) ??
    clientOfEditor(name)
  );
}

/** Why a trim for this client must leave a file alone, as a clause. Null when it may edit it. */
export function objectionToEditing(client: Client, { path, scope }: Target): string | null {
  if (scope === 'managed') return 'is managed by an administrator';
  if (scope === 'plugin') return 'belongs to a plugin';
  if (!isAbsolute(path)) return 'is not a file';
  if (syntaxOf(path) === 'markdown') return "is an agent's Markdown file";
  // Any file can be named and weighed as this client would send it, but only its own can hold its filter.
  const owners = CLIENTS.filter(({ config }) => config.paths.test(path.replaceAll('\\', '/')));
  const isOwn =
    owners.length > 0 ? owners.includes(client) : formatOf(path) === (client.filter?.format ?? 'json');
  return isOwn ? null : `is not a file that ${client.name} reads`;
}
