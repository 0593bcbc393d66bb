import { basename, join, resolve } from 'node:path';
import * as z from 'zod/v4';
import { currentMachine } from '../core/base/machine';
import { openSession } from '../core/engine';
import { parseTokens } from '../model/amount';
import type { Report } from '../model/report';
import { DEFAULT_SETTINGS } from '../model/settings';
import { auditReply, rankReply } from './replies';
import { defineTool, reply, type CallContext } from './tool';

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
  { workspace, signal }: CallContext,
): Promise<Report> {
  const machine = currentMachine();
  // No shell has expanded the path.
  const file =
    config && resolve(workspace, /^~[\\/]/.test(config) ? join(machine.home, config.slice(2)) : config);
  const session = await openSession({
    context: { machine, folders: [{ name: basename(workspace), path: workspace }], inputs: {}, editor: null },
    settings: { ...DEFAULT_SETTINGS, window },
    named: file ? { configFiles: [file], direct: [], saved: [] } : null,
    only: [],
    // An agent cannot approve, not even by naming a file.
    consent: 'user-level',
    trusted: true,
    editorTools: [],
    log: (level, message) => {
      if (level !== 'info') console.error(message);
    },
  });
  await session.weigh({ servers: null, signal });
  return session.report();
}
