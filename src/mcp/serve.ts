import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { auditTool, rankTool } from './config-tools';
import { explainTool } from './explain-tool';
import { inspectTool } from './inspect-tool';
import { takeProxySettings } from './proxy-settings';

const TOOLS = [inspectTool, auditTool, rankTool, explainTool];

/** Serves over stdio until the client leaves or `stop` aborts. Resolves when every server that it started has ended. */
export async function serve(workspace: string, stop: AbortSignal): Promise<void> {
  const handedProxySettings = takeProxySettings();
  // Plain handlers, as `registerTool` writes longer schemas, and words its own errors for bad arguments.
  const { server } = new McpServer({ name: 'mcp-tare', version });
  const calls = new Set<Promise<unknown>>();

  server.registerCapabilities({ tools: {} });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map((tool) => tool.definition) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const tool = TOOLS.find(({ definition }) => definition.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool named ${params.name}.`);
    const call = tool.call(params.arguments ?? {}, {
      workspace,
      signal,
      handedProxySettings,
      caller: server.getClientVersion()?.name ?? '',
    });
    calls.add(call);
    return call.finally(() => calls.delete(call));
  });

  const ended = new Promise<void>((resolve) => {
    server.onclose = resolve;
    process.stdin.once('end', resolve).once('close', resolve);
    process.stdout.once('error', () => resolve());
    stop.addEventListener('abort', () => resolve());
  });
  await server.connect(new StdioServerTransport());
  await ended;
  // Closing aborts the calls that are still running.
  await server.close();
  await Promise.allSettled(calls);
}
