import { expect, test } from "vitest";
import { scratch, tardygrada } from "../support/cli.ts";

test.each([
  ["Brenmoor_College", "Brenmoor College"],
  ["Q42", "Otters"],
])("with no label, :%s goes by %s", (local, name) => {
  const cwd = scratch({
    "g.ttl": `@prefix : <http://example.org/> . :${local} :alternativeName "Otters" ; :city :Lyon .`,
  });
  const { evidence } = tardygrada(["verify", "--triple", "Otters|city|Lyon", "--graph", "g.ttl", "--json"], {
    cwd,
  }).json();
  expect(evidence.map(({ text }) => text)).toEqual([`${name} city Lyon`]);
});
