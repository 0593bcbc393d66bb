import * as vscode from 'vscode';
import { PROXY_SETTINGS_VARIABLE } from '../core/base/network';
import { configuration } from './window/configuration';
import { readProxySettings } from './window/proxy-settings';

/** Offers `mcp-tare serve` to the editor's agents, once the user has switched that on. */
export function registerAgentServer(context: vscode.ExtensionContext): vscode.Disposable {
  // Some forks of VS Code bring their own MCP client and leave this API out.
  const lm: Partial<typeof vscode.lm> = vscode.lm;
  if (!lm.registerMcpServerDefinitionProvider) return vscode.Disposable.from();

  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('mcpTare.agentServer')) changed.fire();
    }),
    lm.registerMcpServerDefinitionProvider('mcpTare.agentServer', {
      onDidChangeMcpServerDefinitions: changed.event,
      // The server knows nothing of Workspace Trust, so it is not offered without it.
      provideMcpServerDefinitions: () =>
        configuration().get('agentServer') === true && vscode.workspace.isTrusted ? [define(context)] : [],
      // The editor stores the definitions that are provided, so what may hold a password is added only at the start.
      resolveMcpServerDefinition: () =>
        define(context, { [PROXY_SETTINGS_VARIABLE]: JSON.stringify(readProxySettings()) }),
    }),
  );
}

function define(
  context: vscode.ExtensionContext,
  variables: Record<string, string> = {},
): vscode.McpServerDefinition {
  const args = [context.asAbsolutePath('dist/cli.mjs'), 'serve'];
  const env = { ELECTRON_RUN_AS_NODE: '1', ...variables };
  const { version } = context.extension.packageJSON as { version: string };
  const server = new vscode.McpStdioServerDefinition('mcp-tare', process.execPath, args, env, version);
  server.cwd = vscode.workspace.workspaceFolders?.[0]?.uri;
  return server;
}
