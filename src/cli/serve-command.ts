import { serve } from '../mcp/serve';
import { interruptible } from './interrupt';
import type { Flags } from './options';
import { tell } from './output';
import { workspaceOf } from './setup';

export async function runServe(flags: Flags): Promise<void> {
  const workspace = workspaceOf(flags);
  if (process.stdin.isTTY) tell('Serving MCP on standard input and output. Press Ctrl-C to stop.');
  await interruptible((signal) => serve(workspace, signal));
}
