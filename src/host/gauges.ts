import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Gauges } from "../../vm/interpreter/machine.ts";

let collectGarbage: (() => void) | undefined;

export const hostGauges: Gauges = {
  now: () => Date.now(),
  heapLimit: () => getHeapStatistics().heap_size_limit,
  heap(exact) {
    if (exact) {
      setFlagsFromString("--expose-gc");
      collectGarbage ??= runInNewContext("gc") as () => void;
      collectGarbage();
    }
    return getHeapStatistics().used_heap_size;
  },
};
