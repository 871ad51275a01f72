import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { Refusal } from "../../../vm/refusal.ts";
import { EXIT, type Handler } from "../command.ts";

const PROGRAM = `ontology knowledge = "knowledge.ttl"

/// Answers questions about the team, and says only what the knowledge supports.
agent Team {
    let motto: str = "Say what you can show" @verified
    checked: int = 0
    invariant(checked >= 0)

    /// Checks a claim against what the team knows.
    fn check(claim: str) -> Fact {
        checked = checked + 1
        return verify(claim) grounded_in(knowledge)
    }

    test "a true claim is accepted and counted" {
        check("Billing depends on Ledger")
        assert checked == 1
    }
}
`;

const KNOWLEDGE = `@prefix : <https://example.org/team#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

:Service a owl:Class ; rdfs:label "service" .
:Language a owl:Class ; rdfs:label "language" ; owl:disjointWith :Service .

:dependsOn a owl:ObjectProperty, owl:TransitiveProperty ; rdfs:label "depends on" .
:writtenIn a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:label "written in" .

:Checkout a :Service ; rdfs:label "Checkout" ; :dependsOn :Billing ; :writtenIn :Kotlin .
:Billing a :Service ; rdfs:label "Billing" ; :dependsOn :Ledger ; :writtenIn :Kotlin .
:Ledger a :Service ; rdfs:label "Ledger" ; :writtenIn :Rust .

:Kotlin a :Language ; rdfs:label "Kotlin" .
:Rust a :Language ; rdfs:label "Rust" .
`;

export const init: Handler = async ([folder = "."]) => {
  const [program, knowledge] = ["main.tardy", "knowledge.ttl"].map((name) => join(folder, name));
  const taken = [program, knowledge].find((path) => existsSync(path));
  if (taken) throw new Refusal(`${taken} already exists, so nothing was written: name another folder`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(program, PROGRAM, { flag: "wx" });
  writeFileSync(knowledge, KNOWLEDGE, { flag: "wx" });
  const steps = [
    ["verify", "Checkout depends on Ledger", "--graph", knowledge],
    ["ask", program, "check", '{"claim": "Ledger is written in Kotlin"}'],
    ["install", "claude-desktop", program],
  ];
  console.log(`Wrote ${program} and ${knowledge}. Try:\n`);
  for (const step of steps) console.log(`  tardygrada ${quote(step)}`);
  return EXIT.yes;
};
