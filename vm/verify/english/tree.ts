import {
  type Arc,
  type Attachment,
  COMPOUND,
  DESCRIBED,
  type Item,
  type Node,
  OWNER,
  type Role,
  SAME,
  SUBJECT,
} from "./syntax.ts";

const FARTHER = 0.8;
const MAX_ANTECEDENTS = 6;

export function isThing(node: Node): boolean {
  return (
    node.mention !== undefined && (node.mention.candidates.length > 0 || !(node.mention.quantity ?? node.mention.when))
  );
}

export function isText({ mention }: Node): boolean {
  return Boolean(mention?.candidates.length && mention.candidates.every(({ term }) => term[0] === '"'));
}

/** The phrases read so far, and the places where the next one may attach. */
export class Tree {
  readonly nodes: Node[] = [];
  readonly arcs: Arc[] = [];
  readonly strays: Item[] = [];
  /** Phrases of this sentence that are still open on their right, outermost first. */
  frontier: Node[] = [];
  /** What earlier clauses were about, oldest first. */
  readonly topics: Node[] = [];
  /** The places that the current "where" clause may be about. */
  setting: Node[] = [];
  sentence = 0;

  node(kind: Node["kind"], fields: Partial<Node> = {}): Node {
    const node: Node = {
      id: this.nodes.length,
      kind,
      sentence: this.sentence,
      words: fields.words ?? [],
      mention: fields.mention,
      definite: fields.definite,
      indefinite: false,
      negated: fields.negated,
      passive: fields.passive,
      past: fields.past,
      possible: fields.possible,
      isOngoing: fields.isOngoing,
      transitive: false,
      isPlural: false,
      pronoun: fields.pronoun,
    };
    this.nodes.push(node);
    return node;
  }

  attach(dependent: Node, options: Attachment[], optional = false): Arc {
    const isFirst = (option: Attachment, index: number): boolean =>
      options.findIndex(({ head, role }) => head === option.head && role === option.role) === index;
    const arc: Arc = {
      id: this.arcs.length,
      dependent,
      options: options.length > 1 ? options.filter(isFirst) : options,
      optional,
    };
    this.arcs.push(arc);
    return arc;
  }

  link(head: Node, role: Role, dependent: Node, optional = false): Arc {
    return this.attach(dependent, [{ head, role, weight: 1 }], optional);
  }

  /** Attachments to each of some heads, the first the most natural. */
  ranked(heads: readonly Node[], role: Role, weight = 1): Attachment[] {
    return [...new Set(heads)]
      .slice(0, MAX_ANTECEDENTS)
      .map((head, rank) => ({ head, role, weight: weight * FARTHER ** rank }));
  }

  pointer(antecedents: readonly Node[], optional = false, pronoun?: string): Node {
    const pointer = this.node("pointer", { pronoun });
    this.attach(pointer, this.ranked(antecedents, SAME), optional);
    return pointer;
  }

  /** Things named so far: the topics, latest first, and then the rest. */
  salient(): Node[] {
    const things = this.nodes.filter((node) => isThing(node) && !isText(node)).reverse();
    const recent = things.filter((node) => node.sentence >= this.sentence - 1);
    const topics = this.topics.toReversed();
    return [
      ...this.setting,
      ...topics.slice(0, 1),
      ...topics.filter((node) => recent.includes(node)),
      ...topics.slice(-1),
      ...recent,
      ...topics,
    ];
  }

  /** Open noun phrases, nearest first. */
  openNouns(): Node[] {
    return this.frontier.filter((node) => node.kind === "noun" || isThing(node) || node.pronoun).reverse();
  }

  /** Notes the first thing named from a subject phrase onwards as the topic. */
  noteTopic(subject: Node, firstNode: number): void {
    const pronoun = this.nodes.slice(firstNode).find((node) => node.pronoun);
    const antecedent = pronoun && this.arcs.find((arc) => arc.dependent === pronoun)?.options[0]?.head;
    const topic = isThing(subject) ? subject : (antecedent ?? this.nodes.slice(firstNode).find(isThing));
    if (topic) this.topics.push(topic);
  }

  /** The places of an earlier phrase, for one that is listed beside it. */
  placesBeside(node: Node, weight: number, contains?: Node): Attachment[] {
    const arc = this.arcs.findLast(
      (each) => each.dependent === node && !each.optional && each.options.some(isListable(node)),
    );
    return (arc?.options ?? [])
      .filter(isListable(node))
      .map((option) => ({ ...option, weight: option.weight * weight, beside: option.beside ?? arc, contains }));
  }
}

function isListable(node: Node): (option: Attachment) => boolean {
  return (option) =>
    option.role !== SUBJECT &&
    option.role !== DESCRIBED &&
    !(node.kind === "pointer" && option.role === SAME) &&
    // What stands before a noun has no fellows after it.
    !(option.head.id > node.id && (option.role === COMPOUND || option.role === OWNER || option.role === SAME));
}
