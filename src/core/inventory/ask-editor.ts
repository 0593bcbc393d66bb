import { isDeepStrictEqual } from 'node:util';
import { type EditorLens, type EditorTool, isMcpTool } from '../clients/kit/client';
import { clientById } from '../clients/registry';
import type { EditorContext, Entry } from '../config/entry';
import { configOf, type Inventory, type Setup } from './inventory';

/** Asks a running editor for some of its variables, and for its own lenses in some files. */
export type AskEditor = (question: { variables: string[]; files: string[] }) => Promise<{
  variables: EditorContext['variables'];
  lenses: EditorLens[];
  /** As they are once the lenses have been read. */
  tools: EditorTool[];
}>;

/** What to ask is known only once the configs have been read. Null when the answers add nothing to the setup. */
export async function withEditorAnswers(inventory: Inventory, ask: AskEditor): Promise<Setup | null> {
  const { setup, discovery } = inventory;
  const { editor } = setup.context;
  const client = clientById(editor?.client ?? '');
  const config = client && configOf(inventory, client);
  const needsLenses = Boolean(config?.switches?.unseen) || setup.editorTools.some(isMcpTool);
  const paths = needsLenses ? (config?.entries ?? []).map(({ place }) => place.file) : [];
  const answers = await ask({ variables: discovery.editorVariables, files: [...new Set(paths)] });
  const servers = client?.editor?.statesIn(answers.lenses, answers.tools) ?? [];
  const isSame =
    servers.length + discovery.editorVariables.length === 0 &&
    isDeepStrictEqual(answers.tools, setup.editorTools);
  if (!editor || isSame) return null;
  const context = { ...setup.context, editor: { ...editor, variables: answers.variables, servers } };
  return { ...setup, context, editorTools: answers.tools };
}

export function isRunningInEditor({ setup }: Inventory, { place, name }: Entry): boolean {
  const servers = setup.context.editor?.servers ?? [];
  return servers.some((own) => own.state === 'running' && own.file === place.file && own.name === name);
}
