// The extension's worker. It is a process, not a thread, so that it can end its servers after the host has died.
import { messageOf } from '../model/format';
import { InputError } from '../core/base/input-error';
import type { FromWorker, ToWorker } from './protocol';
import { WorkerService } from './service';

function send(message: FromWorker): void {
  // The callback takes the error of a channel that closed meanwhile.
  if (process.connected) process.send?.(message, undefined, undefined, () => undefined);
}

function logFault(error: unknown): void {
  send({
    type: 'log',
    level: 'error',
    message: (error instanceof Error ? error.stack : undefined) ?? messageOf(error),
  });
}

const service = new WorkerService(send, logFault);

process.on('message', (call: ToWorker) => {
  service.answer(call).then(
    (result) => {
      send({ type: 'answer', id: call.id, result });
    },
    (error: unknown) => {
      if (!(error instanceof InputError)) logFault(error);
      send({ type: 'refusal', id: call.id, message: messageOf(error) });
    },
  );
});

for (const ending of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) {
  process.on(ending, () => void service.close().finally(() => process.exit(0)));
}
