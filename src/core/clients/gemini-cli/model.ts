import { settingAt } from '../../count/request-model';
import { firstNamed, type ModelRules } from '../kit/client';

const PRO = 'gemini-3.1-pro-preview-customtools';

// With `auto` it chooses for each prompt. Its models count alike and have one window, so the dearest stands for all.
const SHORT_NAMES = new Map([
  ['auto', PRO],
  ['auto-gemini-3', PRO],
  ['auto-gemini-2.5', 'gemini-2.5-pro'],
  ['pro', PRO],
  ['flash', 'gemini-3.8-flash'],
  ['flash-lite', 'gemini-3.5-flash-lite'],
]);

export const model: ModelRules = {
  chosen: (context) =>
    firstNamed(
      context.env.GEMINI_MODEL,
      settingAt(context, ['model', 'name']),
      settingAt(context, ['model']),
    ),
  usual: 'auto',
  expand: (name) => SHORT_NAMES.get(name),
};
