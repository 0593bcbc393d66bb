import { clientOfEditor } from '../core/clients/registry';
import { userFoldersAbove } from '../core/clients/vscode/user-folders';
import type { ConfigContext, Discovery, EditorContext } from '../core/config/entry';
import { Engine, type EngineHooks } from '../core/engine';
import type { Setup } from '../core/inventory/inventory';
import type { ReportUpdate } from '../model/report-parts';

/** All that the worker needs to know about the window. */
export interface WindowSetup extends Pick<Setup, 'settings' | 'trusted' | 'editorTools'> {
  context: Omit<ConfigContext, 'editor'>;
  editor: Pick<EditorContext, 'workspaceFile' | 'settings'> & {
    /** Its name and its URI scheme. */
    product: string;
    /** The extension's own storage folder. */
    globalStorage: string;
    workspaceUri: string | null;
  };
}

/** What the worker can call in the extension host. */
export interface HostCalls extends Required<EngineHooks> {
  showReport(update: ReportUpdate): void;
}

/** The engine of one window. The extension host calls its public methods. */
export class WindowEngine extends Engine {
  /** Comes first, and again whenever a file, a setting or an answer changes. It starts no server and stops none. */
  loadWindow({ context, editor, ...setup }: WindowSetup): Promise<Discovery['watch']> {
    const { product, globalStorage, workspaceUri, ...facts } = editor;
    const described = {
      ...facts,
      ...userFoldersAbove(globalStorage, workspaceUri, context.machine),
      client: clientOfEditor(product)?.id ?? null,
      variables: {},
    };
    return this.load({
      ...setup,
      context: { ...context, editor: described },
      named: null,
      only: [],
      consent: 'nothing',
    });
  }

  async render(format: 'json' | 'markdown' | 'html'): Promise<string> {
    return (await import('../core/formats/render')).renderReport(format, await this.report());
  }
}
