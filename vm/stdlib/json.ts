import { fromJson, toJson } from "../interpreter/codec.ts";
import { Failure } from "../interpreter/failure.ts";
import type { Machine } from "../interpreter/machine.ts";
import { type Items, listOfShared, type Value } from "../interpreter/values.ts";
import { messageOf } from "../refusal.ts";
import { made } from "./text.ts";

function membersOf(json: Value): Record<string, Value> {
  return typeof json === "object" && json !== null && !Array.isArray(json) ? (json as Record<string, Value>) : {};
}

function stringify(vm: Machine, value: Value, type: number): string {
  const { types, definitions } = vm.image.program;
  const text = made(vm, JSON.stringify(toJson(value, types[type], definitions)));
  vm.spend(text.length * 4);
  return text;
}

function parse(vm: Machine, text: string): unknown {
  vm.spend(text.length * 4);
  vm.allocate(text.length * 8);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Failure("json", `this is not JSON: ${messageOf(error)}`, "Check where the text came from.");
  }
}

export const JSON_BUILTINS = {
  "json.parse"(vm: Machine, text: string, type: number): Value {
    const { types, definitions } = vm.image.program;
    return fromJson(parse(vm, text), types[type], definitions, { name: "the JSON", lenient: true });
  },
  "json.stringify": stringify,
  "json.from": (vm: Machine, value: Value, type: number): Value => parse(vm, stringify(vm, value, type)) as Value,
  "Json.get": (_: Machine, json: Value, key: string): Value =>
    Object.hasOwn(membersOf(json), key) ? membersOf(json)[key] : null,
  "Json.at": (_: Machine, json: Value, index: number): Value => (Array.isArray(json) ? (json[index] ?? null) : null),
  "Json.keys": (vm: Machine, json: Value): Items => listOfShared(vm, Object.keys(membersOf(json))),
  "Json.is_null": (_: Machine, json: Value): boolean => json === null,
  "Json.as_str": (_: Machine, json: Value): Value => (typeof json === "string" ? json : null),
  "Json.as_int": (_: Machine, json: Value): Value => (Number.isSafeInteger(json) ? (json as number) + 0 : null),
  "Json.as_float": (_: Machine, json: Value): Value => (typeof json === "number" ? json : null),
  "Json.as_bool": (_: Machine, json: Value): Value => (typeof json === "boolean" ? json : null),
  "Json.as_list": (vm: Machine, json: Value): Value => (Array.isArray(json) ? listOfShared(vm, json.slice()) : null),
};
