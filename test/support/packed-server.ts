import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serverFixture } from './misbehaving-servers';
import { scratchFolder } from './scratch';

/** A package that `npx -y` can install without a network. Its server lists two tools. */
export function packedServer(): string {
  const folder = scratchFolder({
    'package/package.json': { name: 'packed-server', version: '1.0.0', bin: 'main.mjs' },
    'package/serve.mjs': readFileSync(serverFixture('serve.mjs')),
    'package/main.mjs': "#!/usr/bin/env node\nimport { serve } from './serve.mjs';\nserve();\n",
  });
  execFileSync('tar', ['-czf', 'server.tgz', 'package'], { cwd: folder });
  return `file:${join(folder, 'server.tgz')}`;
}
