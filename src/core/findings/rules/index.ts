import type { RULE_IDS } from '../../../model/finding';
import type { Rule } from '../kit/rule';
import { bloatedTool } from './bloated-tool';
import { breaksClient } from './breaks-client';
import { breaksOtherClients } from './breaks-other-clients';
import { duplicateServer } from './duplicate-server';
import { duplicateToolName } from './duplicate-tool-name';
import { enumListedTwice } from './enum-listed-twice';
import { failingTool } from './failing-tool';
import { generatorNoise } from './generator-noise';
import { heavyResults } from './heavy-results';
import { inlinedSubschema } from './inlined-subschema';
import { largeEnum } from './large-enum';
import { nearDuplicateTools } from './near-duplicate-tools';
import { paramDescRestatesName } from './param-desc-restates-name';
import { paramsExplainedTwice } from './params-explained-twice';
import { repeatedBoilerplate } from './repeated-boilerplate';
import { repeatedParamText } from './repeated-param-text';
import { serverOptions } from './server-options';
import { singleToolDominates } from './single-tool-dominates';
import { tooManyParams } from './too-many-params';
import { undocumentedTool } from './undocumented-tool';
import { unusedServer, unusedTools } from './unused';
import { unusedDefs } from './unused-defs';

/** By id. Findings that save the same keep this order, and edits are combined in it. */
export const RULES: Readonly<Record<(typeof RULE_IDS)[number], Rule>> = {
  breaks_client: breaksClient,
  duplicate_server: duplicateServer,
  unused_server: unusedServer,
  unused_tools: unusedTools,
  server_options: serverOptions,
  heavy_results: heavyResults,
  failing_tool: failingTool,
  single_tool_dominates: singleToolDominates,
  bloated_tool: bloatedTool,
  duplicate_tool_name: duplicateToolName,
  unused_defs: unusedDefs,
  repeated_boilerplate: repeatedBoilerplate,
  enum_listed_twice: enumListedTwice,
  params_explained_twice: paramsExplainedTwice,
  param_desc_restates_name: paramDescRestatesName,
  generator_noise: generatorNoise,
  repeated_param_text: repeatedParamText,
  large_enum: largeEnum,
  inlined_subschema: inlinedSubschema,
  near_duplicate_tools: nearDuplicateTools,
  breaks_other_clients: breaksOtherClients,
  undocumented_tool: undocumentedTool,
  too_many_params: tooManyParams,
};
