import * as vscode from 'vscode';
import { LINKED_COMMANDS } from './commands';

/** Markdown whose links can run the extension's own harmless commands, and no other. */
export function markdownWithLinks(text: string): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString(text, true);
  markdown.isTrusted = { enabledCommands: LINKED_COMMANDS };
  return markdown;
}
