import { resolve } from 'node:path';
import * as z from 'zod/v4';
import { currentMachine } from '../core/base/machine';
import { clientAnnouncing } from '../core/clients/registry';
import { expandHome } from '../core/files/paths';
import { parseTokens } from '../model/amount';
import type { Report } from '../model/report';
import { AUTO_MODEL, type Settings } from '../model/settings';
import { USUAL_DAYS } from '../model/usage';
import { auditReply, rankReply } from './replies';
import { type CallContext, defineTool, reply, weighFor } from './tool';

/** They start the user's own servers, which is more than reading, but they change nothing. */
const annotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: true,
};

/** An agent cannot agree to have transcripts read, so it gets only the counts that are stored. */
const STORED_USE = { days: USUAL_DAYS, allProjects: false };

const configArguments = z.strictObject({
  window: z
    .preprocess(
      (value) => (typeof value === 'string' ? (parseTokens(value) ?? value) : value),
      z.int().positive(),
    )
    .optional(),
  client: z.string().optional(),
  config: z.string().optional().describe('file path'),
});

export const auditTool = defineTool({
  name: 'audit_context_budget',
  description: 'Context cost of the configured MCP servers, with a verdict and fixes.',
  annotations,
  schema: configArguments.extend({ show_tools: z.boolean().optional() }),
  run: async (args, context) =>
    reply(auditReply(await weighConfigs(args, context), args.show_tools ?? false)),
});

export const rankTool = defineTool({
  name: 'rank_servers_by_cost',
  description: 'Configured MCP servers, heaviest first.',
  annotations,
  schema: configArguments,
  run: async (args, context) => reply(rankReply(await weighConfigs(args, context))),
});

async function weighConfigs(
  { window, client, config }: z.infer<typeof configArguments>,
  context: CallContext,
): Promise<Report> {
  // No shell has expanded the path.
  const file = config && resolve(context.workspace, expandHome(config, currentMachine()));
  // A file that is named may be another client's than the caller's.
  const wanted = client || (file ? undefined : clientAnnouncing(context.caller)?.id);
  const id = wanted === undefined || wanted === 'all' ? null : (clientAnnouncing(wanted)?.id ?? wanted);
  const settings: Partial<Settings> =
    id === null ? {} : { client: id, model: AUTO_MODEL, figure: 'auto', usage: STORED_USE };
  const { engine } = await weighFor(
    context,
    { ...settings, window: window ?? null },
    file ? { configFiles: [file] } : null,
    file ? undefined : [...(wanted ? ['client' as const] : []), ...(window ? ['window' as const] : [])],
  );
  return engine.report();
}
