// Fetches the sentence model and rounds its matrices to bytes, which is how the sidecar computes with them.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { builtAssetPath } from "../../src/host/assets.ts";
import { messageOf } from "../../vm/refusal.ts";

const MODEL = "sentence-transformers/all-MiniLM-L6-v2";
const REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const DIGESTS = {
  "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
  "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
  "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
};
/** Names the vectors that these weights give. Stores embed their values again when it changes. */
const IDENTITY = `${MODEL}@${REVISION}/int8`;

interface Place {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

async function obtain(name: keyof typeof DIGESTS): Promise<Buffer> {
  const local = process.env.TARDYGRADA_MODEL_SOURCE;
  const source = local
    ? join(local, name)
    : `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${MODEL}/resolve/${REVISION}/${name}`;
  try {
    const response = local ? new Response(readFileSync(source)) : await fetch(source);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (hash("sha256", bytes) !== DIGESTS[name]) throw new Error("its SHA-256 is not the pinned one");
    return bytes;
  } catch (error) {
    throw new Error(
      `cannot get ${source}: ${messageOf(error)}. TARDYGRADA_MODEL_SOURCE names a local copy of ${MODEL}`,
    );
  }
}

function roundRows(values: Float32Array, columns: number): { bytes: Int8Array; scales: Float32Array } {
  const bytes = new Int8Array(values.length);
  const scales = new Float32Array(values.length / columns);
  for (let row = 0; row < scales.length; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    for (let at = start; at < end; at++) scales[row] = Math.max(scales[row], Math.abs(values[at]) / 127);
    for (let at = start; at < end; at++) bytes[at] = Math.round(values[at] / scales[row]);
  }
  return { bytes, scales };
}

/** From one safetensors file to another, a quarter of the size. */
function shrink(file: Buffer): Buffer {
  const start = 8 + Number(file.readBigUInt64LE());
  const places: Record<string, Place> = {};
  const parts: Uint8Array[] = [];
  let offset = 0;
  const add = (name: string, dtype: string, shape: number[], values: Int8Array | Float32Array): void => {
    places[name] = { dtype, shape, data_offsets: [offset, offset + values.byteLength] };
    parts.push(new Uint8Array(values.buffer));
    offset += values.byteLength;
  };
  for (const [name, place] of Object.entries<Place>(JSON.parse(file.toString("utf8", 8, start)))) {
    if (place.dtype !== "F32" || name.startsWith("pooler.")) continue;
    const [from, to] = place.data_offsets;
    const values = new Float32Array(new Uint8Array(file.subarray(start + from, start + to)).buffer);
    if (place.shape.length === 2 && !/position|token_type/.test(name)) {
      const { bytes, scales } = roundRows(values, place.shape[1]);
      add(name, "I8", place.shape, bytes);
      add(`${name}.scale`, "F32", [scales.length], scales);
    } else {
      add(name, "F32", place.shape, values);
    }
  }
  const header = Buffer.from(JSON.stringify(places));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(header.length));
  return Buffer.concat([length, header, ...parts]);
}

export default async function buildModel(folder: string): Promise<void> {
  const [description, weights] = [join(folder, "model.json"), join(folder, "model.safetensors")];
  if (existsSync(description) && existsSync(weights)) {
    if (JSON.parse(readFileSync(description, "utf8")).identity === IDENTITY) return;
  }
  const [config, vocabulary, tensors] = await Promise.all([
    obtain("config.json"),
    obtain("vocab.txt"),
    obtain("model.safetensors"),
  ]);
  mkdirSync(folder, { recursive: true });
  await writeFileAtomic(weights, shrink(tensors));
  await writeFileAtomic(
    description,
    JSON.stringify({
      identity: IDENTITY,
      config: JSON.parse(config.toString()),
      vocabulary: vocabulary.toString(),
      lowercase: true,
    }),
  );
}

if (import.meta.main) await buildModel(builtAssetPath(""));
