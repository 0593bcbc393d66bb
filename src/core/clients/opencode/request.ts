import { descriptionOf, hasInstructions, hasResources, schemaViaSdk } from '../../count/declarations';
import { failsSdk, faultsWhere, REJECTS_LIST } from '../../count/faults';
import { fixedText, type RequestModel } from '../../count/request-model';

const RESOURCE_TOOLS = fixedText(285, 284, 'tools');
const INSTRUCTIONS_FRAME = fixedText(11, 9);

export const request: RequestModel<{ key: string; isCodeMode: boolean }> = {
  provenance: { version: '1.19.5', evidence: 'captured', shape: 'Anthropic Messages API' },
  capabilities: { roots: {} },
  optionsOf: ({ name }, { env }) => ({
    key: name,
    isCodeMode: /^(?:1|true|yes|on)$/i.test(
      env.OPENCODE_EXPERIMENTAL_CODE_MODE ?? env.OPENCODE_EXPERIMENTAL ?? '',
    ),
  }),

  sendTool(tool, { key }) {
    const name = `${key}_${tool.name}`.replace(/[^\w-]/g, '_');
    const description = descriptionOf(tool);
    const given = schemaViaSdk(tool);
    const schema = { ...given, properties: given.properties ?? {}, additionalProperties: false };
    const entry = { name, description, input_schema: schema, eager_input_streaming: true };
    return { name, description, schema, entry, faults: faultsWhere([failsSdk(tool), REJECTS_LIST]) };
  },

  sendServer({ instructions = '' }, { key, isCodeMode }) {
    const indented = instructions.trim().replaceAll('\n', '\n    ');
    return {
      instructions: indented ? [`  <server name="${key}">\n    ${indented}\n  </server>\n`] : [],
      keptWhenEmpty: false,
      // In code mode, one tool that runs code stands for all the others.
      approximate: isCodeMode,
    };
  },

  additions: ({ servers }) => [
    {
      label: 'Resource tools',
      servers: servers.filter(hasResources),
      needs: 'server',
      loaded: [RESOURCE_TOOLS],
    },
    {
      label: 'Heading of the instructions',
      servers: servers.filter(hasInstructions),
      needs: 'tools',
      loaded: [INSTRUCTIONS_FRAME],
    },
  ],
  deferral: () => ({ when: 'never' }),
  onEqualNames: 'last',
};
