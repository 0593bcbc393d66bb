// The plain way to read transcripts: parse every line of every file. Prints how many replies there are.
import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const folder = process.argv[2];
const replies = new Set();
for (const name of readdirSync(folder)) {
  for await (const line of createInterface(createReadStream(join(folder, name)))) {
    const { type, message } = JSON.parse(line);
    if (type === 'assistant') replies.add(message.id);
  }
}
console.log(replies.size);
