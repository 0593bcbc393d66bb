import type { Basis, Model } from '../../model/basis';
import { AUTO_MODEL, type NamedModel, USUAL_WINDOW } from '../../model/settings';
import type { Client, ModelContext } from '../clients/kit/client';
import { clientEnvironment } from '../config/entry';
import { configOf, type Inventory, type Setup, withSettings } from '../inventory/inventory';
import { listedModels, listedWindow, modelNamed } from '../models/models';

/** What a client's figures are counted in, and are a share of. */
export function modelAndWindow(inventory: Inventory, client: Client | null): Pick<Basis, 'model' | 'window'> {
  const { settings, context } = inventory.setup;
  const rules = client?.model;
  const config = client && configOf(inventory, client);
  const own = {
    ...config,
    settings: config?.modelSettings ?? config?.settings ?? [],
    env: clientEnvironment(context),
  };
  const choice = choiceOf(inventory.setup, client, own);
  if (!choice) return { model: null, window: settings.window ?? USUAL_WINDOW };

  const written = rules?.expand?.(choice.id.trim().toLowerCase(), own) ?? choice.id;
  const model = modelNamed(written, choice.source);
  return {
    model,
    window: settings.window ?? choice.window ?? rules?.window?.(model, own, written) ?? listedWindow(model),
  };
}

export interface ModelOffer {
  /** What the client's settings come to. */
  own: Model | null;
  /** Each with the window that it has in this client. Its own maker's come first. */
  listed: { model: Model; window: number }[];
}

export function modelsFor(inventory: Inventory, client: Client | null): ModelOffer {
  const basisWith = (model: string): Pick<Basis, 'model' | 'window'> =>
    modelAndWindow(withSettings(inventory, { model, pickedModels: {}, window: null }), client);
  const own = basisWith(AUTO_MODEL).model;
  const isAkin = ({ id }: Model): number => Number(id.split('-')[0] === own?.id.split('-')[0]);
  const listed = listedModels().sort((a, b) => isAkin(b) - isAkin(a));
  return { own, listed: listed.map((model) => ({ model, window: basisWith(model.id).window })) };
}

function choiceOf(
  { settings: { model, pickedModels }, context, project }: Setup,
  client: Client | null,
  own: ModelContext,
): (NamedModel & Pick<Model, 'source'>) | null {
  const picked = client && pickedModels[client.id];
  const named = picked ?? (model === null ? null : { id: model });
  if (!named) return null;
  const source = project?.decides.includes('model') ? 'project' : context.editor ? 'setting' : 'flag';
  if (named.id !== AUTO_MODEL) return { ...named, source };
  const chosen = client?.model?.chosen(own);
  if (chosen) return { ...chosen, source: 'client' };
  return client?.model?.usual === undefined ? null : { id: client.model.usual, source: 'default' };
}
