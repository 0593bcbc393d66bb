import { formatCount } from '../../../model/format';
import { valueAt } from '../../../model/json';
import { descriptionOf, hasInstructions, hasResources, isAppOnly, schemaOf } from '../../count/declarations';
import { faultsWhere } from '../../count/faults';
import { type Addition, type Fault, fixedText, type RequestModel } from '../../count/request-model';
import type { ServerToCount } from '../../count/types';
import { toolId } from './names';
import { cleanText, refusalOf, sentSchemaOf } from './schema';
import { deferralOf, longestTextOf } from './switches';

interface Options {
  key: string;
  longestText: number;
  alwaysLoad: boolean;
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
const REFUSED: Fault = {
  kind: 'dropped',
  effect:
    'leaves out tools with an invalid schema, or a parameter name that is not 1 to 64 letters, digits, "_", "." or "-"',
};

export const request: RequestModel<Options> = {
  provenance: { version: '2.1.358', evidence: 'captured', shape: 'Anthropic Messages API' },
  capabilities: { roots: { listChanged: true }, elicitation: { form: {}, url: {} } },

  optionsOf: ({ name, fields }, context) => ({
    key: name,
    longestText: longestTextOf(context),
    alwaysLoad: fields.alwaysLoad === true,
  }),

  sendTool(tool, { key, longestText, alwaysLoad }) {
    const name = toolId(key, tool.name);
    const { schema, note } = sentSchemaOf(tool);
    const whole = [note?.text, cleanText(descriptionOf(tool))].filter(Boolean).join('\n\n');
    const description = cut(whole, longestText);
    const isTooLong = name.length > LONGEST_NAME;
    const isRefused = schemaOf(tool).type !== 'object' || refusalOf(tool) !== null;
    const isLoaded = alwaysLoad || valueAt(tool, ['_meta', 'anthropic/alwaysLoad']) === true;
    return {
      name,
      description,
      schema,
      entry: { name, description, input_schema: schema },
      added: { description: note?.wording },
      listing: isLoaded ? undefined : [`${name}\n`],
      withheld: isTooLong || isRefused || isAppOnly(tool),
      faults: faultsWhere(
        [isTooLong, NAME_TOO_LONG],
        [isRefused, REFUSED],
        [
          description !== whole,
          { kind: 'description_cut', effect: `cuts descriptions at ${formatCount(longestText)} characters` },
        ],
      ),
    };
  },

  sendServer({ instructions = '' }, { key, longestText }) {
    const sent = cut(instructions, longestText);
    const effect = `cuts instructions at ${formatCount(longestText)} characters`;
    return {
      instructions: sent ? [`## ${key}\n${sent}\n\n`] : [],
      keptWhenEmpty: true,
      faults: faultsWhere([sent !== instructions, { kind: 'instructions_cut', effect }]),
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
