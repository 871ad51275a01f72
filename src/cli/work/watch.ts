import type { Store } from "../../../vm/ledger/contract.ts";
import { messageOf } from "../../../vm/refusal.ts";
import { type Observer, operationEntry } from "../../../vm/work/dashcam.ts";
import { proxyServer } from "../../host/work/proxy.ts";
import { recordCommand } from "../../host/work/record.ts";
import { openTasks } from "../../host/work/tasks.ts";
import type { Handler, Options } from "../command.ts";
import { secretsFor, sessionFor, withStore } from "./observer.ts";

async function observerFor(actor: string, store: Store, options: Options): Promise<Observer> {
  const task = (options.task as string | undefined) ?? (process.env.TARDYGRADA_TASK || undefined);
  if (task !== undefined) await openTasks(store).assertOpen(task);
  return { actor, task, session: sessionFor(options), secrets: secretsFor(options) };
}

export const record: Handler = (argv, options) =>
  withStore(options, async (store) => {
    const observer = await observerFor("record", store, options);
    const operation = await recordCommand(argv);
    await store
      .append([operationEntry(operation, observer)])
      .catch((error: unknown) => console.error(`the command was not recorded: ${messageOf(error)}`));
    return operation.exitCode;
  });

export const proxy: Handler = (argv, options) =>
  withStore(options, async (store) => {
    const observer = await observerFor("proxy", store, options);
    return proxyServer(argv, (operations) =>
      store.append(operations.map((operation) => operationEntry(operation, observer))),
    );
  });
