import { basename } from 'node:path';
import type { CallToolResult, Tool as Definition } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/v4';
import { InputError } from '../core/base/input-error';
import { currentMachine } from '../core/base/machine';
import type { ProxySettings } from '../core/base/network';
import { Engine } from '../core/engine';
import type { Setup } from '../core/inventory/inventory';
import type { NamedServers } from '../core/inventory/servers';
import { messageOf, plainLine } from '../model/format';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings';

export interface Tool {
  definition: Definition;
  /** Never rejects. Resolves when every process that it started has ended. */
  call(args: Record<string, unknown>, context: CallContext): Promise<CallToolResult>;
}

export interface CallContext {
  workspace: string;
  signal: AbortSignal;
  handedProxySettings: ProxySettings | undefined;
  /** The name that the calling client gave itself. */
  caller: string;
}

/** What a model needs of a schema. The limits are checked all the same, but would cost tokens in every request. */
const LISTED_KEYWORDS = new Set(['type', 'properties', 'items', 'enum', 'required', 'description']);

export function defineTool<Arguments>(spec: {
  name: string;
  description: string;
  annotations: Definition['annotations'];
  schema: z.ZodType<Arguments>;
  run: (args: Arguments, context: CallContext) => Promise<CallToolResult>;
  /** The reply to bad arguments and to any error. A line of text by default. */
  fail?: (message: string) => CallToolResult;
}): Tool {
  const {
    name,
    description,
    annotations,
    schema,
    run,
    fail = (message: string) => reply(plainLine(message), true),
  } = spec;
  return {
    definition: { name, description, inputSchema: inputSchemaOf(schema), annotations },
    async call(args, context) {
      try {
        return await run(parseArguments(schema, args), context);
      } catch (error) {
        return fail(messageOf(error));
      }
    },
  };
}

export function reply(text: string, isError = false): CallToolResult {
  return { content: [{ type: 'text', text }], ...(isError && { isError }) };
}

function inputSchemaOf(schema: z.ZodType): Definition['inputSchema'] {
  const { properties, required } = z.toJSONSchema(schema, {
    override({ jsonSchema }) {
      for (const keyword of Object.keys(jsonSchema)) {
        if (!LISTED_KEYWORDS.has(keyword)) Reflect.deleteProperty(jsonSchema, keyword);
      }
    },
  });
  return { type: 'object', properties: properties as Record<string, object>, required };
}

function parseArguments<Arguments>(schema: z.ZodType<Arguments>, args: Record<string, unknown>): Arguments {
  // Some models send null for an argument that they mean to leave out.
  const result = schema.safeParse(
    Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)),
  );
  if (result.success) return result.data;
  // The issues name keys and types, never a value, which could be a secret.
  const issues = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => [...path.slice(0, 1), message].join(': '));
  throw new InputError(`Bad arguments. ${issues.join('. ')}.`);
}

/** Weighs what an agent may have started: it cannot approve, not even by naming a file. */
export async function weighFor(
  { workspace, signal, handedProxySettings }: CallContext,
  settings: Partial<Settings>,
  named: Partial<NamedServers> | null,
  overProject?: Setup['overProject'],
): Promise<{ engine: Engine; setup: Setup }> {
  const folders = [{ name: basename(workspace), path: workspace }];
  const setup: Setup = {
    context: { machine: currentMachine(), folders, inputs: {}, editor: null, handedProxySettings },
    settings: { ...DEFAULT_SETTINGS, ...settings },
    named: named && { configFiles: [], direct: [], saved: [], ...named },
    only: [],
    overProject,
    consent: 'user-level',
    trusted: true,
    editorTools: [],
  };
  const engine = await Engine.open(setup, (level, message) => {
    if (level !== 'info') console.error(message);
  });
  await engine.weigh(null, signal);
  return { engine, setup };
}
