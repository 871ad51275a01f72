import { Cursor } from "./cursor.ts";
import { CONJUNCTIONS, DENIALS, FILLERS, HEDGES, NEGATIONS, PREPOSITIONS, RELATIVES } from "./grammar-words.ts";
import { type NounPhrase, readNounPhrase } from "./noun-phrase.ts";
import {
  type Attachment,
  type Choose,
  COMPOUND,
  DESCRIBED,
  type Item,
  type Node,
  OBJECT,
  OWNER,
  type Parse,
  SAME,
  SUBJECT,
  WITHIN,
} from "./syntax.ts";
import { Tree } from "./tree.ts";
import { readVerbGroup } from "./verb-group.ts";

interface Clause {
  subjects: Node[];
  verb?: Node;
  /** The phrase that a relative clause is about, while it still lacks a role there. */
  gap?: { readonly node: Node; readonly role?: string };
  /** The frontier's length when the clause's subject was complete. */
  depth: number;
}

const SKIPPED_PHRASES = ["in turn", "in addition", "in fact", "as well", "of course"].map((phrase) =>
  phrase.split(" "),
);
const LIST_JOINERS = ["as well as", "along with", "together with", "in addition to"].map((phrase) => phrase.split(" "));

/** Reads left to right. It never guesses an attachment: each phrase keeps every place that the grammar allows. */
class Parser {
  readonly #cursor: Cursor;
  readonly #tree = new Tree();
  readonly #unasserted = new Map<number, string>();
  #clauses: Clause[] = [];
  /** Opening phrases that wait for the subject: "Born in Lyon, she ...". */
  #fronted: ((subject: Node) => void)[] = [];
  #frontedPlaces: { node: Node; role: string }[] = [];
  /** What came just before: a comma, "and", or a break between clauses. */
  #joint: "" | "," | "and" | "break" = "";
  #denied = false;
  #hasVerb = false;

  constructor(items: readonly Item[], choose: Choose) {
    this.#cursor = new Cursor(items, choose);
  }

  parse(): Parse {
    const cursor = this.#cursor;
    while (cursor.item()) this.#step();
    this.#endSentence();
    const { nodes, arcs, strays } = this.#tree;
    return { nodes, arcs, strays, unasserted: this.#unasserted, hasVerb: this.#hasVerb };
  }

  #step(): void {
    const cursor = this.#cursor;
    const item = cursor.item() as Item;
    const text = item.folded;
    if (item.kind === "mark") this.#mark(item);
    else if (this.#clauses.length === 0 && this.#truthPrefix()) return;
    else if (item.kind === "mention") this.#nounPhrase();
    else if (LIST_JOINERS.some((words) => words[0] === text && cursor.take(...words))) this.#joint = "and";
    else if (cursor.take("such", "as") || cursor.take("namely")) this.#joint = ",";
    else if (SKIPPED_PHRASES.some((words) => words[0] === text && cursor.take(...words))) return;
    else if (HEDGES.has(text) || DENIALS.has(text)) this.#stray(true);
    else if (CONJUNCTIONS.has(text)) {
      cursor.at++;
      this.#joint = text === "and" || text === "plus" ? "and" : "break";
    } else if (text === "there" && cursor.isAuxiliary(1)) this.#existential();
    else if (text === "there" || text === "here") this.#there();
    else if (this.#atVerb()) this.#verb();
    else if (FILLERS.has(text)) cursor.at++;
    else if (text === "where" || text === "whose" || (RELATIVES.has(text) && this.#atRelative())) this.#relative();
    else if (
      PREPOSITIONS.has(text) &&
      !(text === "among" && this.#joint === "" && this.#tree.frontier.at(-1)?.kind === "be")
    )
      this.#preposition();
    else if (cursor.isAdverb() && !cursor.content(1) && this.#lastVerb())
      this.#lastVerb()?.words.push(cursor.items[cursor.at++] as never);
    else this.#nounPhrase();
  }

  #stray(unasserts = false): void {
    const item = this.#cursor.items[this.#cursor.at++];
    this.#tree.strays.push(item);
    if (unasserts) this.#unassert(item.folded);
  }

  #unassert(word: string): void {
    if (!this.#unasserted.has(this.#tree.sentence)) this.#unasserted.set(this.#tree.sentence, word);
  }

  #mark(item: Item): void {
    const text = item.folded;
    if (text === "?") this.#unassert("?");
    if (/^[.!?;]$/.test(text)) this.#endSentence();
    else if (/^[,():–—-]$/.test(text)) this.#joint ||= ",";
    else if (text !== "'s") this.#tree.strays.push(item);
    this.#cursor.at++;
  }

  #endSentence(): void {
    const tree = this.#tree;
    const verbs = tree.nodes.filter((node) => node.sentence === tree.sentence && /^(verb|be|have)$/.test(node.kind));
    if (this.#denied && verbs.length === 1) verbs[0].negated = !verbs[0].negated;
    else if (this.#denied) this.#unassert("false");
    // Whatever still waits for a place has none, and so can never be explained.
    for (const { gap } of this.#clauses) if (gap) tree.attach(gap.node, []);
    for (const { node } of this.#frontedPlaces) tree.attach(node, []);
    const earlier = tree.salient().filter((node) => node.sentence < tree.sentence);
    for (const attach of this.#fronted) attach(tree.pointer(earlier));
    tree.sentence++;
    tree.setting = [];
    tree.frontier = [];
    [this.#clauses, this.#fronted, this.#frontedPlaces, this.#joint, this.#denied] = [[], [], [], "", false];
  }

  /** "It is false that", "it is true that", "it is not the case that". */
  #truthPrefix(): boolean {
    const cursor = this.#cursor;
    const start = cursor.at;
    if (!cursor.take("it", "is")) return false;
    const negated = cursor.take("not");
    const affirms =
      cursor.take("true", "that") || cursor.take("the", "case", "that") || cursor.take("a", "fact", "that");
    if (affirms || cursor.take("false", "that") || cursor.take("untrue", "that"))
      this.#denied = this.#denied !== (affirms === negated);
    else cursor.at = start;
    return cursor.at > start;
  }

  #waiting(): Clause | undefined {
    return this.#clauses.findLast((clause) => !clause.verb && clause.subjects.length > 0);
  }

  #lastVerb(): Node | undefined {
    return this.#tree.frontier.findLast((node) => /^(verb|be|have)$/.test(node.kind));
  }

  #atVerb(): boolean {
    const cursor = this.#cursor;
    const ahead = cursor.pastAdverbs();
    if (cursor.isAuxiliary(ahead)) return true;
    const word = cursor.content(ahead);
    if (!word?.form) return false;
    const open = this.#tree.frontier.at(-1);
    const afterVerb = open !== undefined && open === this.#lastVerb() && this.#joint === "";
    const participle = word.form === "ed" || word.form === "ing";
    if (afterVerb) return false;
    if (!open)
      return (
        participle &&
        (PREPOSITIONS.has(cursor.text(ahead + 1)) || (cursor.startsNamedPhrase(ahead + 1) && cursor.choose(true)))
      );
    if (this.#joint === "" && ahead === 0 && cursor.text(-1) !== "" && !this.#waiting() && !participle) return false;
    // The noun phrase before has already declined this word.
    if (this.#joint === "" && (this.#waiting() || participle)) return true;
    return cursor.isVerb(ahead, true);
  }

  #verb(): void {
    const [cursor, tree] = [this.#cursor, this.#tree];
    const opensSentence = tree.frontier.length === 0 && this.#clauses.length === 0;
    const afterSemicolon = cursor.text(-1) === ";";
    const auxiliary = cursor.isAuxiliary(cursor.pastAdverbs());
    const form = cursor.content(cursor.pastAdverbs())?.form;
    const nouns = tree.openNouns();
    const { verb, finite } = readVerbGroup(cursor, tree);
    const waiting = this.#waiting();
    const mayModify = !finite || (!auxiliary && form === "ed");
    this.#hasVerb ||= finite;

    if (this.#clauses.length === 0) {
      if (opensSentence && auxiliary && finite && !afterSemicolon) this.#unassert("?");
      this.#fronted.push((subject) => tree.link(verb, SUBJECT, subject));
      this.#clauses = [];
      tree.frontier = [verb];
    } else if (waiting && !(mayModify && this.#modifies(waiting, finite))) {
      for (const [index, subject] of waiting.subjects.entries()) {
        const first = tree.arcs.at(-index);
        tree.attach(subject, [{ head: verb, role: SUBJECT, weight: 1, beside: index > 0 ? first : undefined }]);
      }
      waiting.verb = verb;
      tree.frontier.length = Math.min(tree.frontier.length, waiting.depth);
      tree.frontier.push(verb);
      this.#placeFronted(verb, waiting);
      this.#fillGap(waiting, verb);
    } else {
      const clauses = this.#clauses.toReversed().filter((clause) => clause.subjects.length > 0);
      const subjects = clauses.map((clause) => clause.subjects[0]);
      // The subject of "The capital of France is Paris and has ..." stands for the name that follows it.
      const conjoined = this.#joint === "and" || this.#joint === "break";
      const modified = this.#joint === "," ? [...nouns.slice(0, 1), ...subjects, ...nouns] : [...nouns, ...subjects];
      const heads =
        mayModify && !conjoined
          ? modified
          : [...subjects, ...(mayModify ? this.#lastModified : []), ...tree.topics.slice(-1)];
      if (mayModify && !conjoined) this.#lastModified = nouns.slice(0, 2);
      const shared = conjoined && clauses[0]?.subjects.length > 1 ? clauses[0].subjects : undefined;
      for (const subject of shared ?? [tree.pointer(heads)]) {
        const first = shared && subject !== shared[0] ? tree.arcs.at(-shared.indexOf(subject)) : undefined;
        tree.attach(subject, [{ head: verb, role: SUBJECT, weight: 1, beside: first }]);
      }
      const before = this.#lastVerb();
      if (conjoined && !auxiliary && form === "ed" && before?.passive && PREPOSITIONS.has(cursor.text()))
        verb.passive = true;
      if (conjoined && !auxiliary && before?.negated) this.#unassert("not");
      if (conjoined || !mayModify) tree.frontier.length = Math.min(tree.frontier.length, clauses[0]?.depth ?? 0);
      tree.frontier.push(verb);
      // "Founded and led by Ada": the first verb shares what follows the second.
      if (conjoined && before?.kind === "verb" && before.id === verb.id - 1) this.#twin = before;
    }
    this.#joint = "";
  }

  #lastModified: Node[] = [];
  #twin: Node | undefined;

  /** Whether a participle after the subject only describes it, so that the main verb is still to come. */
  #modifies(clause: Clause, finite: boolean): boolean {
    const cursor = this.#cursor;
    if (!finite) return true;
    if (this.#joint === "" && cursor.startsNamedPhrase()) return false;
    for (let ahead = 0; !/^[.;]$/.test(cursor.text(ahead)); ahead++) {
      const text = cursor.text(ahead);
      if (
        RELATIVES.has(text) ||
        text === "where" ||
        text === "whose" ||
        (CONJUNCTIONS.has(text) && cursor.isAuxiliary(ahead + 1))
      )
        break;
      if (cursor.isAuxiliary(ahead))
        return cursor.choose(cursor.text(ahead - 1) === "," || cursor.text(ahead - 1) === ")" || !this.#crosses(ahead));
    }
    return (
      this.#joint === "," && this.#tree.frontier.length >= clause.depth && cursor.choose(!cursor.startsNamedPhrase())
    );
  }

  #crosses(distance: number): boolean {
    return Array.from({ length: distance }, (_, ahead) => this.#cursor.text(ahead)).some((text) =>
      CONJUNCTIONS.has(text),
    );
  }

  #placeFronted(verb: Node, clause: Clause): void {
    for (const { node, role } of this.#frontedPlaces.splice(0)) this.#floating(node, role, verb, clause);
  }

  /** A phrase that was moved to the front may belong to the verb, the subject, or a noun that is still to come. */
  #floating(node: Node, role: string, verb: Node, clause: Clause): void {
    const heads = [verb, ...clause.subjects.filter((subject) => subject.kind === "noun" || role === "with")];
    const arc = this.#tree.attach(node, this.#tree.ranked(heads, role));
    this.#floaters.push({ verb, role, options: arc.options });
  }

  readonly #floaters: { verb: Node; role: string; options: Attachment[] }[] = [];

  /** Gives "the club that Ada plays for" and "Lyon, where Ada was born" their missing part. */
  #fillGap(clause: Clause, verb: Node): void {
    const [cursor, gap] = [this.#cursor, clause.gap];
    if (!gap) return;
    clause.gap = undefined;
    const stranded = PREPOSITIONS.has(cursor.text()) && !cursor.startsNamedPhrase(1) && !cursor.content(1);
    if (gap.role) this.#floating(gap.node, gap.role, verb, clause);
    else this.#tree.link(verb, stranded ? cursor.items[cursor.at++].folded : OBJECT, gap.node);
  }

  #atRelative(): boolean {
    const cursor = this.#cursor;
    if (cursor.text() !== "that") return true;
    const last = this.#tree.frontier.at(-1);
    if (last && last === this.#lastVerb() && this.#joint === "" && !cursor.content(1)) this.#unassert("that");
    return last !== undefined && last !== this.#lastVerb() && this.#joint !== "and";
  }

  #relative(role?: string): void {
    const [cursor, tree] = [this.#cursor, this.#tree];
    const word = cursor.items[cursor.at++].folded;
    const last = tree.frontier.at(-1);
    const subjects = this.#clauses.toReversed().flatMap((clause) => clause.subjects);
    // "Lyon is where ...": the clause is about the subject, and "is" has done its work.
    const cleft = word === "where" && last?.kind === "be" && this.#joint === "";
    const heads = cleft
      ? []
      : this.#joint === "and"
        ? [...this.#lastModified, ...subjects, ...tree.openNouns()]
        : [...tree.openNouns(), ...subjects];
    const pointer = cleft ? tree.node("pointer") : tree.pointer(heads);
    if (cleft) tree.link(last, OBJECT, pointer);
    this.#lastModified = heads.slice(0, 2);
    if (word === "where") tree.setting = heads.filter((node) => node.mention).slice(0, 2);
    this.#joint = "";
    while (cursor.text() === "," && cursor.isAuxiliary(1)) cursor.at++;
    const clause: Clause = { subjects: [], depth: tree.frontier.length };
    if (word === "whose") {
      const phrase = readNounPhrase(cursor, tree, true, pointer);
      if (phrase) tree.frontier.push(...phrase.open);
      clause.subjects = [phrase?.head ?? pointer];
    } else if (word === "where" || role) clause.gap = { node: pointer, role: role ?? "in" };
    else if (cursor.startsNamedPhrase()) clause.gap = { node: pointer };
    else clause.subjects = [pointer];
    clause.depth = tree.frontier.length;
    this.#clauses.push(clause);
  }

  /** "There are 34 floors at X" says that X has them. */
  #existential(): void {
    const [cursor, tree] = [this.#cursor, this.#tree];
    cursor.at++;
    const { verb } = readVerbGroup(cursor, tree);
    const phrase = readNounPhrase(cursor, tree, false);
    this.#hasVerb = true;
    this.#joint = "";
    if (verb.negated || verb.kind !== "be" || verb.words.length > 0) tree.attach(verb, []);
    if (!phrase) return;
    const open = this.#clauses.findLast((clause) => clause.gap?.role);
    const places = [...this.#frontedPlaces.splice(0), ...(open?.gap ? [{ node: open.gap.node, role: "in" }] : [])];
    if (open) open.gap = undefined;
    for (const { node, role } of places) tree.link(phrase.head, /^(in|at)$/.test(role) ? OWNER : role, node);
    this.#clauses.push({ subjects: [phrase.head], verb, depth: 0 });
    tree.frontier = [...phrase.open];
  }

  #there(): void {
    const tree = this.#tree;
    this.#cursor.at++;
    tree.attach(tree.pointer(tree.salient()), tree.ranked(tree.frontier.toReversed(), "in"));
  }

  #preposition(): void {
    const [cursor, tree] = [this.#cursor, this.#tree];
    const item = cursor.items[cursor.at++];
    const role = item.folded;
    if (/^(which|whom)$/.test(cursor.text())) {
      this.#pipedRelative(role);
      return;
    }
    if (cursor.text() === "," || cursor.text() === ":" || cursor.text() === "both") cursor.at++;
    if (role === "than") cursor.take("that", "of");
    const heads = this.#headsFor(role);
    const waiting = this.#waiting() !== undefined;
    const joint = this.#joint;
    const phrase = readNounPhrase(cursor, tree, waiting);
    if (!phrase) {
      // "Referred to as X": the second preposition carries the phrase.
      if (cursor.text() !== "as" && !(role === "out" || (role === "from" && PREPOSITIONS.has(cursor.text()))))
        tree.strays.push(item);
      return;
    }
    this.#joint = "";
    if (heads.length === 0) this.#frontedPlaces.push({ node: phrase.head, role });
    else {
      const options = tree.ranked(heads, role);
      // "With Ada as its manager", "has Paris as its capital".
      if (role === "as" && heads[0].mention) options.unshift({ head: heads[0], role: SAME, weight: 1 });
      if (role === "as" && heads[0].mention && this.#promote(heads[0], phrase.head)) options.length = 1;
      // "From the Tyrol region of Austria" is also "from Austria".
      const place = tree.frontier.slice(-2).findLast((node) => node.mention);
      if (place && phrase.open.some((node) => node.mention) && /^(in|of)$/.test(role) && joint !== "and")
        options.push(
          ...tree.placesBeside(tree.frontier.at(-1) as Node, 0.6, place).filter((option) => option.role === "from"),
        );
      if (joint === "and")
        for (const subject of this.#clauses.at(-1)?.subjects ?? []) options.push({ head: subject, role, weight: 0.5 });
      tree.attach(phrase.head, options);
      if (this.#twin)
        tree.attach(
          phrase.head,
          [role, ...(this.#twin.passive ? [] : [OBJECT])].map((each) => ({
            head: this.#twin as Node,
            role: each,
            weight: 1,
          })),
        );
    }
    this.#twin = undefined;
    tree.frontier.push(...phrase.open);
  }

  /** In "has Paris as its capital" it is the capital that is had, so the noun takes the name's place. */
  #promote(name: Node, noun: Node): boolean {
    const arc = this.#tree.arcs.findLast((each) => each.dependent === name);
    const held = arc?.options.filter(({ head, role }) => role === "with" || (head.kind === "have" && role === OBJECT));
    if (!arc || !held?.length || noun.kind !== "noun") return false;
    this.#tree.attach(noun, held);
    arc.options.splice(0, arc.options.length, { head: noun, role: SAME, weight: 1 });
    return true;
  }

  #headsFor(role: string): Node[] {
    const open = this.#tree.frontier.toReversed();
    if (open.length === 0 || (open[0] === this.#lastVerb() && this.#joint === "")) return open.slice(0, 1);
    const verb = this.#lastVerb();
    // A phrase reaches no further back than its own clause's verb, unless a comma closes that clause.
    const reach = verb && this.#joint === "" && role !== "with" ? open.slice(0, open.indexOf(verb) + 1) : open;
    const outer = open.filter((node) => node.kind === "verb" && !reach.includes(node)).slice(0, 1);
    if (role === "of")
      return [
        ...reach.filter((node) => node.kind === "noun"),
        ...reach.slice(0, 1),
        ...reach.filter((node) => node.kind === "verb"),
      ].sort((a, b) => Number(b === reach[0]) - Number(a === reach[0]));
    return this.#joint === "and" && verb ? [verb, ...reach] : [...reach, ...outer];
  }

  /** "In which", and "the founder of which". */
  #pipedRelative(role: string): void {
    const tree = this.#tree;
    const noun = tree.frontier.at(-1);
    const arc = tree.arcs.findLast((each) => each.dependent === noun && !each.optional);
    if (role !== "of" || noun?.kind !== "noun" || this.#joint !== "" || this.#cursor.startsNamedPhrase(1)) {
      this.#relative(role);
      return;
    }
    this.#cursor.at++;
    tree.frontier.pop();
    if (arc) Object.assign(arc, { optional: true, options: [] });
    this.#clauses = this.#clauses.filter((clause) => clause.verb || !clause.subjects.includes(noun));
    tree.link(noun, OWNER, tree.pointer(tree.openNouns()));
    tree.frontier.push(noun);
    this.#clauses.push({ subjects: [noun], depth: tree.frontier.length });
  }

  #nounPhrase(): void {
    const [cursor, tree] = [this.#cursor, this.#tree];
    const last = tree.frontier.at(-1);
    const verb = this.#lastVerb();
    const waiting = this.#waiting();
    const open = this.#clauses.at(-1);
    const isObject = last !== undefined && last === verb && this.#joint === "";
    const opensRelative = open?.gap !== undefined && open.subjects.length === 0;
    const opensSentence =
      this.#clauses.length === 0 && !isObject && (last === undefined || cursor.startsClause() || this.#looksAhead());
    const isSubject = opensRelative || opensSentence || (!isObject && !waiting && cursor.startsClause());
    if (isObject && last.kind === "verb" && cursor.startsClause()) this.#unassert(last.words.at(-1)?.folded ?? "that");
    const firstNode = tree.nodes.length;
    const nouns = tree.openNouns();
    const phrase = readNounPhrase(cursor, tree, isSubject || waiting !== undefined);
    if (!phrase) {
      this.#stray(NEGATIONS.has(cursor.text()) || /^(no|nor|neither|when)$/.test(cursor.text()));
      return;
    }
    if (isSubject) this.#subject(phrase, opensRelative ? open : undefined, nouns, firstNode);
    else if (isObject) this.#object(last, phrase.head);
    else if (waiting && this.#joint === "and" && this.#listsSubjects(waiting))
      waiting.subjects.push(...this.#listed.splice(0), phrase.head);
    else this.#continuation(phrase.head);
    tree.frontier.push(...phrase.open);
    if (isSubject) (this.#clauses.at(-1) as Clause).depth = tree.frontier.length;
    this.#joint = "";
  }

  /** After an opening phrase and a comma, a name is the subject unless another name follows it. */
  #looksAhead(): boolean {
    const cursor = this.#cursor;
    return (
      this.#joint === "," &&
      !(cursor.item()?.kind === "mention" && cursor.text(1) === "," && cursor.startsNamedPhrase(2))
    );
  }

  #listed: Node[] = [];

  #listsSubjects(clause: Clause): boolean {
    const since = this.#tree.frontier.slice(clause.depth);
    if (!since.every((node) => this.#listed.includes(node))) return false;
    for (const arc of this.#tree.arcs)
      if (this.#listed.includes(arc.dependent)) Object.assign(arc, { optional: true, options: [] });
    return true;
  }

  #subject(phrase: NounPhrase, relative: Clause | undefined, nouns: Node[], firstNode: number): void {
    const tree = this.#tree;
    const clause: Clause = relative ?? { subjects: [], depth: 0 };
    clause.subjects.push(phrase.head);
    this.#listed = [];
    if (!relative) {
      // "The team Ada plays for": a clause straight after a noun is a relative one.
      if (this.#joint === "" && nouns[0]?.kind === "noun" && this.#clauses.length > 0)
        clause.gap = { node: tree.pointer(nouns.slice(0, 1)) };
      else tree.frontier = [];
      this.#clauses.push(clause);
      tree.noteTopic(phrase.head, firstNode);
    }
    const names = tree.nodes.slice(firstNode).filter((node) => node.mention && node !== phrase.head);
    for (const attach of this.#fronted.splice(0))
      attach(phrase.head.kind === "noun" && names.length > 0 ? tree.pointer([phrase.head, ...names]) : phrase.head);
  }

  #object(verb: Node, object: Node): void {
    this.#tree.link(verb, OBJECT, object);
    if (this.#twin) this.#tree.link(this.#twin, OBJECT, object);
    this.#twin = undefined;
    // In "is a French writer", where "writer" is a name in the graph, it is the subject that is French.
    for (const { options } of verb.kind === "be" && object.mention ? this.#tree.arcs : []) {
      if (options.some(({ head, role }) => head === object && role === COMPOUND))
        options.push({ head: verb, role: COMPOUND, weight: 0.95 });
    }
    verb.transitive = object.mention !== undefined && !object.mention.quantity && !verb.passive;
    for (const floater of this.#floaters) {
      if (floater.verb === verb && object.kind === "noun")
        floater.options.push({ head: object, role: floater.role, weight: 1 });
    }
  }

  /** A phrase after a comma or "and": the next in a list, another name for the last, or the place that holds it. */
  #continuation(node: Node): void {
    const tree = this.#tree;
    const verb = this.#lastVerb();
    const open = tree.frontier
      .toReversed()
      .filter((each) => each.kind !== "verb" && each.kind !== "be" && each.kind !== "have");
    const options: Attachment[] = [];
    const isListed = this.#joint === "and" || !node.mention || this.#cursor.listGoesOn();
    if (tree.frontier.at(-1) === verb && verb) options.push({ head: verb, role: OBJECT, weight: 1 });
    for (const [rank, before] of open.slice(0, 5).entries()) {
      const weight = 0.85 ** rank;
      if (this.#joint !== "and") {
        if (before.kind === "noun" || node.kind === "noun" || rank === 0)
          options.push({ head: before, role: SAME, weight });
        if (before.mention && node.mention) options.push({ head: before, role: WITHIN, weight });
        if (before.mention && node.mention && rank === 0) options.push({ head: before, role: DESCRIBED, weight: 0.8 });
      }
      if (this.#joint !== "" || rank === 0)
        options.push(
          ...tree.placesBeside(
            before,
            this.#joint === "and" ? weight : weight * 0.9,
            isListed ? undefined : open.find((each) => each.mention),
          ),
        );
    }
    // "Dune, ISBN 0441013597, is ...": a noun with its value is something that the phrase before has.
    const hasValue =
      node.kind === "noun" &&
      !node.definite &&
      (this.#cursor.text() === ":" ||
        tree.nodes.at(-1)?.mention ||
        tree.nodes.slice(node.id).some((each) => each.mention));
    if (this.#joint === "," && hasValue) options.push(...tree.ranked(tree.openNouns(), "with", 0.8));
    if (this.#joint === "" && verb?.kind === "verb") options.push({ head: verb, role: OBJECT, weight: 0.9 });
    if (this.#joint === "," && node.mention && this.#waiting()) this.#listed.push(node);
    tree.attach(node, options);
  }
}

export function parse(items: readonly Item[], choose: Choose): Parse {
  return new Parser(items, choose).parse();
}
