import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isConsistent } from "./support.ts";

const within = (datatype, ...facets) => `DatatypeRestriction(${datatype} ${facets.join(" ")})`;

test.each([
  ['"1"^^xsd:integer', '"+1.0"^^xsd:decimal', true],
  ['"0.5"^^xsd:decimal', '"2/4"^^owl:rational', true],
  ['"1"^^xsd:integer', '"1"^^xsd:double', false],
  ['"0"^^xsd:float', '"-0"^^xsd:float', false],
  ['"1e1"^^xsd:double', '"10."^^xsd:double', true],
  ['"1"^^xsd:boolean', '"true"^^xsd:boolean', true],
  ['"a"', '"a"^^xsd:token', true],
  ['"a"@en', '"a@EN"^^rdf:PlainLiteral', true],
  ['"a"', '"a"@en', false],
  ['"0a"^^xsd:hexBinary', '"0A"^^xsd:hexBinary', true],
  ['"2000-02-29T24:00:00Z"^^xsd:dateTime', '"2000-03-01T00:00:00+00:00"^^xsd:dateTime', true],
  ['"2000-02-28"^^xsd:date', '"2000-02-29"^^xsd:date', false],
  ['"1"^^:unit', '"01"^^:unit', null],
  ['"1900-02-29"^^xsd:date', '"1900-03-01"^^xsd:date', null],
])("%s and %s are one value: %s", async (one, other, same) => {
  const axioms = `DataPropertyAssertion(:p :a ${one}) DataPropertyAssertion(:p :a ${other})`;
  expect(await isConsistent(`${axioms} FunctionalDataProperty(:p)`)).toBe(same);
  if (same)
    expect(
      await isConsistent(`DataPropertyAssertion(:p :a ${one}) NegativeDataPropertyAssertion(:p :a ${other})`),
    ).toBe(false);
});

test.each([
  ['"AB-12"', within("xsd:string", 'xsd:pattern "[A-Z]{2}-\\\\d+"'), true],
  ['"AB-"', within("xsd:string", 'xsd:pattern "[A-Z]{2}-\\\\d+"'), false],
  ['"AB"', within("xsd:string", 'xsd:pattern "\\\\p{Lu}+"'), null],
  ['"abc"', within("xsd:string", 'xsd:maxLength "2"^^xsd:integer'), false],
  ['"aaab"', within("xsd:string", 'xsd:pattern "(a+)+"'), null],
  [`"${"a".repeat(200)}"`, within("xsd:string", 'xsd:pattern "b+"'), false],
  [`"${"a".repeat(201)}"`, within("xsd:string", 'xsd:pattern "b+"'), null],
  ['"a b"', "xsd:NMTOKEN", false],
  ['"a"@en-GB', within("rdf:PlainLiteral", 'rdf:langRange "en"'), true],
  ['"a"@enm', within("rdf:PlainLiteral", 'rdf:langRange "en"'), false],
  ['"-0"^^xsd:double', within("xsd:double", 'xsd:minInclusive "0"^^xsd:double'), true],
  ['"NaN"^^xsd:double', within("xsd:double", 'xsd:minInclusive "0"^^xsd:double'), false],
  [
    '"2020-01-01T13:00:00"^^xsd:dateTime',
    within("xsd:dateTime", 'xsd:minInclusive "2020-01-01T00:00:00Z"^^xsd:dateTime'),
    false,
  ],
  [
    '"2020-01-01T15:00:00"^^xsd:dateTime',
    within("xsd:dateTime", 'xsd:minInclusive "2020-01-01T00:00:00Z"^^xsd:dateTime'),
    true,
  ],
  ['"12:00:00"^^xsd:time', "xsd:time", true],
])("%s is in %s: %s", async (literal, range, inside) => {
  expect(await isConsistent(`DataPropertyAssertion(:p :a ${literal}) DataPropertyRange(:p ${range})`)).toBe(inside);
});

test.each([
  ["xsd:boolean", 2],
  ["DataIntersectionOf(xsd:byte xsd:unsignedByte)", 128],
  [within("xsd:float", 'xsd:minInclusive "0"^^xsd:float', 'xsd:maxInclusive "1.4e-45"^^xsd:float'), 3],
  [within("xsd:decimal", 'xsd:minInclusive "1.5"^^xsd:decimal', 'xsd:maxInclusive "1.5"^^xsd:decimal'), 1],
  [within("xsd:string", 'xsd:length "0"^^xsd:integer'), 1],
])("%s has %i values", async (range, count) => {
  const atLeast = (least) => isConsistent(`ClassAssertion(DataMinCardinality(${least} :p ${range}) :a)`);
  expect([await atLeast(count), await atLeast(count + 1)]).toEqual([true, false]);
});

const small = fc.integer({ min: 0, max: 4 });
const integer = (number) => `"${number}"^^xsd:integer`;
const { range } = fc.letrec((tie) => ({
  range: fc.oneof(
    { maxDepth: 3 },
    small.map((low) => ({
      text: within("xsd:integer", `xsd:minExclusive ${integer(low)}`),
      has: (value) => value > low,
    })),
    small.map((only) => ({ text: `DataOneOf(${integer(only)})`, has: (value) => value === only })),
    tie("range").map(({ text, has }) => ({ text: `DataComplementOf(${text})`, has: (value) => !has(value) })),
    fc.tuple(tie("range"), tie("range"), fc.boolean()).map(([one, other, both]) => ({
      text: `Data${both ? "Intersection" : "Union"}Of(${one.text} ${other.text})`,
      has: (value) => (both ? one.has(value) && other.has(value) : one.has(value) || other.has(value)),
    })),
  ),
}));

test("counting over combined data ranges agrees with trying every set of values", async () => {
  const bound = fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 3 }), range);
  const subsets = Array.from({ length: 32 }, (_, bits) => [0, 1, 2, 3, 4].filter((value) => bits & (1 << value)));
  await fc.assert(
    fc.asyncProperty(fc.array(bound, { minLength: 2, maxLength: 4 }), async (bounds) => {
      const axioms = bounds.map(
        ([least, count, { text }]) => `ClassAssertion(Data${least ? "Min" : "Max"}Cardinality(${count} :p ${text}) :a)`,
      );
      const meets = (values) =>
        bounds.every(([least, count, { has }]) =>
          least ? values.filter(has).length >= count : values.filter(has).length <= count,
        );
      const domain = within("xsd:unsignedByte", `xsd:maxInclusive ${integer(4)}`);
      expect(await isConsistent(`DataPropertyRange(:p ${domain}) ${axioms.join(" ")}`)).toBe(subsets.some(meets));
    }),
    { seed: 1, numRuns: 150 },
  );
});
