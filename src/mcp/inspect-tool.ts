import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/v4';
import { version } from '../../package.json';
import { InputError } from '../core/base/input-error';
import { jsonText } from '../core/formats/json-text';
import { clip } from '../core/formats/sections/outline';
import { commandServer, type DirectServer, urlServer } from '../core/inventory/direct-server';
import { ENCODINGS } from '../model/basis';
import { messageOf } from '../model/format';
import { DEFAULT_SETTINGS } from '../model/settings';
import { describeSignIn, loginCommand } from '../model/sign-in';
import { type CallContext, defineTool, reply, weighFor } from './tool';

/** The reply lands in a context too. `tool_count` and `tokens` still cover every tool. */
const MOST_TOOLS = 100;
const LONGEST_NAME = 128;

const schema = z.strictObject({
  command: z.array(z.string(), 'expected an argv array, as no shell is used').optional().describe('argv'),
  url: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  transport: z.enum(['stdio', 'streamable_http', 'sse']).optional(),
  encoding: z.enum(ENCODINGS).optional(),
  timeout: z.number().positive().max(600).optional().describe('seconds'),
});
type Arguments = z.infer<typeof schema>;

/** The one shape of every reply. What is unknown is null, never 0. */
const BLANK = {
  ok: false,
  server: null as string | null,
  tool_count: null as number | null,
  tokens: null as number | null,
  wire_total_tokens: null as number | null,
  tools: [] as { name: string; total: number }[],
  encoding: DEFAULT_SETTINGS.encoding,
  elapsed_ms: 0,
  version,
};
type Inspection = typeof BLANK & { error?: string; note?: string };

export const inspectTool = defineTool({
  name: 'inspect',
  description: 'Weigh one MCP server before enabling it: runs command, or calls url. Report its tokens.',
  annotations: {
    title: 'Run a server and weigh it',
    readOnlyHint: false,
    destructiveHint: true,
    openWorldHint: true,
  },
  schema,
  async run(args, context) {
    const started = performance.now();
    const found = await inspect(args, context).catch((error: unknown) => ({ error: messageOf(error) }));
    const encoding = args.encoding ?? BLANK.encoding;
    return replyWith({ ...found, encoding, elapsed_ms: Math.round(performance.now() - started) });
  },
  fail: (error) => replyWith({ error }),
});

async function inspect(args: Arguments, context: CallContext): Promise<Partial<Inspection>> {
  const { encoding = DEFAULT_SETTINGS.encoding, timeout = null } = args;
  const direct = serverOf(args, context.workspace);
  const server = direct.name;
  const { engine, setup } = await weighFor(
    context,
    { encoding, timeoutSeconds: timeout, timeoutOption: 'the argument "timeout"' },
    { direct: [direct] },
  );
  const [row] = (await engine.report()).servers;
  if (!row?.cost) return { server, error: row?.problem?.message ?? 'Cancelled.' };
  // A lower bound must not pass for the figure.
  if (row.cost.partial) return { server, error: row.notes.join(' ') };

  const dated = describeSignIn(row);
  await engine.load({ ...setup, settings: { ...setup.settings, method: 'raw' } });
  return {
    ok: true,
    server,
    ...(dated && {
      note: `These tools are ${dated}. The user can list them again with ${loginCommand(row)}.`,
    }),
    tool_count: row.cost.tools.length,
    tokens: row.tokens,
    wire_total_tokens: (await engine.report()).total.tokens,
    tools: row.cost.tools
      .toSorted((a, b) => b.tokens - a.tokens)
      .slice(0, MOST_TOOLS)
      .map(({ name, tokens }) => ({ name: clip(name, LONGEST_NAME), total: tokens })),
  };
}

/** Some models fill in every argument, so an empty one counts as left out. */
function serverOf(
  { command = [], url = '', headers = {}, transport }: Arguments,
  workspace: string,
): DirectServer {
  if (command.length > 0 === (url !== '')) throw new InputError('Give either command or url.');
  if (url === '') {
    if ((transport ?? 'stdio') !== 'stdio' || Object.keys(headers).length > 0) {
      throw new InputError('A command is reached over stdio. Headers and the other transports need a url.');
    }
    return commandServer(command, workspace, process.env);
  }
  if (transport === 'stdio') throw new InputError('The stdio transport needs a command, not a url.');
  return urlServer(url, headers, transport === 'sse' ? 'sse' : 'http');
}

function replyWith(fields: Partial<Inspection>): CallToolResult {
  const inspection = { ...BLANK, ...fields };
  return reply(jsonText(inspection), !inspection.ok);
}
