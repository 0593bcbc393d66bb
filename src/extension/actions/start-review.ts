// The commands that lead to the panel's review. Each returns what is to be reviewed.
import type { ClientId } from '../../model/basis';
import { cutReview, type Review } from '../../model/review';
import type { CutGoal } from '../../model/trim';
import { switchToClient } from './choose-client';
import type { Services } from './services';

export async function reviewCut(
  services: Services,
  wanted: ClientId | undefined,
  goal: Partial<CutGoal> | 'fit',
): Promise<Review> {
  const { client, total } = await switchToClient(services, wanted);
  if (client === null || total.measuredServers === 0)
    throw new Error('Nothing has been weighed yet. Re-weigh the servers first.');
  return goal === 'fit' ? cutReview(client, {}, true) : cutReview(client, goal);
}

export async function reviewUndo(services: Services, wanted: ClientId | undefined): Promise<Review> {
  const { client } = await switchToClient(services, wanted);
  if (client === null) throw new Error('There is no MCP server to restore.');
  return { client, goal: { kind: 'undo' }, fits: false };
}
