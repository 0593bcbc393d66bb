import { clientOfEditor } from '../core/clients/registry';
import { type ExtensionFolders, userFoldersAbove } from '../core/clients/vscode/user-folders';
import type { ConfigContext, Discovery, EditorContext } from '../core/config/entry';
import { Engine, type EngineHooks } from '../core/engine';
import { renderReport } from '../core/formats/render';
import { inViewOnly } from '../core/formats/sharing';
import type { Setup } from '../core/inventory/inventory';
import type { ReportUpdate } from '../model/report-parts';

/** All that the worker needs to know about the window. */
export interface WindowSetup extends Omit<Setup, 'context' | 'named' | 'only' | 'consent'> {
  context: Omit<ConfigContext, 'editor'>;
  editor: Pick<EditorContext, 'version' | 'workspaceFile' | 'settings'> & {
    /** Its name and its URI scheme. */
    product: string;
    folders: ExtensionFolders;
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
    const { product, folders, ...facts } = editor;
    const described = {
      ...facts,
      ...userFoldersAbove(folders, context.machine),
      client: clientOfEditor(product)?.id ?? null,
      variables: {},
      servers: [],
    };
    return this.load({
      ...setup,
      context: { ...context, editor: described },
      named: null,
      only: [],
      consent: 'nothing',
    });
  }

  /** What the panel shows. Paths are given from `project`. */
  async render(
    format: 'json' | 'markdown' | 'html',
    project: string | undefined,
    hasTicks: boolean,
  ): Promise<string> {
    const report = await this.report();
    if (format === 'markdown')
      return (await import('../core/formats/markdown')).panelMarkdown(report, project, hasTicks);
    return renderReport(format, format === 'json' ? inViewOnly(report) : report);
  }
}
