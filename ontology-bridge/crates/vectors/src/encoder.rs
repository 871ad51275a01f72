//! A BERT encoder with mean pooling, as sentence-transformers runs it.

use crate::attention::Attention;
use crate::cpu::Cpu;
use crate::linear::{Linear, Rounded};
use crate::math::{LANES, gelu, sum, to_bytes};
use crate::tile::COLUMNS;
use crate::weights::{Table, Weights};
use serde::Deserialize;

/// Texts share a pass up to this many tokens, so that weights are read once for all and the rest stays in cache.
const PASS_TOKENS: usize = 96;

/// The fields of a model's `config.json` that matter here.
#[derive(Deserialize)]
pub struct Config {
    pub hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
    vocab_size: usize,
    layer_norm_eps: f32,
}

struct Norm {
    gains: Vec<f32>,
    biases: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    #[inline(always)]
    fn apply(&self, rows: &mut [f32]) {
        let width = self.gains.len();
        for row in rows.chunks_exact_mut(width) {
            let mean = sum(row, |x| x) / width as f32;
            let scale = 1.0 / (sum(row, |x| (x - mean) * (x - mean)) / width as f32 + self.epsilon).sqrt();
            for ((x, gain), bias) in row.iter_mut().zip(&self.gains).zip(&self.biases) {
                *x = (*x - mean) * scale * gain + bias;
            }
        }
    }
}

struct Layer {
    project: Linear,
    merge: Linear,
    merged_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

pub struct Encoder {
    pub config: Config,
    words: Table,
    /// With the embedding of token type 0 added in.
    positions: Vec<f32>,
    input_norm: Norm,
    layers: Vec<Layer>,
}

#[derive(Default)]
struct Scratch {
    hidden: Vec<f32>,
    projected: Vec<f32>,
    attended: Vec<f32>,
    wide: Vec<f32>,
    rounded: Rounded,
    attention: Attention,
}

impl Encoder {
    pub fn load(config: Config, path: &str) -> Result<Encoder, String> {
        let (width, wide, heads) = (config.hidden_size, config.intermediate_size, config.num_attention_heads);
        let fits = |size: usize, unit: usize| size > 0 && size.is_multiple_of(unit);
        if !fits(width, COLUMNS) || !fits(wide, COLUMNS) || !fits(width, heads * LANES) {
            return Err(format!("its layers must be multiples of {COLUMNS} wide, and its heads of {LANES}"));
        }
        let weights = Weights::open(path)?;
        let norm = |name: &str| -> Result<Norm, String> {
            let gains = weights.vector(&format!("{name}.LayerNorm.weight"), width)?;
            let biases = weights.vector(&format!("{name}.LayerNorm.bias"), width)?;
            Ok(Norm { gains, biases, epsilon: config.layer_norm_eps })
        };
        let linear = |layer: &str, parts: &[&str], outputs: usize, inputs: usize| -> Result<Linear, String> {
            let (mut matrix, mut biases) = (Vec::new(), Vec::new());
            for part in parts {
                matrix.append(&mut weights.matrix(&format!("{layer}.{part}.weight"), outputs, inputs)?);
                biases.append(&mut weights.vector(&format!("{layer}.{part}.bias"), outputs)?);
            }
            Ok(Linear::new(&matrix, biases))
        };
        let mut layers = Vec::new();
        for number in 0..config.num_hidden_layers {
            let name = format!("encoder.layer.{number}");
            layers.push(Layer {
                project: linear(&format!("{name}.attention.self"), &["query", "key", "value"], width, width)?,
                merge: linear(&name, &["attention.output.dense"], width, width)?,
                merged_norm: norm(&format!("{name}.attention.output"))?,
                widen: linear(&name, &["intermediate.dense"], wide, width)?,
                narrow: linear(&name, &["output.dense"], width, wide)?,
                output_norm: norm(&format!("{name}.output"))?,
            });
        }
        let types = weights.matrix("embeddings.token_type_embeddings.weight", config.type_vocab_size, width)?;
        let mut positions =
            weights.matrix("embeddings.position_embeddings.weight", config.max_position_embeddings, width)?;
        positions.iter_mut().zip(types.iter().take(width).cycle()).for_each(|(position, kind)| *position += kind);
        let words = weights.table("embeddings.word_embeddings.weight", config.vocab_size, width)?;
        Ok(Encoder { words, positions, input_norm: norm("embeddings")?, layers, config })
    }

    /// One vector of bytes for each text. A text's vector does not depend on its neighbours in the batch.
    pub fn embed(&self, texts: &[Vec<usize>], threads: usize) -> Result<Vec<i8>, String> {
        let Config { hidden_size: width, max_position_embeddings: longest, vocab_size, .. } = self.config;
        if texts.iter().any(|text| !(1..=longest).contains(&text.len()) || text.iter().any(|&id| id >= vocab_size)) {
            return Err("a text does not fit the model's length or vocabulary".into());
        }
        let mut vectors = vec![0; texts.len() * width];
        let mut passes = Vec::new();
        let (mut rest, mut room) = (texts, &mut vectors[..]);
        while !rest.is_empty() {
            let mut tokens = 0;
            let fitting = rest.iter().take_while(|text| {
                tokens += text.len();
                tokens <= PASS_TOKENS
            });
            let count = fitting.count().max(1);
            passes.push((
                rest.split_off(..count).unwrap_or_default(),
                room.split_off_mut(..count * width).unwrap_or_default(),
            ));
        }
        let helpers = threads.min(passes.len()).saturating_sub(1);
        let passes = std::sync::Mutex::new(passes);
        let cpu = Cpu::best();
        let work = || {
            let mut scratch = Scratch::default();
            while let Some((texts, vectors)) = passes.lock().ok().and_then(|mut passes| passes.pop()) {
                cpu.run(
                    #[inline(always)]
                    || self.pass(cpu, texts, &mut scratch, vectors),
                );
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(work);
            }
            work();
        });
        Ok(vectors)
    }

    #[inline(always)]
    fn pass(&self, cpu: Cpu, texts: &[Vec<usize>], scratch: &mut Scratch, vectors: &mut [i8]) {
        let Scratch { hidden, projected, attended, wide, rounded, attention } = scratch;
        let width = self.config.hidden_size;
        hidden.clear();
        for (position, &word) in texts.iter().flat_map(|text| text.iter().enumerate()) {
            let scale = self.words.scales[word];
            let pairs = self.words.bytes[word * width..][..width].iter().zip(&self.positions[position * width..]);
            hidden.extend(pairs.map(|(&byte, place)| f32::from(byte) * scale + place));
        }
        projected.resize(hidden.len() * 3, 0.0);
        attended.resize(hidden.len(), 0.0);
        wide.resize(hidden.len() / width * self.config.intermediate_size, 0.0);

        self.input_norm.apply(hidden);
        for layer in &self.layers {
            layer.project.apply(cpu, hidden, rounded, projected, |place, value| *place = value);
            let mut start = 0;
            for text in texts {
                let end = start + text.len() * width;
                let heads = self.config.num_attention_heads;
                attention.apply(&projected[3 * start..3 * end], width, heads, &mut attended[start..end]);
                start = end;
            }
            layer.merge.apply(cpu, attended, rounded, hidden, |place, value| *place += value);
            layer.merged_norm.apply(hidden);
            layer.widen.apply(cpu, hidden, rounded, wide, |place, value| *place = value);
            for value in wide.iter_mut() {
                *value = gelu(*value);
            }
            layer.narrow.apply(cpu, wide, rounded, hidden, |place, value| *place += value);
            layer.output_norm.apply(hidden);
        }

        // Only the direction is used, so the sum serves as the mean.
        let mut rows = hidden.chunks_exact(width);
        for (text, vector) in texts.iter().zip(vectors.chunks_exact_mut(width)) {
            let mut total = vec![0.0; width];
            for row in rows.by_ref().take(text.len()) {
                total.iter_mut().zip(row).for_each(|(total, value)| *total += value);
            }
            to_bytes(&total, vector);
        }
    }
}
