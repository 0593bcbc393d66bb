import type { ClientId } from '../../../model/basis';
import type { ConfigReader } from '../../config/config-reader';
import type { RequestModel } from '../../count/request-model';
import type { ToolFilter } from '../../filters/tool-filter';

/** Everything that is known about one MCP client. */
export interface Client {
  id: ClientId;
  name: string;
  /** Its files and their dialect. */
  config: ConfigReader;
  /** What it sends to the model. Without this, the generic method stands in. */
  request?: RequestModel;
  /** How its tools are switched off. Without this, the user is given a list. */
  filter?: ToolFilter;
}
