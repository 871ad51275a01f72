import type { Session } from "../session.ts";
import { type Json, objectOf } from "../tools.ts";
import { ClaudeCodeReader, isClaudeCodeRecord } from "./claude-code.ts";
import { isMessage, sessionOfEpisode, sessionOfMessages } from "./messages.ts";
import { isGenAiSpan, type Span, sessionsOfSpans, spansIn } from "./spans.ts";

export interface Transcript {
  readonly format: "claude-code" | "messages" | "opentelemetry";
  readonly sessions: readonly Session[];
  /** Lines that were not JSON, such as a last one that was cut off. */
  readonly unreadableLines: number;
}

/** Takes JSON values in any of the known formats, and tells them apart by their shape. */
export class TranscriptReader {
  private readonly claudeCode = new ClaudeCodeReader();
  private isClaudeCode = false;
  private readonly messages: Json[] = [];
  private readonly episodes: Session[] = [];
  private readonly spans: Span[] = [];
  private unreadableLines = 0;

  /** Reads one JSON text, and says whether it was one. `owner` names the delegate whose file it is from. */
  read(text: string, owner?: string): boolean {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      return false;
    }
    if (!Array.isArray(value)) this.readRecord(objectOf(value), text, owner);
    else for (const item of value) this.readRecord(Array.isArray(item) ? { messages: item } : objectOf(item), "");
    return true;
  }

  readLine(line: string, owner?: string): void {
    if (!this.read(line, owner) && line.trim() !== "") this.unreadableLines++;
  }

  /** Undefined if nothing that was read is in a known format. */
  finish(): Transcript | undefined {
    const { unreadableLines } = this;
    if (this.isClaudeCode) return { format: "claude-code", sessions: this.claudeCode.sessions(), unreadableLines };
    if (this.spans.some(isGenAiSpan))
      return { format: "opentelemetry", sessions: sessionsOfSpans(this.spans), unreadableLines };
    const sessions = [
      ...(this.messages.length > 0 ? [sessionOfMessages("main", this.messages)] : []),
      ...this.episodes,
    ];
    return sessions.length > 0 ? { format: "messages", sessions, unreadableLines } : undefined;
  }

  private readRecord(record: Json, text: string, owner?: string): void {
    this.isClaudeCode ||= isClaudeCodeRecord(record);
    const item = record.type === "response_item" ? objectOf(record.payload) : record;
    if (this.isClaudeCode || record.type === "attachment") this.claudeCode.read(record, text, owner);
    else if (isMessage(item)) this.messages.push(item);
    else {
      const episode = sessionOfEpisode(record, `conversation ${this.episodes.length + 1}`);
      if (episode) this.episodes.push(episode);
      else for (const span of spansIn(record)) this.spans.push(span);
    }
  }
}
