import { BUILTINS } from "../../src/bytecode/builtins.ts";
import { disassemble } from "../../src/bytecode/disassemble.ts";
import { BYTECODE_VERSION, MAX_BYTECODE_BYTES } from "../../src/bytecode/file.ts";
import { OP_NAMES, OPCODES, type OperandKind } from "../../src/bytecode/opcodes.ts";
import { MAX_REGISTERS, type Program } from "../../src/bytecode/program.ts";
import { compile } from "../../src/compile.ts";
import { code, fenced, page, table } from "./markdown.ts";

const SAMPLE = "total: int = 0\n\nfn add(amount: int) {\n    if amount > 0 { total += amount }\n}";

const OPERANDS: Readonly<Record<OperandKind, string>> = {
  result: "A register that is written",
  register: "A register that is read and written",
  value: "A register, or constant k as −k − 1",
  values: "A count, then that many values",
  slot: "An agent's value, by its index in `slots`",
  function: "An index in `functions`",
  builtin: "An index in `builtins`",
  ahead: "The offset of a later instruction",
  back: "The offset of this or an earlier instruction",
};

export function bytecodePage(): string {
  const own = Object.entries(BUILTINS).filter(([name]) => name.startsWith("$"));
  return page("Bytecode", "src/bytecode/", [
    "A program compiles to instructions for a register machine. `tardygrada build PROGRAM -o FILE` writes them, and `serve`, `ask` and `test` take that file in place of the source. `tardygrada disasm` lists them:",
    fenced("tardy", SAMPLE),
    fenced("text", disassemble(compile({ name: "sample", text: SAMPLE }).program as Program)),
    "## The file",
    table(
      ["Bytes", "Hold"],
      [
        ["0 to 3", "A zero byte, then `TDY`"],
        ["4 to 7", `The format's version, ${BYTECODE_VERSION}, little-endian`],
        ["8 to 39", "The SHA-256 of the rest"],
        ["40 on", "The `Program` of [program.ts](../src/bytecode/program.ts) as JSON, deflated with no header"],
      ],
    ),
    "The loader refuses another version, a wrong digest, a program of the wrong shape, and an operand or jump that is out of range. Graphs are not in the file: it finds them by paths from its own folder.",
    "## Instructions",
    "An instruction is a run of 32-bit words: its number, then its operands. A function's parameters arrive in its first registers.",
    table(
      ["Operand", "Is"],
      Object.entries(OPERANDS).map(([kind, meaning]) => [code(kind), meaning]),
    ),
    table(
      ["Number", "Opcode", "Operands", "Meaning"],
      OP_NAMES.map((name, number) => [
        String(number),
        code(name),
        OPCODES[name].operands.join(", "),
        OPCODES[name].meaning,
      ]),
    ),
    "## The compiler's own built-ins",
    "`builtin` calls those of the [library](library.md), and these, which source cannot name.",
    table(
      ["Built-in", "Is for"],
      own.map(([name, { signature, doc }]) => [code(name + signature), doc]),
    ),
    "## Limits",
    `A file may be ${MAX_BYTECODE_BYTES / 2 ** 20} MB, deflated or not, and a function may have ${MAX_REGISTERS.toLocaleString("en")} registers. Past 16 MB, a file may inflate to at most 100 times its size.`,
    "## Not covered",
    "The digest finds damage, and is no signature. The loader does not check types again, so the compiler's promises, such as that a Fact was verified, hold only for bytecode that it built. Permission flags bind all bytecode.",
  ]);
}
