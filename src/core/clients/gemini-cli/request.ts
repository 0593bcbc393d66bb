import { isObject, type Json } from '../../../model/json';
import { descriptionOf, hasInstructions, hasResources, schemaViaSdk } from '../../count/declarations';
import { faultsWhere, nameCutAt, onFlaws, REJECTS_LIST } from '../../count/faults';
import { failsParsing, type Flaw, flawsOf, flawsOfList } from '../../count/flaws';
import { mapValues } from '../../count/json-keys';
import { ELIDED, type Fault, fixedText, type RequestModel } from '../../count/request-model';
import { propertiesOf } from '../../count/subschemas';

const LONGEST_NAME = 63;
const KEPT_AT_EACH_END = 30;
const ADDED_PARAMETER = { name: 'wait_for_previous', text: fixedText(42, 42) };
const INSTRUCTIONS_FRAME = fixedText(27, 27);
const CONTEXT_FRAME = fixedText(16, 16);
const RESOURCE_TOOLS = fixedText(221, 221, 'tools');

// The API's refusal was reported in November 2025: github.com/google-gemini/gemini-cli/issues/13326.
const DANGLING: Fault = {
  kind: 'fails_request',
  effect: 'passes a broken reference on to the Gemini API, which refuses every request with one',
};

export const request: RequestModel<{ key: string }> = {
  provenance: { version: '0.72.0', evidence: 'captured', shape: 'Gemini API' },
  capabilities: { roots: { listChanged: true } },
  optionsOf: ({ name }) => ({ key: name }),

  sendTool(tool, { key }) {
    const fullName = `${key}_${tool.name}`.replace(/^(?:mcp_)?/, 'mcp_').replace(/[^\w.:-]/g, '_');
    const isTooLong = fullName.length > LONGEST_NAME;
    const name = isTooLong
      ? `${fullName.slice(0, KEPT_AT_EACH_END)}...${fullName.slice(-KEPT_AT_EACH_END)}`
      : fullName;
    const description = descriptionOf(tool);
    const given = schemaViaSdk(tool);
    const added = { [ADDED_PARAMETER.name]: { type: 'boolean', description: ELIDED } };
    const schema = withNullable({ ...given, properties: { ...propertiesOf(given), ...added } });
    return {
      name,
      description,
      schema,
      entry: { name, description, parametersJsonSchema: schema },
      added: { parameter: ADDED_PARAMETER },
      faults: [
        ...faultsWhere([isTooLong, nameCutAt(LONGEST_NAME)]),
        ...onFlaws(flawsOf(tool), failsParsing, REJECTS_LIST),
        ...onFlaws(flawsOf(tool), isSentDangling, DANGLING),
      ],
    };
  },

  sendServer: (snapshot, { key }) => ({
    instructions: snapshot.instructions ? [INSTRUCTIONS_FRAME, key, snapshot.instructions] : [],
    keptWhenEmpty: true,
    faults: onFlaws(flawsOfList(snapshot), failsParsing, REJECTS_LIST),
  }),

  additions: ({ servers }) => [
    {
      label: 'Heading of the instructions',
      servers: servers.filter(hasInstructions),
      needs: 'server',
      loaded: [CONTEXT_FRAME],
    },
    // The client also wants a resource to be listed, which a snapshot does not record.
    {
      label: 'Resource tools',
      servers: servers.filter(hasResources),
      needs: 'server',
      loaded: [RESOURCE_TOOLS],
    },
  ],
  deferral: () => ({ when: 'never' }),
  onEqualNames: 'last',
};

function isSentDangling({ field, kind }: Flaw): boolean {
  return field === 'inputSchema' && kind === 'reference';
}

/** Turns `[X, "null"]` into `nullable` wherever it stands, as the client does even inside a default value. */
function withNullable(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => withNullable(item) ?? null);
  if (!isObject(value)) return value;
  const copy = mapValues(value, withNullable);
  const { type } = value;
  if (!Array.isArray(type) || type.length !== 2 || !type.includes('null')) return copy;
  return { ...copy, type: type.find((name) => name !== 'null'), nullable: true };
}
