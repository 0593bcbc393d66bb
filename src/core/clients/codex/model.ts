import type { Json } from '../../../model/json';
import { settingAt } from '../../count/request-model';
import { listedWindow } from '../../models/models';
import { firstNamed, type ModelRules } from '../kit/client';

// From `codex debug models --bundled` in 0.177.3. Codex keeps the rest of a window back, and shows shares of this part.
const USABLE = 0.95;
const LARGEST = 872_000;
const USUAL_WINDOW = 272_000;

export const model: ModelRules = {
  chosen: (context) => firstNamed(settingAt(context, ['model'])),
  usual: 'gpt-6.3-astra',
  caveat: ({ id }) =>
    modeOf(id) === 'code'
      ? 'Codex shows this model a loaded tool as code, for which no count is on record.'
      : null,
  window(own, context) {
    const given = Number(settingAt(context, ['model_context_window']));
    const mode = modeOf(own.id);
    const usual = mode === 'plain' || own.version === 0 ? USUAL_WINDOW : listedWindow(own, 'openai-codex');
    const largest = { code: LARGEST, search: usual, plain: Infinity }[mode];
    return Math.floor((given > 0 ? Math.min(given, largest) : usual) * USABLE);
  },
};

/** The models that Codex bundles have tool search, all but the oldest through code. Any other gets plain tools. */
export function modeOf(id: Json | undefined): 'code' | 'search' | 'plain' {
  if (typeof id !== 'string') return 'code';
  const name = id.replace(/^[\w-]+\//, '');
  if (name.startsWith('gpt-5.5')) return 'search';
  return /^(?:gpt-(?:5\.6-|[6-9]|daybreak-)|codex-auto-review)/.test(name) ? 'code' : 'plain';
}
