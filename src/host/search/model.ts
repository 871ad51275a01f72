import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { readAsset } from "../assets.ts";
import { runnablePath } from "../unpack.ts";

export interface Model {
  /** Vectors of models that differ in this are never compared. */
  readonly identity: string;
  readonly config: { readonly hidden_size: number; readonly max_position_embeddings: number };
  /** One word piece on each line. */
  readonly vocabulary: string;
  readonly lowercase: boolean;
  weightsPath(): string;
}

function modelIn(folder: string): Model {
  const json = (name: string): Record<string, unknown> => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const optional = (name: string): Record<string, unknown> => (existsSync(join(folder, name)) ? json(name) : {});
  const config = json("config.json");
  if (config.model_type !== "bert" || config.hidden_act !== "gelu") throw new Error("it is not a BERT model with GELU");
  if (optional("1_Pooling/config.json").pooling_mode_mean_tokens === false) throw new Error("it is not mean-pooled");
  const weights = join(folder, "model.safetensors");
  return {
    identity: hash("sha256", readFileSync(weights)),
    config: config as Model["config"],
    vocabulary: readFileSync(join(folder, "vocab.txt"), "utf8"),
    lowercase: optional("tokenizer_config.json").do_lower_case !== false,
    weightsPath: () => weights,
  };
}

/** The model in a sentence-transformers folder, or the one that the executable carries. */
export function loadModel(folder: string | undefined): Model {
  if (folder === undefined) {
    return { ...JSON.parse(readAsset("model.json").toString()), weightsPath: () => runnablePath("model.safetensors") };
  }
  try {
    return modelIn(resolve(folder));
  } catch (error) {
    throw new Refusal(`cannot use the model in ${folder}: ${messageOf(error)}`);
  }
}
