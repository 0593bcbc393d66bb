import { createHash } from 'node:crypto';
import { formatCount } from '../../../model/format';
import { stringsOf } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { descriptionOf, isAppOnly, schemaOf, summaryOf } from '../../count/declarations';
import { faultsWhere, nameCutAt, onFlaws, onRootUnion, REJECTS_LIST } from '../../count/faults';
import { type Flaw, flawsOf, flawsOfList } from '../../count/flaws';
import {
  ELIDED,
  type Fault,
  fixedText,
  type RequestContext,
  type RequestModel,
  settingAt,
} from '../../count/request-model';
import { modeOf } from './model';
import { compact, normalise, unreadableKeyword } from './schema';

interface Options {
  key: string;
  mostSchemaBytes: number;
  defers: boolean;
  /** The names that several of the server's tools would get. */
  contested: string[];
  isCodeMode: boolean;
}

const LONGEST_NAME = 128;
const HASH_DIGITS = 12;
const MOST_SCHEMA_BYTES = 5_000;
const LONGEST_SUMMARY = 250;
// In a list, an entry's opening shares a token with the punctuation before it, so it is counted there.
const OPENING = '{"';
const RESOURCE_TOOLS = fixedText(369, 368, 'tools');
const DEFAULT_DESCRIPTION = fixedText(3, 3);

const UNREADABLE: Fault = {
  kind: 'dropped',
  effect: 'leaves out tools whose schemas it cannot read',
};
// The API's refusal was reported in May 2026: github.com/Dicklesworthstone/flywheel_connectors/issues/49.
const ROOT_UNION: Fault = {
  kind: 'fails_request',
  effect: "passes a union at the top of a schema on to OpenAI's API, which refuses a request that loads one",
};
const CONTESTED: Fault = {
  kind: 'name_collision',
  effect: 'appends a hash to tool names that it makes equal',
};

export const request: RequestModel<Options> = {
  provenance: { version: '0.177.3', evidence: 'captured', shape: 'OpenAI Responses API' },
  capabilities: {
    experimental: { 'codex/auth-change': {} },
    extensions: { 'codex/connection-lease': {} },
    elicitation: { form: {}, url: {} },
  },

  optionsOf: ({ name, fields, snapshot }, context) => ({
    key: name,
    mostSchemaBytes:
      typeof fields.tool_input_schema_max_bytes === 'number'
        ? fields.tool_input_schema_max_bytes
        : MOST_SCHEMA_BYTES,
    defers: !stringsOf(fields.omit_tools_from).includes('deferred'),
    contested: contestedNames(snapshot.tools),
    isCodeMode: modeIn(context) === 'code',
  }),

  sendTool(tool, { key, mostSchemaBytes, defers, contested }) {
    const prefix = `${namespaceOf(key)}__`;
    const plainName = identifierOf(tool.name);
    const room = LONGEST_NAME - prefix.length;
    const [isTooLong, isContested] = [plainName.length > room, contested.includes(plainName)];
    const name = isTooLong || isContested ? hashedName(key, tool.name, room) : plainName;
    const description = descriptionOf(tool);
    const whole = normalise(schemaOf(tool));
    const schema = compact(whole, mostSchemaBytes);
    const unreadable = unreadableKeyword(schema);
    const withheld = unreadable !== null || isAppOnly(tool);
    const effect = `strips schemas over ${formatCount(mostSchemaBytes)} bytes, descriptions first`;
    const entry = { type: 'function', name, description, strict: false, parameters: schema };
    return {
      name: prefix + name,
      description,
      schema,
      entry,
      text: `${JSON.stringify(entry).slice(OPENING.length)},${OPENING}`,
      listing: defers ? [] : undefined,
      withheld,
      faults: [
        ...faultsWhere(
          [isTooLong, nameCutAt(LONGEST_NAME)],
          [isContested, CONTESTED],
          [schema !== whole, { kind: 'schema_cut', effect }],
          [unreadable, UNREADABLE],
        ),
        ...onFlaws(flawsOf(tool), isMistyped, REJECTS_LIST),
        ...(withheld ? [] : onRootUnion(schema, ROOT_UNION)),
      ],
    };
  },

  sendServer(snapshot, { key, defers, isCodeMode }) {
    const name = namespaceOf(key);
    const instructions = snapshot.instructions?.trim() ?? '';
    const summary = summaryOf(snapshot, LONGEST_SUMMARY);
    const description = instructions || `${ELIDED} ${name}`;
    const wrapper =
      JSON.stringify({ type: 'namespace', name, description, tools: [] }).slice(0, -2) + OPENING;
    return {
      instructions: instructions ? [JSON.stringify(instructions)] : [],
      wrapped: instructions ? [wrapper] : [wrapper, DEFAULT_DESCRIPTION],
      listing: defers ? [`- ${name}${summary && `: ${summary}`}\n`] : undefined,
      keptWhenEmpty: false,
      // In code mode, tools that are not deferred are sent as TypeScript declarations.
      approximate: isCodeMode && !defers,
      faults: onFlaws(flawsOfList(snapshot), isMistyped, REJECTS_LIST),
    };
  },

  additions: (context) => [
    {
      label: 'Resource tools',
      servers: context.servers,
      needs: 'server',
      loaded: [RESOURCE_TOOLS],
      // A request in code mode mentions them even when there is no server.
      deferred: modeIn(context) === 'code' ? [] : undefined,
    },
  ],
  deferral: (context) => ({ when: modeIn(context) === 'plain' ? 'never' : 'always' }),
  onEqualNames: 'first',
};

function isMistyped({ kind }: Flaw): boolean {
  return kind === 'mistyped';
}

function modeIn(context: RequestContext): ReturnType<typeof modeOf> {
  return modeOf(context.model?.id ?? settingAt(context, ['model']));
}

function identifierOf(name: string): string {
  return name.replace(/\W/gu, '_');
}

export function namespaceOf(key: string): string {
  return `mcp__${identifierOf(key)}`;
}

function contestedNames(tools: readonly ToolDefinition[]): string[] {
  const holders = new Map<string, string>();
  const contested = new Set<string>();
  for (const { name } of tools) {
    const identifier = identifierOf(name);
    if ((holders.get(identifier) ?? name) !== name) contested.add(identifier);
    holders.set(identifier, name);
  }
  return [...contested];
}

/** The very digits matter, as they decide how many tokens the name takes. */
function hashedName(key: string, name: string, room: number): string {
  const hash = createHash('sha1').update([key, key, '', name, name].join('\0')).digest('hex');
  return `${identifierOf(name).slice(0, Math.max(0, room - HASH_DIGITS - 1))}_${hash.slice(0, HASH_DIGITS)}`;
}
