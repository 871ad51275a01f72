import type { Strength } from "../../src/bytecode/levels.ts";
import { LAYERS, type LayerName, type LayerReport, type Verdict, type VerifyRequest } from "./contract.ts";
import type { Obstacle, Outcome } from "./layer.ts";

type Detail = "triples" | "evidence" | "conflicts" | "notes" | "graph_digest" | "fetched" | "certificates";
type Details = { -readonly [Key in Detail]?: Verdict[Key] };

/** Collects what each layer found, and makes the verdict. */
export class Report {
  details: Details = {};
  readonly #request: VerifyRequest;
  readonly #layers = new Map<LayerName, LayerReport>();
  #stop: { layer: LayerName; obstacle: Obstacle } | undefined;

  constructor(request: VerifyRequest) {
    this.#request = request;
  }

  /** Records a layer's outcome, and tells whether the claim may go on. */
  add(layer: LayerName, outcome: Outcome): boolean {
    const confidence =
      outcome.status === "pass"
        ? (outcome.confidence ?? 1)
        : outcome.status === "fail"
          ? outcome.confidence
          : undefined;
    this.#layers.set(layer, {
      layer,
      status: outcome.status,
      confidence,
      detail: outcome.status === "fail" ? undefined : outcome.detail,
    });
    if (outcome.status === "fail") this.#stop ??= { layer, obstacle: outcome.obstacle };
    return outcome.status !== "fail";
  }

  passed(layer?: LayerName): number {
    return [...this.#layers.values()].filter((report) => report.status === "pass" && (!layer || report.layer === layer))
      .length;
  }

  grounded(strength: Strength, reason: string): Verdict {
    const confidence = Math.min(1, ...[...this.#layers.values()].map((report) => report.confidence ?? 1));
    return this.#verdict("grounded", strength, confidence, null, reason);
  }

  contradicted(reason: string, confidence: number): Verdict {
    this.#layers.set("ground", { layer: "ground", status: "fail" });
    return this.#verdict("contradicted", "Refuted", confidence, "ground", reason);
  }

  /** The verdict after a layer has failed, or with `obstacle`, for a cause that is no one layer's. */
  unknown(strength: Strength = "Hypothetical", obstacle = this.#stop?.obstacle as Obstacle): Verdict {
    const verdict = this.#verdict("unknown", strength, 0, this.#stop?.layer ?? null, obstacle.reason);
    return Object.assign(verdict, { unknown: obstacle.unknown }, obstacle.readings && { readings: obstacle.readings });
  }

  #verdict(
    verdict: Verdict["verdict"],
    strength: Strength,
    confidence: number,
    failed: LayerName | null,
    reason: string,
  ): Verdict {
    const { id, claim } = this.#request;
    const layers = LAYERS.map((layer): LayerReport => this.#layers.get(layer) ?? { layer, status: "not-run" });
    return {
      id,
      claim,
      verdict,
      strength,
      confidence,
      failed_layer: failed,
      reason,
      triples: [],
      evidence: [],
      layers,
      ...this.details,
    };
  }
}
