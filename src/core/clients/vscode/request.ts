import { isObject, type JsonObject, stringsOf } from '../../../model/json';
import { memoize } from '../../base/weak-cache';
import { descriptionOf, hasInstructions, isAppOnly, schemaOf } from '../../count/declarations';
import { faultsWhere, nameCutAt, onRootUnion } from '../../count/faults';
import { omitKeys } from '../../count/json-keys';
import { DRAFT_07, firstViolation } from '../../count/meta-schemas';
import type { Fault, RequestModel } from '../../count/request-model';
import { rewriteSchema, schemasIn, UNIONS } from '../../count/subschemas';
import type { ServerToCount } from '../../count/types';
import { hasToolSearch } from '../copilot-cli/model';
import { announcedNameOf, fullNameOf, labelOf, LONGEST_LABEL, LONGEST_NAME, NAME_START } from './names';

const CONDITIONS = [...UNIONS, 'not', 'if', 'then', 'else'];
const NESTED = [
  'properties',
  'items',
  'dependencies',
  'patternProperties',
  'additionalProperties',
  'contains',
  ...CONDITIONS,
];

const INVALID: Fault = {
  kind: 'dropped',
  effect: 'leaves out tools whose schemas are not valid JSON Schema draft-07',
};
const BARE_ARRAY: Fault = {
  kind: 'fails_request',
  effect: 'fails every request in which a tool has an array without "items"',
};

const DROPS_UNION: Fault = {
  kind: 'schema_cut',
  effect: 'drops a union at the top of a schema, with the parameters that only its branches name',
};

interface Options {
  label: string;
  /** What its instructions are filed under, or null when another server's take their place. */
  prefix: string | null;
}

export const request: RequestModel<Options> = {
  provenance: {
    version: 'Copilot Chat library 0.66.0',
    evidence: 'read in source',
    shape: 'Anthropic Messages API',
  },
  capabilities: {
    roots: { listChanged: true },
    sampling: {},
    elicitation: { form: {}, url: {} },
    tasks: {
      list: {},
      cancel: {},
      requests: { sampling: { createMessage: {} }, elicitation: { create: {} } },
    },
    extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
  },
  optionsOf: (server, { servers }) => optionsByServer(servers).get(server) ?? { label: '', prefix: null },

  sendTool(tool, { label }) {
    const fullName = fullNameOf(label, tool.name);
    const name = fullName.slice(0, LONGEST_NAME);
    const description = descriptionOf(tool) || '<empty>';
    const given = schemaOf(tool);
    const root = given.type === 'object' ? given : {};
    const schema = rewriteSchema(
      { type: 'object', properties: {}, ...omitKeys(root, ['$schema', ...CONDITIONS]) },
      NESTED,
      repair,
    );
    const violation = firstViolation(given, DRAFT_07);
    const withheld = violation !== null || isAppOnly(tool);
    const hasBareArray = schemasIn(root, NESTED).some(({ type, items }) => type === 'array' && !items);
    return {
      name,
      description,
      schema,
      entry: { name, description, input_schema: schema },
      listing: [`${name}\n`],
      withheld,
      faults: [
        ...faultsWhere(
          [name !== fullName, nameCutAt(LONGEST_NAME)],
          [violation, INVALID],
          [hasBareArray && !withheld, BARE_ARRAY],
        ),
        ...(withheld ? [] : onRootUnion(given, DROPS_UNION)),
      ],
    };
  },

  sendServer: ({ instructions }, { prefix }) => ({
    instructions:
      instructions && prefix !== null
        ? [`<instruction forToolsWithPrefix="${NAME_START}${prefix}">\n${instructions}\n</instruction>\n`]
        : [],
    keptWhenEmpty: false,
  }),

  additions: () => [],
  deferral({ model }) {
    const defers = model && hasToolSearch(model);
    return { when: defers === null ? 'unknown' : defers ? 'always' : 'never' };
  },
  onEqualNames: 'first',
};

/** Instructions are filed under the first word of a label, where the last server's replace the others'. */
const optionsByServer = memoize((servers: readonly ServerToCount[]): Map<ServerToCount, Options> => {
  const labels = [...labelsOf(servers)].map(([server, label]) => ({
    server,
    label,
    word: label.replace(/_.*/, ''),
  }));
  const last = new Map(
    labels.filter(({ server }) => hasInstructions(server)).map(({ server, word }) => [word, server]),
  );
  return new Map(
    labels.map(({ server, label, word }) => [
      server,
      { label, prefix: last.get(word) === server ? word : null },
    ]),
  );
});

/** A label comes from the name that the server announces, and is numbered where that is taken. */
function labelsOf(servers: readonly ServerToCount[]): Map<ServerToCount, string> {
  const uses = new Map<string, number>();
  return new Map(
    servers.map((server) => {
      const label = labelOf(announcedNameOf(server.snapshot) ?? server.name);
      const use = (uses.get(label) ?? 0) + 1;
      uses.set(label, use);
      const number = use > 1 ? String(use) : '';
      return [server, label.slice(0, LONGEST_LABEL - number.length) + number];
    }),
  );
}

function repair(schema: JsonObject): JsonObject {
  const { type, items, properties, required } = schema;
  if (type === 'array' && Array.isArray(items)) return { ...schema, items: { anyOf: items } };
  if (type !== 'object' || !isObject(properties) || !Array.isArray(required)) return schema;
  return { ...schema, required: stringsOf(required).filter((name) => name in properties) };
}
