import type * as vscode from 'vscode';
import { isObject, parseOrNull } from '../../model/json';
import type { InputRequest } from '../../model/report';

const QUESTIONS_KEY = 'answeredInputs';

/**
 * This workspace's answers to `${input:id}`, each for the one file that asked. Any answer may be a secret, so
 * all are kept in the editor's SecretStorage. The questions are kept apart: with none, the keychain is never opened.
 */
export class Answers {
  private readonly secretKey: string;

  constructor(private readonly context: vscode.ExtensionContext) {
    // Secrets are shared by all windows, and one workspace must not receive another's answer to the same id.
    this.secretKey = `inputs:${context.storageUri?.path ?? ''}`;
  }

  get questions(): InputRequest[] {
    return this.context.workspaceState.get(QUESTIONS_KEY, []);
  }

  async read(): Promise<Record<string, string>> {
    if (this.questions.length === 0) return {};
    const stored = parseOrNull((await this.context.secrets.get(this.secretKey)) ?? '');
    const pairs = Object.entries(isObject(stored) ? stored : {});
    return Object.fromEntries(pairs.filter((pair): pair is [string, string] => typeof pair[1] === 'string'));
  }

  async save(question: InputRequest, answer: string): Promise<void> {
    const others = this.questions.filter(({ key }) => key !== question.key);
    await this.write([...others, question], { ...(await this.read()), [question.key]: answer });
  }

  async forget(keys: readonly string[]): Promise<void> {
    const kept = Object.entries(await this.read()).filter(([key]) => !keys.includes(key));
    const questions = this.questions.filter(({ key }) => !keys.includes(key));
    await this.write(questions, Object.fromEntries(kept));
  }

  private async write(questions: InputRequest[], answers: Record<string, string>): Promise<void> {
    if (questions.length === 0) await this.context.secrets.delete(this.secretKey);
    else await this.context.secrets.store(this.secretKey, JSON.stringify(answers));
    await this.context.workspaceState.update(QUESTIONS_KEY, questions);
  }
}
