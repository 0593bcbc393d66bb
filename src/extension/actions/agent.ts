import { utimes } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chatKnows, chooseInChat } from './editor-commands';
import type { Services } from './services';

/** About how long the editor takes to notice a file, and to read the agent in it. */
const NOTICE_MS = 1_000;
const MOST_TRIES = 10;

/** Chooses the custom agent in Chat, and makes every figure follow it. */
export async function useCustomAgent({ weigher, choices }: Services): Promise<void> {
  const { clientInfo, editor } = await weigher.currentReport();
  const agent = clientInfo?.agent;
  if (!agent) throw new Error('There is no custom agent yet. Untick tools in the panel, and apply that.');
  await choices.followAgent(true);
  await weigher.reload();
  if (clientInfo.id !== editor) return;
  // The editor can miss a file that was made together with its folder, and may not even watch that folder.
  for (let tries = 0; tries < MOST_TRIES && !(await chatKnows(agent.name)); tries++) {
    for (const path of [agent.file, dirname(agent.file)])
      await utimes(path, new Date(), new Date()).catch(() => undefined);
    await pause(NOTICE_MS);
  }
  await chooseInChat(agent.name);
}

export async function useDefaultAgent({ weigher, choices }: Services): Promise<void> {
  await choices.followAgent(false);
  const { client, editor } = await weigher.currentReport();
  if (client === editor) await chooseInChat('agent');
}
