import { formatCount } from '../../../model/format';
import { valueAt } from '../../../model/json';
import type { ToolDefinition } from '../../../model/snapshot';
import { descriptionOf, hasInstructions, hasResources, isAppOnly, schemaOf } from '../../count/declarations';
import { faultsWhere, MERGES_UNION, onFlaws, onRootUnion, REJECTS_LIST } from '../../count/faults';
import { type Flaw, flawsOf, flawsOfList, isMistypedCursor } from '../../count/flaws';
import { type Addition, type Fault, fixedText, type RequestModel } from '../../count/request-model';
import type { ServerToCount } from '../../count/types';
import { toolId } from './names';
import { cleanText, refusalOf, sentSchemaOf } from './schema';
import { deferralOf, longestTextOf } from './switches';

interface Options {
  key: string;
  longestText: number;
  alwaysLoad: boolean;
  isHttp: boolean;
}

const LONGEST_NAME = 128;
const RESOURCE_TOOLS = fixedText(467, 463, 'tools');
const RESOURCE_TOOL_NAMES = fixedText(19, 19);
const INSTRUCTIONS_HEADING = fixedText(21, 21);
const REFUSALS_HEADING = fixedText(104, 104);
const REFUSAL_FRAME = fixedText(11, 11);

const NAME_TOO_LONG: Fault = {
  kind: 'name_too_long',
  effect: `leaves out tools whose names pass ${LONGEST_NAME} characters`,
};
const REFUSED: Fault = { kind: 'dropped', effect: 'leaves out tools whose definitions it finds invalid' };

export const request: RequestModel<Options> = {
  provenance: { version: '2.1.358', evidence: 'captured', shape: 'Anthropic Messages API' },
  capabilities: { roots: { listChanged: true }, elicitation: { form: {}, url: {} } },

  optionsOf: ({ name, fields }, context) => ({
    key: name,
    longestText: longestTextOf(context),
    alwaysLoad: fields.alwaysLoad === true,
    isHttp: fields.type === 'http' || fields.type === 'streamable-http',
  }),

  sendTool(tool, { key, longestText, alwaysLoad, isHttp }) {
    const name = toolId(key, tool.name);
    const { schema, note } = sentSchemaOf(tool);
    const whole = [note?.text, cleanText(descriptionOf(tool))].filter(Boolean).join('\n\n');
    const description = cut(whole, longestText);
    const isTooLong = name.length > LONGEST_NAME;
    const refusals = [
      ...onFlaws(flawsOf(tool), (flaw) => isRefused(flaw, tool, isHttp), REFUSED),
      ...faultsWhere([refusalOf(tool), REFUSED]),
    ];
    const withheld = isTooLong || refusals.length > 0 || isAppOnly(tool);
    const isLoaded = alwaysLoad || valueAt(tool, ['_meta', 'anthropic/alwaysLoad']) === true;
    return {
      name,
      description,
      schema,
      entry: { name, description, input_schema: schema },
      added: { description: note?.wording },
      listing: isLoaded ? undefined : [`${name}\n`],
      withheld,
      faults: [
        ...faultsWhere(
          [isTooLong, NAME_TOO_LONG],
          [
            description !== whole,
            {
              kind: 'description_cut',
              effect: `cuts descriptions at ${formatCount(longestText)} characters`,
            },
          ],
        ),
        ...refusals,
        ...(withheld ? [] : onRootUnion(schemaOf(tool), MERGES_UNION)),
      ],
    };
  },

  sendServer(snapshot, { key, longestText }) {
    const { instructions = '' } = snapshot;
    const sent = cut(instructions, longestText);
    const effect = `cuts instructions at ${formatCount(longestText)} characters`;
    return {
      instructions: sent ? [`## ${key}\n${sent}\n\n`] : [],
      keptWhenEmpty: true,
      faults: [
        ...faultsWhere([sent !== instructions, { kind: 'instructions_cut', effect }]),
        ...onFlaws(flawsOfList(snapshot), isMistypedCursor, REJECTS_LIST),
      ],
    };
  },

  additions: ({ servers }) => [
    {
      label: 'Resource tools',
      servers: servers.filter(hasResources),
      needs: 'server',
      loaded: [RESOURCE_TOOLS],
      deferred: [RESOURCE_TOOL_NAMES],
    },
    {
      label: 'Heading of the instructions',
      servers: servers.filter(hasInstructions),
      needs: 'server',
      loaded: [INSTRUCTIONS_HEADING],
    },
    refusalsOf(servers),
  ],
  deferral: deferralOf,
  onEqualNames: 'first',
};

/** Headers are checked only with a server of protocol 2026-07-28, which one that names them is taken to be. */
function isRefused({ field, kind }: Flaw, tool: ToolDefinition, isHttp: boolean): boolean {
  if (kind === 'shape') return field === 'inputSchema' && schemaOf(tool).type !== 'object';
  return kind === 'mistyped' || (kind === 'header' && isHttp);
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}… [truncated]` : text;
}

function refusalsOf(servers: readonly ServerToCount[]): Addition {
  const refusals = servers.flatMap((server) =>
    server.snapshot.tools.flatMap((tool) => {
      const reason = refusalOf(tool);
      return reason === null ? [] : { server, line: [REFUSAL_FRAME, tool.name, server.name, reason] };
    }),
  );
  return {
    label: 'List of the tools that are left out',
    servers: [...new Set(refusals.map(({ server }) => server))],
    needs: 'server',
    loaded: [REFUSALS_HEADING, ...refusals.flatMap(({ line }) => line)],
  };
}
