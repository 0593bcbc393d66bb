// Loaded before every suite, so that no test can see the developer's configs or credentials.
import { scratchEnvironment, scratchFolder } from './scratch';

/** The environment that the run began with. Only package installs and the search for test tools may use it. */
export const installEnvironment = { ...process.env };

const clean = scratchEnvironment(scratchFolder());
for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
Object.assign(process.env, clean);
