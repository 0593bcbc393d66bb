import type * as vscode from 'vscode';
import type { ClientId } from '../../model/basis';
import { configuration } from './configuration';

/** What the user has chosen in this workspace. */
export class Choices {
  constructor(private readonly state: vscode.Memento) {}

  /** The client that was chosen here. It gives way once the setting has been changed. */
  get client(): ClientId | undefined {
    const chosen = this.state.get<{ id: ClientId; setting: unknown }>('client');
    return chosen?.setting === configuration().get('client') ? chosen?.id : undefined;
  }

  /** No API tells which agent is chosen in Chat, so this is the one that was last chosen through the extension. */
  get followsAgent(): boolean {
    return this.state.get('followsAgent', false);
  }

  async chooseClient(id: ClientId | undefined): Promise<void> {
    await this.state.update('client', id && { id, setting: configuration().get('client') });
  }

  async followAgent(follows: boolean): Promise<void> {
    await this.state.update('followsAgent', follows);
  }
}
