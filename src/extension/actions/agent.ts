import { utimes } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { chooseInChat } from './editor-commands';
import type { Services } from './services';

/** How long the editor takes to notice a file, and then to read the agent in it. */
const NOTICE_MS = 1_000;

/** Chooses the custom agent in Chat, and makes every figure follow it. */
export async function useCustomAgent({ weigher, choices }: Services, isNew = false): Promise<void> {
  const { clientInfo, editor } = await weigher.currentReport();
  const agent = clientInfo?.agent;
  if (!agent) throw new Error('There is no custom agent yet. Untick tools in the panel, and apply that.');
  await choices.followAgent(true);
  await weigher.reload();
  if (clientInfo.id !== editor) return;
  if (isNew) {
    // The editor misses a file that was made together with its folder, until that file changes.
    await pause(NOTICE_MS);
    await utimes(agent.file, new Date(), new Date()).catch(() => undefined);
    await pause(NOTICE_MS);
  }
  await chooseInChat(agent.name);
}

export async function useDefaultAgent({ weigher, choices }: Services): Promise<void> {
  await choices.followAgent(false);
  const { client, editor } = await weigher.currentReport();
  if (client === editor) await chooseInChat('agent');
}
