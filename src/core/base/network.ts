import { variableOf } from './environment';
import type { Machine } from './machine';

/** The user's own `http.*` settings in the editor, under the editor's names. What is not set is empty. */
export interface ProxySettings {
  proxy: string;
  noProxy: string[];
  proxyAuthorization: string;
  proxySupport: string;
}

/** How requests leave this machine. It may hold a password, so it never leaves the core. */
export interface Network {
  proxy: WrittenProxy | null;
  /** The hosts that are reached without the proxy. */
  exempt: string[];
}

/** A proxy as the user gave it, not yet checked. */
export interface WrittenProxy {
  address: string;
  /** The variable or setting that holds the address, as a message names it. */
  source: string;
  /** A whole `Proxy-Authorization` value, or nothing. */
  authorization: string;
}

/** VS Code's order, for http and https URLs alike, so that a server is weighed by the route that it is used by. */
const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];
const EXEMPTING_VARIABLES = ['no_proxy', 'NO_PROXY'];

/** Hands the editor's `ProxySettings`, as JSON, to the agent server that it starts. */
export const PROXY_SETTINGS_VARIABLE = 'MCP_TARE_PROXY_SETTINGS';

/** Takes a `ConfigContext`. */
export function networkOf(context: {
  machine: Machine;
  editor: { proxySettings?: ProxySettings } | null;
  handedProxySettings?: ProxySettings | undefined;
}): Network {
  const settings = context.editor?.proxySettings ?? context.handedProxySettings;
  if (settings?.proxySupport === 'off') return { proxy: null, exempt: [] };
  const valueOf = (name: string): string => variableOf(context.machine, name)?.trim() ?? '';

  const named = [
    { address: settings?.proxy.trim() ?? '', source: 'the setting http.proxy' },
    ...PROXY_VARIABLES.map((name) => ({ address: valueOf(name), source: `the variable ${name}` })),
  ].find(({ address }) => address);
  const exempt = settings?.noProxy.length
    ? settings.noProxy.join()
    : EXEMPTING_VARIABLES.map(valueOf).find(Boolean);
  return {
    proxy: named ? { ...named, authorization: settings?.proxyAuthorization.trim() ?? '' } : null,
    exempt: exempt?.match(/[^\s,]+/g) ?? [],
  };
}
