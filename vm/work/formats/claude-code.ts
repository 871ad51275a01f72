import type { WorkEvent } from "../contract.ts";
import { type Delegation, type Session, SessionBuilder, withDelegates } from "../session.ts";
import { decoded, type Json, listOf, objectOf, stringOf, textOf } from "../tools.ts";

export function isClaudeCodeRecord(record: Json): boolean {
  return (record.type === "user" || record.type === "assistant") && "content" in objectOf(record.message);
}

interface Handover {
  readonly position: number;
  readonly agentId?: string;
  readonly toolCalls?: number;
  readonly background: boolean;
}

interface Agent {
  readonly builder: SessionBuilder;
  readonly handovers: Handover[];
  /** The command that the user typed after `!`, whose output is the next record. */
  typed?: string;
}

const MAIN = "main";

/** Reads the records of a transcript and of its delegates' transcripts, in any order of files. */
export class ClaudeCodeReader {
  private readonly agents = new Map<string, Agent>();
  private readonly seen = new Set<string>();
  private unnamedSidechains = 0;

  /** `line` is the record's text. `owner` names the delegate whose file this is, for records that do not say. */
  read(record: Json, line: string, owner?: string): void {
    const { type } = record;
    if (type !== "user" && type !== "assistant" && type !== "attachment" && type !== "summary") return;
    // A resumed session writes earlier records again.
    const identity = `${owner} ${record.uuid} ${line.length} ${record.timestamp}`;
    if (record.uuid !== undefined && this.seen.size === this.seen.add(identity).size) return;
    const agent = this.agentOf(record, owner);
    const at = Date.parse(stringOf(record.timestamp) ?? "") || undefined;
    if (type === "attachment" || type === "summary") {
      agent.builder.told("context", line);
      return;
    }
    const { content } = objectOf(record.message);
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : listOf(content).map(objectOf);
    for (const block of blocks as Json[]) {
      const text = stringOf(block.text) ?? "";
      if (block.type === "tool_use") {
        agent.builder.called(stringOf(block.id), String(block.name), block.input, at, stringOf(record.cwd));
      } else if (block.type === "tool_result")
        this.readResult(agent, block, record.toolUseResult ?? record.tool_use_result);
      else if (block.type !== "text") continue;
      else if (type === "user") this.readUserText(agent, text, record, at);
      else if (record.isApiErrorMessage !== true) agent.builder.said(text, at);
    }
  }

  sessions(): Session[] {
    const finished = new Map([...this.agents].map(([id, { builder }]) => [id, builder.finish()]));
    const unclaimed = new Map([...finished].filter(([id]) => id !== MAIN));
    const join = (id: string): Session => {
      unclaimed.delete(id);
      const session = finished.get(id) as Session;
      const delegations = (this.agents.get(id) as Agent).handovers.flatMap((handover): Delegation[] => {
        const call = session.steps[handover.position] as WorkEvent;
        const prompt = stringOf(objectOf(decoded(call.input)).prompt) ?? "";
        const isAsked = ([, { steps }]: [string, Session]): boolean =>
          steps[0]?.kind === "prompt" && steps[0].text === prompt;
        const child =
          handover.agentId !== undefined && unclaimed.has(handover.agentId)
            ? handover.agentId
            : unclaimed.entries().find(isAsked)?.[0];
        const name = call.target || (child ?? "a delegate");
        if (child !== undefined) return [{ ...handover, session: { ...join(child), name } }];
        if (handover.toolCalls !== 0) return [];
        const report = call.output.replace(/\n*agentId: [\s\S]*/, "");
        return [
          {
            ...handover,
            session: {
              name,
              steps: [
                { kind: "prompt", text: prompt },
                { kind: "report", text: report },
              ],
            },
          },
        ];
      });
      if (id === MAIN) for (const other of unclaimed.keys()) delegations.push({ session: join(other) });
      return withDelegates(session, delegations);
    };
    if (finished.has(MAIN)) return [join(MAIN)];
    return Array.from(unclaimed.keys(), (id) => ({ ...join(id), delegated: true }));
  }

  private agentOf(record: Json, owner?: string): Agent {
    let id = owner ?? MAIN;
    if (owner === undefined && record.isSidechain === true) {
      if (record.agentId === undefined && record.parentUuid === null) this.unnamedSidechains++;
      id = stringOf(record.agentId) ?? `delegate ${this.unnamedSidechains}`;
    }
    if (!this.agents.has(id)) this.agents.set(id, { builder: new SessionBuilder(id), handovers: [] });
    return this.agents.get(id) as Agent;
  }

  private readResult(agent: Agent, block: Json, detail: unknown): void {
    const output = textOf(block.content);
    const position = agent.builder.answered(String(block.tool_use_id), {
      output,
      isError: block.is_error === true,
      detail,
    });
    if (agent.builder.steps[position].kind !== "delegate") return;
    const { agentId, totalToolUseCount, isAsync, status } = objectOf(detail);
    const counted = totalToolUseCount ?? /<usage>[^<]*tool_uses: (\d+)/.exec(output)?.[1];
    agent.handovers.push({
      position,
      agentId: stringOf(agentId) ?? /^agentId: (\w+)/m.exec(output)?.[1],
      toolCalls: counted === undefined ? undefined : Number(counted),
      background: isAsync === true || /async|spawned/.test(String(status)),
    });
  }

  private readUserText(agent: Agent, text: string, record: Json, at?: number): void {
    const { builder } = agent;
    if (text.startsWith("<bash-input>")) {
      builder.endSpeech("report");
      agent.typed = text.replace(/<\/?bash-input>/g, "").trim();
    } else if (text.startsWith("<bash-stdout>") && agent.typed !== undefined) {
      builder.called(undefined, "the user's shell", { command: agent.typed }, at, stringOf(record.cwd));
      builder.answered("the user's shell", { output: text.replace(/<\/?bash-std(?:out|err)>/g, "\n") });
    } else {
      // A report that a hook sent back, or that the user cut short, was not the turn's last word.
      if (/^Stop hook feedback|^\[Request interrupted/.test(text)) builder.endSpeech("aside");
      else builder.told(record.isMeta || record.isCompactSummary ? "context" : "prompt", text, at);
    }
  }
}
