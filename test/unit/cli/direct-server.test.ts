import assert from 'node:assert/strict';
import { commandServer, urlServer } from '../../../src/core/inventory/direct-server';
import { InputError } from '../../../src/core/base/input-error';

describe('a server without a config', () => {
  const NAMES = {
    'npx -y @scope/docs-server@1.2.3 --key abc': 'docs-server',
    'uvx mcp-server-git==0.6': 'mcp-server-git',
    'node /opt/weather/dist/index.js': 'weather',
    'npx @playwright/mcp@latest': 'playwright',
    'env KEY=a/b node notes.js': 'notes',
    'node dist/index.js': 'server',
    'python3.12 -m notes': 'notes',
    'C:\\tools\\search.exe --stdio': 'search',
    'npx --registry=https://user:key@localhost/ docs': 'server',
  };
  for (const [command, name] of Object.entries(NAMES)) {
    it(`names "${command}" ${name}`, () => {
      assert.equal(commandServer(command.split(' '), '/', {}).name, name);
    });
  }

  it('keeps the options of a command that was given as one word out of its name', () => {
    assert.equal(commandServer(['notes --key placeholder'], '/', {}).name, 'server');
  });

  it("takes the keys named after it for its own, and no more of the shell's", () => {
    const shell = { NOTES_API_KEY: 'a', NOTES_TOKEN: '', NOTES_THEME: 'b', MCP_TOKEN: 'c', NPM_TOKEN: 'd' };
    const ownEnvOf = (command: string) => commandServer(command.split(' '), '/', shell).launch.ownEnv;
    assert.deepEqual(ownEnvOf('npx -y notes-mcp@2'), { NOTES_API_KEY: 'a' });
    assert.deepEqual(ownEnvOf('env MODE=a=b node other.js X=1'), { MODE: 'a=b' });
  });

  it('names a URL by its host alone', () => {
    assert.equal(urlServer('http://me:key@localhost:8080/mcp?key=abc', {}, 'http').name, 'localhost');
  });

  const REFUSED: Record<string, () => unknown> = {
    'an empty command': () => commandServer([' '], '/', {}),
    'a URL without a scheme': () => urlServer('localhost/placeholder', {}, 'http'),
    'a file URL': () => urlServer('file:///placeholder', {}, 'http'),
    'a header name with a space': () => urlServer('http://localhost', { 'Bearer placeholder': '' }, 'http'),
    'a header value of two lines': () => urlServer('http://localhost', { Key: 'placeholder\nx' }, 'sse'),
  };
  for (const [name, make] of Object.entries(REFUSED)) {
    it(`refuses ${name} without repeating it`, () => {
      assert.throws(make, (error) => error instanceof InputError && !error.message.includes('placeholder'));
    });
  }
});
