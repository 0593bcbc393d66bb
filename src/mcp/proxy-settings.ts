import * as z from 'zod/v4';
import { InputError } from '../core/base/input-error';
import { PROXY_SETTINGS_VARIABLE, type ProxySettings } from '../core/base/network';

const SETTINGS = z.object({
  proxy: z.string(),
  noProxy: z.array(z.string()),
  proxyAuthorization: z.string(),
  proxySupport: z.string(),
});

/** The settings of the editor that started this server. The variable goes, so that no weighed server inherits a login. */
export function takeProxySettings(): ProxySettings | undefined {
  const text = process.env[PROXY_SETTINGS_VARIABLE];
  Reflect.deleteProperty(process.env, PROXY_SETTINGS_VARIABLE);
  if (!text) return undefined;
  try {
    return SETTINGS.parse(JSON.parse(text));
  } catch {
    // The error could quote a password.
    throw new InputError(
      `${PROXY_SETTINGS_VARIABLE} is set by the editor alone. Remove it, and use HTTPS_PROXY.`,
    );
  }
}
