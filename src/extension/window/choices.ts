import type * as vscode from 'vscode';
import type { ClientId } from '../../model/basis';
import type { Preferences } from '../../model/review';
import type { NamedModel, Settings } from '../../model/settings';
import { configuration } from './configuration';

/** The settings that say what is counted in. */
export const MODEL_SETTINGS = ['model', 'encoding'];

const modelSettings = (): string => JSON.stringify(MODEL_SETTINGS.map((name) => configuration().get(name)));

/** What the user has chosen: the models for all workspaces, and the rest for this one. */
export class Choices {
  constructor(
    private readonly state: vscode.Memento,
    private readonly shared: vscode.Memento,
  ) {}

  /** The client that was chosen here. It gives way once the setting has been changed. */
  get client(): ClientId | undefined {
    const chosen = this.state.get<{ id: ClientId; setting: unknown }>('client');
    return chosen?.setting === configuration().get('client') ? chosen?.id : undefined;
  }

  /** The model that was picked for each client. Each gives way once a setting for it has been changed. */
  get models(): Settings['pickedModels'] {
    const picked = this.shared.get<{ models: Settings['pickedModels']; setting: unknown }>('models');
    return picked && picked.setting === modelSettings() ? picked.models : {};
  }

  /** No API tells which agent is chosen in Chat, so this is the one that was last chosen through the extension. */
  get followsAgent(): boolean {
    return this.state.get('followsAgent', false);
  }

  /** The kept tools and the target, by client. */
  get preferences(): Record<ClientId, Preferences> {
    return this.state.get('preferences', {});
  }

  async remember(client: ClientId, preferences: Preferences): Promise<void> {
    await this.state.update('preferences', { ...this.preferences, [client]: preferences });
  }

  async chooseClient(id: ClientId | undefined): Promise<void> {
    await this.state.update('client', id && { id, setting: configuration().get('client') });
  }

  async pickModel(client: ClientId, model: NamedModel): Promise<void> {
    const models = { ...this.models, [client]: model };
    await this.shared.update('models', { models, setting: modelSettings() });
  }

  async forgetModels(): Promise<void> {
    await this.shared.update('models', undefined);
  }

  async followAgent(follows: boolean): Promise<void> {
    await this.state.update('followsAgent', follows);
  }
}
