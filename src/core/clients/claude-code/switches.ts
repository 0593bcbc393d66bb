import type { Deferral } from '../../../model/cost';
import { stringsOf, valueAt } from '../../../model/json';
import { type RequestContext, settingAt } from '../../count/request-model';
import type { ModelContext } from '../kit/client';

const LONGEST_TEXT = 4_096;
const AUTO_PERCENT = 10;

/** Where descriptions and instructions are cut. */
export function longestTextOf(context: RequestContext): number {
  const length = Number.parseInt(variable(context, 'CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH'), 10);
  return length > 0 ? length : LONGEST_TEXT;
}

export function deferralOf(context: RequestContext): Deferral {
  const mode = variable(context, 'ENABLE_TOOL_SEARCH');
  const isOff =
    /^(?:false|0|no|off)$/.test(mode) ||
    isSet(context, 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS') ||
    context.settings.some(({ value }) =>
      stringsOf(valueAt(value, ['permissions', 'deny'])).includes('ToolSearch'),
    );
  if (isOff) return { when: 'never' };
  if (mode !== 'auto' && !mode.startsWith('auto:')) return { when: 'always' };

  const given = Number.parseInt(mode.slice('auto:'.length), 10);
  const percent = Number.isNaN(given) ? AUTO_PERCENT : given;
  return percent >= 100
    ? { when: 'never' }
    : { when: 'aboveTokens', limit: (context.window * percent) / 100 };
}

export function isSet(context: ModelContext, name: string): boolean {
  return /^(?:true|1|yes|on)$/.test(variable(context, name));
}

/** The `env` of a settings file wins over the real environment. */
export function variable(context: ModelContext, name: string): string {
  const value = settingAt(context, ['env', name]) ?? context.env[name] ?? '';
  return typeof value === 'object' ? '' : String(value).trim().toLowerCase();
}
