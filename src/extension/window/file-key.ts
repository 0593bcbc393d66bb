import type * as vscode from 'vscode';
import { normalize } from 'node:path';

/** Equal for two spellings of one path. On Windows the editor lower-cases the drive letter. */
export function fileKey(path: string): string {
  return process.platform === 'linux' ? normalize(path) : normalize(path).toLowerCase();
}

/** The editor opens the user's own `mcp.json` under a scheme of its own. */
const SCHEMES = ['file', 'vscode-userdata'];

export const CONFIG_FILES: vscode.DocumentSelector = SCHEMES.map((scheme) => ({
  scheme,
  pattern: '**/*.{json,jsonc,toml,yaml,yml,code-workspace}',
}));

export function showsFile({ uri }: vscode.TextDocument, file: string): boolean {
  return SCHEMES.includes(uri.scheme) && fileKey(uri.fsPath) === fileKey(file);
}
