import type { Model } from '../../../model/basis';
import { settingAt } from '../../count/request-model';
import { listedWindow } from '../../models/models';
import { firstNamed, type ModelRules } from '../kit/client';

/** Its default depends on the account, and with `auto` the service chooses. */
export const model: ModelRules = {
  chosen(context) {
    const named = firstNamed(context.env.COPILOT_MODEL, settingAt(context, ['model']));
    return named?.id === 'auto' ? null : named;
  },
  window: (own) => listedWindow(own, 'github-copilot'),
};

/** Whether Copilot gives a model tool search. Null where the service decides, by facts that cannot be seen. */
export function hasToolSearch({ id, family, version }: Model): boolean | null {
  if (family === 'claude' || family === 'older-claude') return family === 'claude' || version >= 4.5;
  if (family === 'openai') return version >= 6 ? null : version >= 5.4;
  return id.startsWith('gemini-') && version < 4 ? false : null;
}
