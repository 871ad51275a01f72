import { LIMITS } from "../ledger/contract.ts";
import { AgentFault } from "./contract.ts";

/** The parent that the store keeps for the program's own bindings, so that they count as nobody's children. */
export const PROGRAM_PARENT = "(program)";

function prefixOf(parent: string): string {
  return parent === "" ? "" : `${parent}.`;
}

/** Dots in the name are escaped, so that no name reaches into another agent. */
export function childAddress(parent: string, name: string): string {
  return prefixOf(parent) + name.replace(/[.\\]/g, "\\$&");
}

export function childName(parent: string, address: string): string {
  return address.slice(prefixOf(parent).length).replace(/\\(.)/g, "$1");
}

export function parentOf(address: string): string {
  return address.slice(0, Math.max(0, address.replace(/\\./g, "  ").lastIndexOf(".")));
}

/** Why no agent can have this name, if none can. */
export function nameFault(name: string, address: string): AgentFault | undefined {
  const refuse = (message: string): AgentFault =>
    new AgentFault("limit", address.slice(0, 80).toWellFormed(), message, "Choose another name.");
  if (name === "") return refuse("an agent's name cannot be empty");
  if (name.includes("\0") || !name.isWellFormed()) return refuse("an agent's name cannot hold NUL or a lone surrogate");
  if (Buffer.byteLength(address) <= LIMITS.nameBytes) return undefined;
  return refuse(`an agent's address may be at most ${LIMITS.nameBytes} bytes long`);
}
