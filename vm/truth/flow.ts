import { type Strength, weaker } from "../../src/bytecode/levels.ts";
import { holdsFacts, type Type, typesWithin } from "../../src/bytecode/types.ts";
import type { Image } from "../interpreter/image.ts";
import type { Context } from "../runtime/context.ts";
import type { Slots } from "../runtime/slots.ts";

/** A function's `Sources`, with those of all the functions whose results it uses. */
interface Summary {
  readonly slots: readonly number[];
  readonly outside: boolean;
  /** The most that its result can be, whatever it reads. */
  readonly ceiling: Strength;
}

/** Works out how strong a computed value is: no stronger than the weakest thing that it depends on. */
export class Flow {
  private readonly image: Image;
  private readonly slots: Slots;
  private readonly summaries = new Map<number, Summary>();
  private readonly selfContained: boolean[] = [];
  private readonly constants = new Map<number, number[]>();

  constructor(image: Image, slots: Slots) {
    this.image = image;
    this.slots = slots;
  }

  ofResult(context: Context, index: number): Strength {
    const { slots, outside, ceiling } = this.summaryOf(index);
    let strength = outside ? weaker(ceiling, context.outside) : ceiling;
    for (const slot of slots) {
      strength = weaker(strength, this.slots.constantStrengths[slot] ?? context.reads.get(slot) ?? "Axiomatic");
      if (context.written.includes(slot)) strength = weaker(strength, context.strengthOfChanges());
    }
    return strength;
  }

  /** The fixed values that the function's code may read. They are read from their pages, which leaves no record. */
  constantsRead(index: number): readonly number[] {
    let found = this.constants.get(index);
    if (!found) {
      const loads = this.image.reach(this.image.routines[index]).flatMap((routine) => routine.loads);
      found = [...new Set(loads)].filter((slot) => this.slots.isConstant(slot));
      this.constants.set(index, found);
    }
    return found;
  }

  needsOnlyConstants(index: number): boolean {
    this.selfContained[index] ??= this.image
      .reach(this.image.routines[index])
      .every(({ waits, stores, loads }) => !waits && !stores && loads.every((slot) => this.slots.isConstant(slot)));
    return this.selfContained[index];
  }

  ofConstantsRead(index: number): Strength {
    return this.constantsRead(index).reduce<Strength>(
      (least, slot) => weaker(least, this.slots.constantStrengths[slot] ?? "Axiomatic"),
      "Axiomatic",
    );
  }

  private summaryOf(index: number): Summary {
    const known = this.summaries.get(index);
    if (known) return known;
    const { functions } = this.image.program;
    const used = new Set([index]);
    for (const each of used) for (const callee of functions[each].sources.calls) used.add(callee);
    const all = [...used].map((each) => functions[each].sources);
    const computed = all.some((sources) => sources.computed);
    const { sources, params, result } = functions[index];
    let ceiling: Strength = computed ? "Proven" : "Axiomatic";
    // A number or a bool that is worked out from the arguments is proved, given them. Their text is only the caller's word.
    if (sources.params)
      ceiling = this.holdsText(result) && params.some(({ type }) => this.holdsText(type)) ? "Attested" : "Proven";
    const takesFacts = sources.params && params.some(({ type }) => holdsFacts(type, this.image.program.definitions));
    const summary = {
      slots: [...new Set(all.flatMap(({ slots }) => slots))],
      outside: takesFacts || all.some(({ outside }) => outside),
      ceiling,
    };
    this.summaries.set(index, summary);
    return summary;
  }

  private holdsText(type: Type): boolean {
    return typesWithin(type, this.image.program.definitions).some(
      ({ kind }) => kind === "str" || kind === "Json" || kind === "map",
    );
  }
}
