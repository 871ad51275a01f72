import type { Duty } from "../bytecode/task.ts";
import type { Span } from "./source.ts";

export interface Name extends Span {
  readonly text: string;
}

type Node<Kind extends string, Fields = unknown> = Span & { readonly kind: Kind } & Readonly<Fields>;

export type TypeNode =
  | Node<"name", { path: Name[] }>
  | Node<"list", { of: TypeNode }>
  | Node<"map", { key: TypeNode; of: TypeNode }>
  | Node<"optional", { of: TypeNode }>;

export type Literal =
  | Node<"int", { value: number }>
  | Node<"float", { value: number }>
  | Node<"bool", { value: boolean }>
  | Node<"str", { value: string }>
  | Node<"none">;

export type Call = Node<"call", { callee: Expression; args: Expression[]; graphs?: Name[] }>;
export type Lambda = Node<"lambda", { params: Name[]; body: Expression }>;
export type Block = Node<"block", { statements: Statement[] }>;
export type If = Node<"if", { binding?: Name; condition: Expression; yes: Block; no?: Block | If }>;
export type Match = Node<"match", { subject: Expression; arms: Arm[] }>;
export type Try = Node<"try", { body: Block; error?: Name; handler: Block }>;
export type Binary = Node<"binary", { operator: string; left: Expression; right: Expression }>;
export type Member = Node<"member", { object: Expression; name: Name; optional: boolean }>;
export type Index = Node<"index", { object: Expression; index: Expression }>;
export type RecordLiteral = Node<"record", { path: Name[]; fields: { name: Name; value: Expression }[] }>;
export type Coordinate = Node<"coordinate", { participants: Name[][]; question: Expression; rule?: Name }>;

export type Expression =
  | Literal
  | Node<"template", { parts: Expression[] }>
  | Node<"name", { text: string }>
  | Node<"self">
  | Node<"tier", { text: string }>
  | Node<"list", { items: Expression[] }>
  | Node<"map", { entries: [Expression, Expression][] }>
  | Node<"unary", { operator: string; operand: Expression }>
  | Node<"return", { value?: Expression }>
  | Node<"fail", { message: Expression; remedy?: Expression }>
  | Node<"break">
  | Node<"continue">
  | Node<"broken">
  | RecordLiteral
  | Binary
  | Member
  | Index
  | Call
  | Lambda
  | Block
  | If
  | Match
  | Try
  | Coordinate;

export type Pattern =
  | Node<"literal", { value: Literal }>
  /** `_`, a binding, or a variant with or without fields. */
  | Node<"path", { path: Name[]; fields?: Pattern[] }>;

export interface Arm {
  readonly patterns: Pattern[];
  readonly guard?: Expression;
  readonly body: Block;
}

export type Declare = Node<"declare", { name: Name; mutable: boolean; type?: TypeNode; value: Expression }>;
export type Assign = Node<"assign", { target: Expression; operator?: string; value: Expression }>;
export type For = Node<"for", { names: Name[]; from: Expression; to?: Expression; body: Block }>;
export type Assert = Node<"assert", { condition: Expression; message?: Expression }>;
export type Send = Node<"send", { label: Name; payload?: Expression; to: Name }>;
export type Freeze = Node<"freeze", { target: Expression; tier?: Name }>;

export type Statement =
  Expression | Declare | Assign | For | Assert | Send | Freeze | Node<"while", { condition: Expression; body: Block }>;

export interface Field {
  readonly name: Name;
  readonly type: TypeNode;
  readonly fallback?: Expression;
  readonly doc: string;
}

export interface Setting {
  readonly key: Name;
  readonly value: Span & { readonly value: number | boolean | string };
}

/** A word and its strings, as in `key("sku")`. */
export interface Clause {
  readonly name: Name;
  readonly values: string[];
}

type Declaration<Kind extends string, Fields = unknown> = Node<Kind, { name: Name; doc: string } & Fields>;

export type InvariantRule =
  | { readonly form: "expression"; readonly condition: Expression }
  | { readonly form: "non_empty" }
  | { readonly form: "range"; readonly low: Expression; readonly high: Expression }
  | { readonly form: "trust_min"; readonly tier: Name };

/** `subject` is set when the invariant follows a binding on its line, and is then about that binding alone. */
export type Invariant = Node<"invariant", { rule: InvariantRule; subject?: Name }>;
export type AgentDeclaration = Declaration<"agent", { tier?: Name; settings: Setting[]; items: Item[] }>;
export type Binding = Declaration<"binding", { mutable: boolean; type?: TypeNode; value: Expression; tier?: Name }>;
export type FunctionDeclaration = Declaration<
  "function",
  { private: boolean; params: Field[]; result?: TypeNode; body: Block; assigned: readonly string[] }
>;
export type RecordDeclaration = Declaration<"record", { fields: Field[] }>;
export type EnumDeclaration = Declaration<"enum", { variants: { name: Name; fields: TypeNode[] }[] }>;
export type Ontology = Declaration<"ontology", { files: string[]; clauses: Clause[] }>;
export type Children = Declaration<"children", { type: TypeNode; tier?: Name }>;
export type Fork = Declaration<"fork", { module: Name; clauses: Clause[] }>;
export type Participant = Declaration<"participant", { command?: string[]; url?: string }>;
export type Protocol = Declaration<"protocol", { roles: Name[]; steps: Step[] }>;
export type Role = Node<"role", { protocol: Name[]; role: Name; handlers: Handler[] }>;

export type Step =
  | Node<"message", { from: Name; to: Name; label: Name; payload?: TypeNode }>
  | Node<"choice", { at: Name; branches: Step[][] }>
  | Node<"loop", { name: Name; steps: Step[] }>
  | Node<"continue", { name: Name }>;

export interface Handler {
  readonly label: Name;
  readonly params: Field[];
  readonly from?: Name;
  readonly body: Block;
}

export type Item =
  | AgentDeclaration
  | Binding
  | FunctionDeclaration
  | RecordDeclaration
  | EnumDeclaration
  | Ontology
  | Children
  | Invariant
  | Fork
  | Participant
  | Protocol
  | Role
  | Declaration<"test", { body: Block }>
  | Declaration<"task", { duties: Duty[] }>
  | Node<"semantics", { settings: Setting[] }>;
