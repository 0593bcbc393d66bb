#!/usr/bin/env node
// Node exits 1 when it cannot load a module or meets an uncaught error, and 1 means "over budget". So this file
// imports nothing until it can catch both.
export {};

process.on('uncaughtException', crash);
await import('./run').then(({ run }) => run(process.argv.slice(2))).catch(crash);

function crash(error: unknown): never {
  const text = (error instanceof Error ? error.stack : undefined) ?? String(error);
  const isOutOfFiles = /\bE[MN]FILE\b/.test(text);
  process.stderr.write(
    isOutOfFiles
      ? 'mcp-tare: Too many files are open. Raise the limit, with "ulimit -n" for example.\n'
      : `mcp-tare: This is a fault in MCP Tare, not in your setup. Please report it.\n${text}\n`,
  );
  // 3 is "unmeasured", and 70 is EX_SOFTWARE.
  process.exit(isOutOfFiles ? 3 : 70);
}
