import { idPart } from '../../filters/tool-names';
import { cleanText } from './schema';

export function serverId(server: string): string {
  return `mcp__${idPart(server)}`;
}

/** The name that the model sees, and that permission rules go by. */
export function toolId(server: string, tool: string): string {
  return `${serverId(server)}__${idPart(cleanText(tool))}`;
}
