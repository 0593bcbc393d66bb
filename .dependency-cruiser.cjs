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
      path: '^(src/(cli|mcp|worker|core)|webview)/',
      pathNot: '^src/core/(base/|files/|syntax/document|store/store-folder)',
      dependencyTypesNot: ['type-only'],
    }),
    never('front-ends-ask-the-engine', '^src/(cli|mcp|worker)/', {
      path: '^src/core/(weigh|report|probe|count|store|trim)/',
      dependencyTypesNot: ['type-only'],
    }),
    never('inventory-comes-first', '^src/core/inventory/', { path: '^src/core/(weigh|report|probe|store)/' }),
    never('weighing-needs-no-report', '^src/core/weigh/', { path: '^src/core/(report|count|findings)/' }),
    never('a-report-starts-and-stores-nothing', '^src/core/report/', {
      path: '^(src/core/(weigh|probe|store|files)/|(node:)?(fs|child_process))',
      dependencyTypesNot: ['type-only'],
    }),
    // A file that could be any client's is read as Claude Code's, and the worker runs inside VS Code.
    {
      name: 'a-client-is-known-in-its-folder',
      severity: 'error',
      from: { pathNot: '^src/(core/(clients/|inventory/recognize)|worker/window-engine)' },
      to: { path: '^src/core/clients/(?!kit/|registry)', dependencyTypesNot: ['type-only'] },
    },
    only('vscode-in-extension-only', '^src/extension/', '(^|@types/)vscode($|/)'),
    only('tokenizer-in-count-only', '^src/core/count/', 'js-tiktoken'),
    only('probes-from-weigh-only', '^src/core/(probe/|weigh/|engine)', '^src/core/probe/(?!probe-pool)'),
    only('sdk-in-probe-and-mcp-only', '^src/(core/probe|mcp)/', '@modelcontextprotocol'),
    only('toolkit-in-one-file', '^webview/parts/controls\\.tsx$', 'webview-ui-toolkit'),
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
