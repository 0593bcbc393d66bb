const only = (name, from, to) => ({ name, severity: 'error', from: { pathNot: from }, to: { path: to } });
const never = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    never('model-stands-alone', '^src/model/', { pathNot: '^src/model/' }),
    never('core-knows-no-front-end', '^src/core/', { path: '^(src/(worker|extension|cli|mcp)|webview)/' }),
    never('worker-knows-no-front-end', '^src/worker/', { path: '^(src/(extension|cli|mcp)|webview)/' }),
    never('mcp-knows-no-other-front-end', '^src/mcp/', { path: '^(src/(worker|extension|cli)|webview)/' }),
    never('cli-knows-no-editor', '^src/cli/', { path: '^(src/(worker|extension)|webview)/' }),
    never('webview-sees-only-the-model', '^webview/', { path: '^src/', pathNot: '^src/model/' }),
    never('host-leaves-work-to-the-worker', '^src/extension/', {
      path: '^(src/(cli|mcp|core/(probe|measure|findings|session))|webview)/',
      dependencyTypesNot: ['type-only'],
    }),
    only('vscode-in-extension-only', '^src/extension/', '(^|@types/)vscode($|/)'),
    only('tokenizer-in-count-only', '^src/core/count/', 'js-tiktoken'),
    only('sdk-in-probe-and-mcp-only', '^src/(core/probe|mcp)/', '@modelcontextprotocol'),
    only('toolkit-in-one-file', '^webview/controls\\.tsx$', 'webview-ui-toolkit'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
