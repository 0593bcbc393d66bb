import type { JsonObject } from '../../../src/model/json';
import { claudeCode } from '../drivers/claude-code';
import { codex } from '../drivers/codex';
import { copilotCli } from '../drivers/copilot-cli';
import type { Driver } from '../drivers/driver';
import { geminiCli } from '../drivers/gemini-cli';
import { opencode } from '../drivers/opencode';
import { FORBIDDEN, SEARCHED, SERVER } from './plan';

/** How a model finds and calls tools in one client, and how that client is made to deny the forbidden one. */
export interface Scene {
  driver: Driver;
  /** For a client that has more than one way to call a tool. */
  mode?: string;
  /** Added to the driver's command, and to its files. */
  args?: string[];
  files?: Record<string, unknown>;
  search?: JsonObject;
  call(tool: string, input: JsonObject): JsonObject;
  /** True where a script stands between the server and the model, so that the server's text is what counts. */
  countsServerText?: boolean;
  /** The tokens by which the long result may be off. */
  slack?: number;
}

const NAMESPACE = `mcp__${SERVER}`;
const ANY_SEARCHED = `(${SEARCHED.join('|')})$`;
const fullName = (tool: string) => `${NAMESPACE}__${tool}`;
const exec = (input: string) => ({ type: 'custom_tool_call', name: 'exec', input });

export const SCENES: Scene[] = [
  {
    driver: claudeCode,
    args: [
      '--permission-mode=dontAsk',
      '--allowedTools',
      ...SEARCHED.filter((tool) => tool !== FORBIDDEN).map(fullName),
    ],
    search: { name: 'ToolSearch', input: { query: `select:${SEARCHED.map(fullName).join(',')}` } },
    call: (tool, input) => ({ name: fullName(tool), input }),
  },
  {
    driver: codex,
    mode: 'code mode',
    search: exec(
      `ALL_TOOLS.filter(({ name }) => /${ANY_SEARCHED}/.test(name)).forEach((tool) => text(tool));`,
    ),
    call: (tool, input) => exec(`text(await tools.${fullName(tool)}(${JSON.stringify(input)}));`),
    countsServerText: true,
  },
  {
    driver: codex,
    mode: 'direct',
    args: ['--model', 'gpt-5.5'],
    // It cuts the stored result once more as it sends it, which changes the number in "N tokens truncated".
    slack: 1,
    search: {
      type: 'tool_search_call',
      execution: 'client',
      arguments: { query: SEARCHED.join(' '), limit: SEARCHED.length },
    },
    call: (name, input) => ({
      type: 'function_call',
      namespace: NAMESPACE,
      name,
      arguments: JSON.stringify(input),
    }),
  },
  {
    driver: geminiCli,
    files: {
      // A rule without a pattern would hide the tool from the model.
      '.gemini/policies/deny.toml': `[[rule]]
mcpName = "${SERVER}"
toolName = "${FORBIDDEN}"
argsPattern = "shelf"
decision = "deny"
priority = 999
`,
    },
    call: (tool, args) => ({ name: `mcp_${SERVER}_${tool}`, args }),
  },
  {
    driver: opencode,
    files: {
      'project/opencode.json': {
        // With nobody there to ask, it refuses. "deny" would hide the tool from the model.
        permission: { [`${SERVER}_${FORBIDDEN}`]: 'ask' },
        experimental: { continue_loop_on_deny: true },
      },
    },
    call: (tool, input) => ({ name: `${SERVER}_${tool}`, input }),
  },
  {
    driver: copilotCli,
    args: [`--allow-tool=${SERVER}`, `--deny-tool=${SERVER}(${FORBIDDEN})`],
    search: { name: 'tool_search_tool', input: { pattern: ANY_SEARCHED, limit: SEARCHED.length } },
    call: (tool, input) => ({ name: `${SERVER}-${tool}`, input }),
  },
];
