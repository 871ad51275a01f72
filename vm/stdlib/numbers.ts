import { Failure } from "../interpreter/failure.ts";
import type { Machine } from "../interpreter/machine.ts";
import { floatOverflow, intOverflow } from "../interpreter/support.ts";
import type { Items } from "../interpreter/values.ts";

const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/i;

function exact(result: number): number {
  return Number.isSafeInteger(result) ? result + 0 : intOverflow();
}

function finite(result: number): number {
  return Number.isFinite(result) ? result : floatOverflow();
}

function isInt(vm: Machine, type: number): boolean {
  return vm.image.program.types[type].kind === "int";
}

function power(vm: Machine, base: number, exponent: number, type: number): number {
  if (!isInt(vm, type)) return finite(base ** exponent);
  if (exponent < 0)
    throw new Failure("arithmetic", "an int cannot be raised to a negative power", "Make the base a float.");
  if (Math.abs(base) > 1 && exponent > 53) intOverflow();
  return exact(Math.abs(base) <= 1 ? base ** exponent : Number(BigInt(base) ** BigInt(exponent)));
}

function parseTime(_: Machine, text: string): number | null {
  const [, date, time = "00:00", offset = "Z"] = ISO_8601.exec(text.trim()) ?? [];
  const moment = Date.parse(`${date}T${time}${offset.toUpperCase()}`);
  // Date.parse rolls 30 February over into March.
  return Number.isNaN(moment) || !new Date(`${date}T00:00Z`).toISOString().startsWith(date) ? null : moment;
}

export const NUMBERS = {
  "number.to_float": (_: Machine, x: number): number => x,
  "number.to_int": (_: Machine, x: number): number => exact(Math.trunc(x)),
  "number.round": (_: Machine, x: number): number => exact(Math.sign(x) * Math.round(Math.abs(x))),
  "number.floor": (_: Machine, x: number): number => exact(Math.floor(x)),
  "number.ceil": (_: Machine, x: number): number => exact(Math.ceil(x)),
  "number.abs": (_: Machine, x: number): number => Math.abs(x),
  "number.fixed"(_: Machine, x: number, digits: number): string {
    if (digits < 0 || digits > 100)
      throw new Failure("argument", `cannot show ${digits} digits`, "Give from 0 to 100.");
    return x.toFixed(digits);
  },
  "list.sum"(vm: Machine, list: Items<number>, type: number): number {
    vm.spend(list.items.length);
    const check = isInt(vm, type) ? exact : finite;
    return list.items.reduce((total, item) => check(total + item), 0);
  },
  "math.sqrt": (_: Machine, x: number): number => finite(Math.sqrt(x)),
  "math.pow": power,
  "math.exp": (_: Machine, x: number): number => finite(Math.exp(x)),
  "math.log": (_: Machine, x: number): number => finite(Math.log(x)),
  "math.sin": (_: Machine, x: number): number => Math.sin(x),
  "math.cos": (_: Machine, x: number): number => Math.cos(x),
  "math.atan2": (_: Machine, y: number, x: number): number => Math.atan2(y, x),
  "math.pi": (): number => Math.PI,
  "math.min": (_: Machine, a: number, b: number): number => Math.min(a, b),
  "math.max": (_: Machine, a: number, b: number): number => Math.max(a, b),
  "time.format"(_: Machine, milliseconds: number): string {
    const text = new Date(milliseconds).toJSON();
    if (!text) throw new Failure("argument", `${milliseconds} is not a time`, "Give milliseconds since 1970.");
    return text;
  },
  "time.parse": parseTime,
};
