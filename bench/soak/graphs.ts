import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const PEOPLE = ["Ann Lee", "Bob Ray", "Cleo Diaz", "Dev Patel", "Eva Novak"];
export const TOWNS = ["Alderton", "Brimford", "Corwick", "Dunmere", "Elsby"];
export const COUNTRIES = ["Norland", "Sudland", "Westmark"];

const SCHEMA = `@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:Capital rdfs:subClassOf :City .
:River a owl:Class ; owl:disjointWith :City .
:capitalOf a owl:InverseFunctionalProperty ; rdfs:domain :Capital ; rdfs:range :Country .
`;

/** A table and an ontology whose every edition gives other answers, so that an answer from an old one is wrong. */
export class Graphs {
  edition = 0;
  readonly table: string;
  readonly ontology: string;

  constructor(folder: string) {
    this.table = join(folder, "staff.csv");
    this.ontology = join(folder, "places.ttl");
    this.replace();
  }

  salary(person: number, edition = this.edition): number {
    return 40_000 + person * 10_000 + edition;
  }

  capital(country: number, edition = this.edition): string {
    return TOWNS[(country + edition) % TOWNS.length];
  }

  /** By turns in the three ways that editors save: renaming over a file, writing into it, and deleting it first. */
  replace(): void {
    const edition = ++this.edition;
    const rows = PEOPLE.map((name, person) => `${name},${this.salary(person)}\n`);
    const capitals = COUNTRIES.map((name, country) => `:${this.capital(country)} :capitalOf :${name} .\n`);
    const towns = TOWNS.map((name) => `:${name} a :City .\n`);
    const passing = Array.from({ length: 1000 }, (_, n) => `:hamlet${edition * 20 + n} a :Capital .\n`);
    const files = [
      [this.table, ["Name,Salary\n", ...rows].join("")],
      [this.ontology, [SCHEMA, ...capitals, ...towns, ...passing].join("")],
    ];
    for (const [path, text] of files) {
      if (edition % 3 === 2) rmSync(path);
      writeFileSync(edition % 3 === 0 ? `${path}.new` : path, text);
      if (edition % 3 === 0) renameSync(`${path}.new`, path);
    }
  }

  /** Leaves the ontology half written, until the next edition. */
  damage(): void {
    writeFileSync(this.ontology, `${SCHEMA}:Alderton a`);
  }
}
