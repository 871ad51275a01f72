import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { DeclaredProtocol, Transact } from "../../../vm/consensus/contract.ts";
import { type RoleView, Session } from "../../../vm/consensus/session/session.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { describeStep } from "../../bytecode/protocol.ts";
import { toolOf } from "../arguments.ts";
import type { Caller, Tool } from "../contract.ts";

export interface SessionServices {
  readonly protocols: readonly DeclaredProtocol[];
  transact(caller: Caller): Transact;
}

function prospect({ role, status, expected }: RoleView): string {
  const steps = expected.map(describeStep).join(" or ");
  if (status === "your-turn") return `${role} must now ${steps}, with session_send.`;
  if (status === "waiting") return `${role} waits to ${steps}; look again with session_read.`;
  return status === "done" ? `${role} has no more to do.` : "The session is finished.";
}

function narrate(view: RoleView): string {
  const lines = view.messages.map(
    (message) =>
      `${message.number}. ${"forgotten" in message ? "(forgotten)" : `${message.from}: ${message.label}(${JSON.stringify(message.payload) ?? ""})`}`,
  );
  if (view.more) lines.push(`There are more: call session_read with after: ${view.cursor}.`);
  return [...lines, prospect(view)].join("\n");
}

function overview({ protocol, played }: DeclaredProtocol): string {
  const open = protocol.machines.map(({ role }) => role).filter((role) => !played.includes(role));
  return `${protocol.name} (${open.length > 0 ? `callers play ${open.join(", ")}` : "the program plays every role"})`;
}

export function sessionTools({ protocols, transact }: SessionServices): Tool[] {
  const handle = z.string().trim().max(200).describe("The role's handle, from session_open.");
  const names = protocols.map(({ protocol }) => protocol.name);

  const open = toolOf({
    name: "session_open",
    description:
      `Starts a session of a protocol and gives a handle for each role that a caller plays. Whoever holds a handle plays that role, on any connection. Protocols: ${protocols.map(overview).join("; ")}.`.slice(
        0,
        2000,
      ),
    input: z.object({ protocol: z.enum(names).optional().describe("May be left out if there is only one.") }),
    readOnly: false,
    async run({ protocol }, caller) {
      const declared =
        protocol === undefined && protocols.length === 1 ? protocols[0] : protocols[names.indexOf(protocol ?? "")];
      if (!declared) throw new Refusal(`say which protocol to open: ${names.join(", ")}`, 1);
      return transact(caller)(async (transaction) => {
        const { session, handles } = await Session.open(transaction, declared, () => randomBytes(12).toString("hex"));
        const roles = [];
        const lines = [`Opened session ${session.id} of ${declared.protocol.name}.`];
        for (const { role, handle } of handles) {
          const view = await session.view(role, 0);
          roles.push({ handle, ...view });
          lines.push(`${role} has the handle ${handle}`, narrate(view));
        }
        if (handles.length === 0 && session.finished) lines.push("The session is finished.");
        const byRole = Object.fromEntries(handles.map(({ role, handle }) => [role, handle]));
        const data = {
          session: session.id,
          protocol: declared.protocol.name,
          handles: byRole,
          roles,
          finished: session.finished,
        };
        return { ok: true, data, text: lines.join("\n") };
      });
    },
  });

  const send = toolOf({
    name: "session_send",
    description:
      "Sends a message as the role whose handle you hold, and returns the replies that it brought. A message out of turn or of the wrong type is refused with what was expected, and changes nothing.",
    input: z.object({
      handle,
      label: z.string().max(200).describe("The message's name in the protocol."),
      to: z.string().max(200).optional().describe("The receiving role. May be left out if only one fits."),
      payload: z.unknown().optional().describe("What the message carries, as JSON. For a Fact, the claim as text."),
    }),
    readOnly: false,
    run: ({ handle, label, to, payload }, caller) =>
      transact(caller)(async (transaction) => {
        const { session, role } = await Session.resume(transaction, protocols, handle);
        const before = session.received(role);
        const violation = await session.offer(role, label, to, payload);
        const view = await session.view(role, before);
        if (!violation) return { ok: true, data: { ...view }, text: `Sent ${label}.\n${narrate(view)}` };
        const { reason, verdict } = violation;
        const data = {
          ...view,
          error: { message: reason },
          failed_layer: verdict?.failed_layer ?? "protocol",
          verdict,
        };
        return { ok: false, data, text: `Refused: ${reason}\n${prospect(view)}` };
      }),
  });

  const read = toolOf({
    name: "session_read",
    description: "Shows the messages that a role has been sent, and what it may do next. Reading removes nothing.",
    input: z.object({ handle, after: z.int().min(0).default(0).describe("Show only the messages after this number.") }),
    readOnly: true,
    run: ({ handle, after }, caller) =>
      transact(caller)(async (transaction) => {
        const { session, role } = await Session.resume(transaction, protocols, handle);
        const view = await session.view(role, after);
        return { ok: true, data: { ...view }, text: narrate(view) };
      }),
  });

  return [open, send, read];
}
