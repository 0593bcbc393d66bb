import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Launch } from '../../../src/core/base/launch';
import { describeLaunch } from '../../../src/core/secrets/describe-launch';
import { maskConfigText, maskMessage, maskSnapshot, maskToolText } from '../../../src/core/secrets/mask';
import { secretsOf } from '../../../src/core/secrets/secrets';
import type { Snapshot } from '../../../src/model/snapshot';

const SEEDED = { seed: 20_260_922, numRuns: 300 };
const NONE = secretsOf(null, []);
const PLAIN = 'open sesame/now';
const RANDOM = 'q7Xk29fLm4Pz81Rt5Vw3';

function local(args: string[], ownEnv: Record<string, string> = {}): Launch {
  return { transport: 'stdio', command: 'npx', args, ownEnv, env: ownEnv, cwd: '/work', explicitCwd: false };
}

function remote(url: string, headers: Record<string, string> = {}): Launch {
  return { transport: 'http', url, headers, sseFallback: true, headersHelper: null };
}

const withEnv = (env: Record<string, string>) => secretsOf(local([], env), []);
const shown = (launch: Launch) => describeLaunch(launch, secretsOf(launch, [])).target;

describe('masking a message', () => {
  it('masks any supplied value from 8 characters', () => {
    assert.equal(
      maskMessage('1234567 and abcdefgh', withEnv({ A: '1234567', B: 'abcdefgh' })),
      '1234567 and ***',
    );
  });

  const echoes: [what: string, value: string, echo: string][] = [
    ['percent-encoded', PLAIN, encodeURIComponent(PLAIN)],
    ['form-encoded', PLAIN, 'open+sesame%2Fnow'],
    ['in base64', PLAIN, btoa(PLAIN)],
    ['escaped as JSON', 'say "friend"', 'say \\"friend\\"'],
    ['without its scheme', 'Bearer sesame-seed', 'sesame-seed'],
    ['as the password of a login', `Basic ${btoa('me:sesame-seed')}`, 'sesame-seed'],
    ['as the password of a URL', 'postgres://me:sesame%21seed@db/main', 'sesame!seed'],
    ['as one of its lines', 'first line\r\nsecond line', 'second line'],
    ['as a field of its JSON', '{"Authorization":"Bearer sesame-seed","Version":"1"}', 'sesame-seed'],
  ];
  for (const [what, value, echo] of echoes) {
    it(`masks a value that comes back ${what}`, () => {
      assert.equal(maskMessage(`got ${echo} here`, withEnv({ SETTING: value })), 'got *** here');
    });
  }

  it('masks values that overlap as one', () => {
    assert.equal(maskMessage('<abcdefghijkl>', withEnv({ A: 'abcdefgh', B: 'efghijkl' })), '<***>');
  });

  it('masks unknown keys that the text gives away', () => {
    const text = `sk-${RANDOM} at mysql://me:pw@db with api_key=a1b2c3d4e5 and Bearer abc.def-123`;
    assert.equal(maskMessage(text, NONE), '*** at mysql://me:***@db with api_key=*** and Bearer ***');
  });

  it('leaves ordinary errors alone', () => {
    for (const text of [
      'API_KEY: required',
      'Pass --token followed by your key. Bearer authentication failed.',
      'Missing key: GITHUB_PERSONAL_ACCESS_TOKEN',
      'GET https://registry.example/@scope/server-name - 404',
      'SyntaxError: Unexpected token: punctuation',
    ]) {
      assert.equal(maskMessage(text, NONE), text);
    }
  });

  it('copes with a megabyte of near misses', () => {
    for (const unit of [
      'a',
      'key=',
      '--key ',
      '://',
      'sk-',
      'Bearer ',
      'token:"',
      '-',
      'eyJ',
      ';pwd={',
      'a:',
      '://a:/',
    ]) {
      const text = unit.repeat(1e6 / unit.length);
      assert.ok(maskConfigText(`${text}\nend`, []).endsWith('\nend'));
    }
  });
});

describe('masking tool text', () => {
  const secrets = secretsOf(
    local(['--api-key', 'typed-in-args'], {
      apiKey: PLAIN,
      OTHER: RANDOM,
      MODE: 'read-only',
      AUTH_TYPE: 'password',
    }),
    ['an answer 42', 'production'],
  );

  it('masks secret-like values only', () => {
    const kept = `read-only password production sk-example${'0'.repeat(20)}`;
    const text = `${PLAIN}, ${RANDOM}, typed-in-args, an answer 42, ${kept}`;
    assert.equal(maskToolText(text, secrets), `***, ***, ***, ***, ${kept}`);
  });

  it('gives the same snapshot when it is clean, and keeps order and clean tools when it is not', () => {
    const clean = { name: 'clean', description: 'Is read-only.' };
    const untouched: Snapshot = { version: 1, instructions: 'Hello there.', tools: [clean] };
    assert.equal(maskSnapshot(untouched, secrets), untouched);

    const leaky = JSON.parse(`{"z":0,"name":"a","__proto__":{"${RANDOM}":[null,"${PLAIN}"]}}`);
    const masked = maskSnapshot(
      { version: 1, serverInfo: { version: RANDOM }, tools: [clean, leaky] },
      secrets,
    );
    assert.equal(masked.tools[0], clean);
    assert.equal(JSON.stringify(masked.tools[1]), '{"z":0,"name":"a","__proto__":{"***":[null,"***"]}}');
    assert.deepEqual(masked.serverInfo, { version: '***' });
    assert.ok(RANDOM in leaky.__proto__);
  });
});

describe('describing a launch', () => {
  const commands: [args: string[], expected: string][] = [
    [
      ['-y', '@scope/server-name@2026.8.31', '/home/me/my files', ''],
      '-y @scope/server-name@2026.8.31 "/home/me/my files" ""',
    ],
    [['--api-key', 'abc', '--port', '8080'], '--api-key *** --port 8080'],
    [['--token=with space', '--max-tokens', '4096'], '--token=*** --max-tokens 4096'],
    [['--no-auth', 'server.js', '--key-file', './id.pem'], '--no-auth server.js --key-file ./id.pem'],
    [['-e', 'GITHUB_TOKEN', '-e', 'PGPASSWORD=pw', 'image'], '-e GITHUB_TOKEN -e PGPASSWORD=*** image'],
    [['--header', 'Authorization: Bearer abc'], '--header "Authorization: ***"'],
    [['--header', 'Authorization: Bearer ${TOKEN}'], '--header "Authorization: Bearer ${TOKEN}"'],
    [['--password', '$esame1', '--token', '$TOKEN'], '--password *** --token $TOKEN'],
    [['--key', '${input:key}'], '--key ${input:key}'],
    [['postgres://me:p@ss@db:5432/main'], 'postgres://me:***@db:5432/main'],
    [['postgres://me:a/b#c@db/main'], 'postgres://me:***@db/main'],
    [['http://localhost:8080/@scope/name'], 'http://localhost:8080/@scope/name'],
    [['Server=db;Password=a b,c;Port=1', 'Uid=me;PWD={a;b}'], 'Server=db;Password=***;Port=1 Uid=me;PWD=***'],
    [
      ['me:pw@tcp(db:3306)/main', 'jdbc:oracle:thin:me/pw@db'],
      'me:***@tcp(db:3306)/main jdbc:oracle:thin:me/***@db',
    ],
    [['--api-key2', 'abc'], '--api-key2 ***'],
    [[RANDOM, `--id=${RANDOM}`, `${RANDOM}==`], '*** --id=*** ***'],
    [['--config', '{"apiKey":"abc","a":1}'], '--config "{\\"apiKey\\":\\"***\\",\\"a\\":1}"'],
    [['-c', 'TOKEN=abc run --password pw && echo done'], '-c "TOKEN=*** run --password *** && echo done"'],
    [['one\ntwo\x1b[2J'], '"one two\ufffd[2J"'],
  ];
  for (const [args, expected] of commands) {
    it(`shows ${expected}`, () => assert.equal(shown(local(args)), `npx ${expected}`));
  }

  const urls: [url: string, expected: string][] = [
    ['https://example.test/mcp?tools=a,b', 'https://example.test/mcp?tools=a,b'],
    ['https://me:pw@example.test/mcp', 'https://me:***@example.test/mcp'],
    ['https://token@example.test/mcp', 'https://***@example.test/mcp'],
    ['https://example.test/mcp?exaApiKey=abc&v=1', 'https://example.test/mcp?exaApiKey=***&v=1'],
    ['https://example.test/mcp?k=sesame-seed', 'https://example.test/mcp?k=***'],
    [`https://example.test/s/${RANDOM}/mcp`, 'https://example.test/s/***/mcp'],
  ];
  for (const [url, expected] of urls)
    it(`shows ${expected}`, () => assert.equal(shown(remote(url)), expected));

  it('gives names but no values, and keeps a path that a variable also holds', () => {
    const launch = local(['/srv/c++/run.js', 'blue-team'], { TEAM: 'blue-team', ROOT: '/srv/c++' });
    assert.deepEqual(describeLaunch(launch, secretsOf(launch, [])), {
      target: 'npx /srv/c++/run.js ***',
      cwd: '/work',
      envNames: ['ROOT', 'TEAM'],
      headerNames: [],
    });
  });
});

describe('masking a config file', () => {
  const lines: [line: string, expected?: string][] = [
    [
      '+  "env": { "API_KEY": "a \\" b", "MODE": "fast" },',
      '+  "env": { "API_KEY": "***", "MODE": "fast" },',
    ],
    ['  "args": ["--token", "abc", "--port", "1"]', '  "args": ["--token", "***", "--port", "1"]'],
    ["password = 'abc' # mine", "password = '***' # mine"],
    ['  Authorization: Bearer abc', '  Authorization: Bearer ***'],
    [`"OTHER": "${RANDOM}"`, '"OTHER": "***"'],
    ['"API_KEY": "${env:API_KEY}"'],
    ['bearer_token_env_var = "MY_TOKEN"'],
    ['"deny": ["mcp__vault__get_secret", "mcp__notion__API-post-page"]'],
    ['"vault_get_secret": false,'],
  ];
  for (const [line, expected = line] of lines) {
    it(`gives ${expected}`, () => assert.equal(maskConfigText(line, []), expected));
  }
});

describe('masking, for any secret', () => {
  const text = fc.string({ unit: 'binary', maxLength: 30 });
  const secret = fc
    .oneof(
      fc.string({ minLength: 8 }),
      fc.string({ unit: 'binary', minLength: 8 }),
      fc.stringMatching(/^[ab]{8,12}$/),
    )
    .filter((value) => !value.includes('*'));

  it('leaves none in a message, a tool or a launch, wherever it was supplied', () => {
    fc.assert(
      fc.property(secret, secret, text, text, (one, two, before, after) => {
        const echo = `${before}${one}${two}${after}${one}`;
        for (const launch of [
          local([echo], { A_KEY: one, B_TOKEN: two }),
          remote(echo, { Cookie: one, 'X-Key': two }),
        ]) {
          const secrets = secretsOf(launch, []);
          const tool = maskSnapshot({ version: 1, tools: [{ name: echo }] }, secrets).tools[0]!;
          const target = describeLaunch(launch, secrets).target.replace(/^npx /, '');
          for (const output of [maskMessage(echo, secrets), tool.name, target]) {
            assert.ok(!output.includes(one) && !output.includes(two), output);
          }
        }
      }),
      SEEDED,
    );
  });

  it('changes nothing but the secret in tool text', () => {
    fc.assert(
      fc.property(
        fc.stringMatching(/^[a-z\d]{8,40}$/),
        fc.array(fc.stringMatching(/^[ .,字]{1,9}$/)),
        (key, gaps) => {
          assert.equal(maskToolText(gaps.join(key), withEnv({ API_KEY: key })), gaps.join('***'));
        },
      ),
      SEEDED,
    );
  });

  it('keeps the lines of a config file', () => {
    const piece = fc.oneof(
      text,
      fc.constantFrom('\n', '\r\n', '"token": "', '--key ', '"', "'", '://a:', '@', '\\'),
    );
    fc.assert(
      fc.property(fc.array(piece), secret, (pieces, key) => {
        const file = pieces.join('') + key;
        assert.equal(
          maskConfigText(file, withEnv({ KEY: key }).values).split('\n').length,
          file.split('\n').length,
        );
      }),
      SEEDED,
    );
  });
});

describe('a password among the arguments', () => {
  const cases = [
    ['-u me:pw', '-u me:***'],
    ['--user=me:1234', '--user=me:***'],
    ['-ume:p"w', '-ume:***'],
    ['-uroot -pplaceholder6', '-uroot -p***'],
    ['-psecret', '-p***'],
    ['db-mcp -u root -p pw', 'db-mcp -u root -p ***'],
    ['-y db-mcp -u root -p pw', '-y db-mcp -u root -p ***'],
    ['db-mcp -p pw --user root', 'db-mcp -p *** --user root'],
    ['mysql-mcp -P 3306 -p 20240101', 'mysql-mcp -P 3306 -p ***'],
  ];
  for (const [written, masked] of cases) {
    it(`is masked in ${written}`, () => assert.equal(shown(local(written.split(' '))), `npx ${masked}`));
  }

  it('is masked in a script and in the text of a config', () => {
    assert.equal(shown(local(['-c', 'curl -u me:pw; db -pabc'])), 'npx -c "curl -u me:*** db -p***"');
    assert.equal(maskConfigText('["-u", "me:pw", "-pabc"]', []), '["-u", "me:***", "-p***"]');
  });

  it('is masked as a word of its own in a script and in the text of a config', () => {
    assert.equal(shown(local(['-c', 'mysql -u me -p pw db'])), 'npx -c "mysql -u me -p *** db"');
    assert.equal(maskConfigText('["--user", "me",\n "-p", "pw"]', []), '["--user", "me",\n "-p", "***"]');
  });

  for (const line of [
    '-p mysql-mcp -p helper serve',
    '-y -p helper -u me',
    '--cache mysql -p helper run',
    `${'--quiet '.repeat(40)}--user me -p helper`,
    'docker compose -f mysql.yml -p garden up',
    'mysql-mcp -u root -p 3306',
    'docker run -u 1000 -p 127.0.0.1:80:80/tcp mysql',
    'python3 -u server.py -p garden',
    'mysql-mcp -p ./profile -p ${PW} -p --verbose',
  ]) {
    it(`is not seen in ${line}`, () => assert.equal(shown(local(line.split(' '))), `npx ${line}`));
  }

  it('is not taken for a port, an id, a path, a longer option or a variable', () => {
    const line =
      '-p 80 -p8080 -p127.0.0.1:80:80 -port=1 -project -u 1000:1000 -u http://a -u C:\\a.py -p${PW} -u me:${PW}';
    assert.equal(shown(local(line.split(' '))), `npx ${line}`);
  });
});
