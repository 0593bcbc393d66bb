import { resolve } from 'node:path';
import * as z from 'zod/v4';
import { currentMachine } from '../core/base/machine';
import { expandHome } from '../core/files/paths';
import { parseTokens } from '../model/amount';
import type { Report } from '../model/report';
import { DEFAULT_SETTINGS } from '../model/settings';
import { auditReply, rankReply } from './replies';
import { type CallContext, defineTool, reply, weighFor } from './tool';

/** They start the user's own servers, which is more than reading, but they change nothing. */
const annotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: true,
};

const configArguments = z.strictObject({
  window: z
    .preprocess(
      (value) => (typeof value === 'string' ? (parseTokens(value) ?? value) : value),
      z.int().positive(),
    )
    .optional(),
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
  { window = DEFAULT_SETTINGS.window, config }: z.infer<typeof configArguments>,
  context: CallContext,
): Promise<Report> {
  // No shell has expanded the path.
  const file = config && resolve(context.workspace, expandHome(config, currentMachine()));
  const { engine } = await weighFor(context, { window }, file ? { configFiles: [file] } : null);
  return engine.report();
}
