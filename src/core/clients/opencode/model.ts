import { settingAt } from '../../count/request-model';
import { listedWindow } from '../../models/models';
import { firstNamed, type ModelRules } from '../kit/client';

/** Without a setting it takes the model that was used last, which is not read. */
export const model: ModelRules = {
  chosen(context) {
    const written = firstNamed(settingAt(context, ['model']))?.id ?? '';
    const named = firstNamed(
      written.replace(/\{env:([^}]+)\}/g, (_, name: string) => context.env[name] ?? ''),
    );
    if (!named) return null;
    const [provider = '', ...name] = named.id.split('/');
    const window = Number(
      settingAt(context, ['provider', provider, 'models', name.join('/'), 'limit', 'context']),
    );
    return window > 0 ? { ...named, window } : named;
  },
  window: (own, _context, written) => listedWindow(own, written.split('/')[0]),
};
