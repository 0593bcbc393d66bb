import * as vscode from 'vscode';
import type { ProxySettings } from '../../core/base/network';

export function readProxySettings(): ProxySettings {
  const noProxy = usersOwn('noProxy');
  return {
    proxy: textOf(usersOwn('proxy')),
    noProxy: Array.isArray(noProxy) ? noProxy.map(textOf).filter(Boolean) : [],
    proxyAuthorization: textOf(usersOwn('proxyAuthorization')),
    proxySupport: textOf(usersOwn('proxySupport')),
  };
}

/** Not even a trusted workspace has a say, or it could send the keys of the user's servers to a proxy of its own. */
function usersOwn(name: keyof ProxySettings): unknown {
  const scopes = vscode.workspace.getConfiguration('http').inspect(name);
  return scopes?.globalValue ?? scopes?.defaultValue;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
