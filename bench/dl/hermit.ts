import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Problem } from "./random.ts";

/** Null when HermiT failed or ran out of time. */
export type Judgement =
  { consistent: false } | { consistent: true; subsumptions: string[]; entailed: boolean[] } | null;

export interface Hermit {
  judge(problems: readonly Problem[]): Judgement[];
  /** Milliseconds to classify a file in a new JVM, without parsing. It also saves the file as OWL/XML. */
  time(file: string, owlXmlCopy: string): number;
}

export function installHermit(peers: string): Hermit {
  const folder = join(peers, "hermit");
  const classPath = [folder, join(folder, "*")].join(delimiter);
  if (!existsSync(join(folder, "Hermit.class"))) {
    const copy = [
      "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies",
      `-DoutputDirectory=${folder}`,
    ];
    execFileSync("mvn", ["-q", "-B", "-f", join(import.meta.dirname, "pom.xml"), ...copy], { stdio: ["ignore", 2, 2] });
  }
  execFileSync("javac", [
    "-nowarn",
    "-proc:none",
    "-cp",
    classPath,
    "-d",
    folder,
    join(import.meta.dirname, "Hermit.java"),
  ]);
  const run = (args: string[], input = "") =>
    execFileSync("java", ["-Xmx4g", "-cp", classPath, "Hermit", ...args], {
      input,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      stdio: "pipe",
    }).trim();
  return {
    judge: (problems) =>
      run([], problems.map(({ ontology, conclusions }) => `${[ontology, ...conclusions].join("\t")}\n`).join(""))
        .split("\n")
        .map((line) => JSON.parse(line)),
    time: (file, owlXmlCopy) => Number(run([file, owlXmlCopy])),
  };
}
