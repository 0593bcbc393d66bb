import { descriptionOf, hasInstructions, hasResources, schemaViaSdk } from '../../count/declarations';
import { onFlaws, onRootUnion, REJECTS_LIST } from '../../count/faults';
import { failsParsing, type Flaw, flawsOf, flawsOfList } from '../../count/flaws';
import {
  type Fault,
  fixedText,
  type RequestContext,
  type RequestModel,
  settingAt,
} from '../../count/request-model';

const RESOURCE_TOOLS = fixedText(285, 284, 'tools');
const INSTRUCTIONS_FRAME = fixedText(11, 9);

// The API's refusal was last reported in September 2026: github.com/redhat-et/ripwire/issues/48.
const ROOT_UNION: Fault = {
  kind: 'fails_request',
  effect: "passes a union at the top of a schema on to Claude's API, which refuses every request with one",
};

export const request: RequestModel<{ key: string; isCodeMode: boolean; mayBeClaude: boolean }> = {
  provenance: { version: '1.19.5', evidence: 'captured', shape: 'Anthropic Messages API' },
  capabilities: { roots: {} },
  optionsOf: ({ name }, { env, ...context }) => ({
    key: name,
    mayBeClaude: mayBeClaude(context),
    isCodeMode: /^(?:1|true|yes|on)$/i.test(
      env.OPENCODE_EXPERIMENTAL_CODE_MODE ?? env.OPENCODE_EXPERIMENTAL ?? '',
    ),
  }),

  sendTool(tool, { key, mayBeClaude }) {
    const name = `${key}_${tool.name}`.replace(/[^\w-]/g, '_');
    const description = descriptionOf(tool);
    const given = schemaViaSdk(tool);
    const schema = { ...given, properties: given.properties ?? {}, additionalProperties: false };
    const entry = { name, description, input_schema: schema, eager_input_streaming: true };
    const refusals = onFlaws(flawsOf(tool), isRefused, REJECTS_LIST);
    const faults = refusals.length === 0 && mayBeClaude ? onRootUnion(given, ROOT_UNION) : refusals;
    return { name, description, schema, entry, faults };
  },

  sendServer(snapshot, { key, isCodeMode }) {
    const indented = snapshot.instructions?.trim().replaceAll('\n', '\n    ');
    return {
      instructions: indented ? [`  <server name="${key}">\n    ${indented}\n  </server>\n`] : [],
      keptWhenEmpty: false,
      // In code mode, one tool that runs code stands for all the others.
      approximate: isCodeMode,
      faults: onFlaws(flawsOfList(snapshot), isRefused, REJECTS_LIST),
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

/** It gets over a malformed output schema, and a broken reference in one, but not a keyword that it cannot compile. */
function isRefused(flaw: Flaw): boolean {
  return flaw.field === 'outputSchema' ? flaw.kind === 'keyword' : failsParsing(flaw);
}

function mayBeClaude(context: Pick<RequestContext, 'model' | 'settings'>): boolean {
  const model = context.model?.id ?? settingAt(context, ['model']);
  return typeof model !== 'string' || /claude|anthropic/i.test(model);
}
