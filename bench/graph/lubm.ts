import { closeSync, openSync, writeSync } from "node:fs";

export const UB = "http://www.lehigh.edu/~zhp2/2004/0401/univ-bench.owl#";

/** Each rank, with the range of its number in a department and of each member's publications. */
const FACULTY = [
  ["FullProfessor", [7, 10], [15, 20]],
  ["AssociateProfessor", [10, 14], [10, 18]],
  ["AssistantProfessor", [8, 11], [5, 10]],
  ["Lecturer", [5, 7], [0, 5]],
] as const;

/** Writes universities in the proportions of the Lehigh University Benchmark (Guo, Pan and Heflin, 2005). */
class Generator {
  triples = 0;
  #seed = 1;
  #text = "";

  between(least: number, most: number): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return least + Math.floor((this.#seed / 2 ** 32) * (most - least + 1));
  }

  #some(all: readonly string[], least: number, most: number): string[] {
    const picks = Array.from({ length: this.between(least, most) }, () => all[this.between(0, all.length - 1)]);
    return [...new Set(picks)];
  }

  #describe(subject: string, properties: Record<string, string | readonly string[]>): string {
    const parts = Object.entries(properties).flatMap(([property, value]) => {
      const objects = [value].flat();
      this.triples += objects.length;
      return objects.length > 0 ? [`${property === "a" ? "a" : `ub:${property}`} ${objects.join(" , ")}`] : [];
    });
    this.#text += `${subject} ${parts.join(" ;\n\t")} .\n`;
    return subject;
  }

  #school(): string {
    return `<http://www.University${this.between(0, 999)}.edu>`;
  }

  /** The Turtle of one department. */
  department(university: number, number: number): string {
    const host = `Department${number}.University${university}.edu`;
    const make = (kind: string, index: number, properties: Record<string, string | string[]> = {}) =>
      this.#describe(`<http://www.${host}/${kind}${index}>`, {
        a: `ub:${kind}`,
        name: `"${kind}${index}"`,
        ...properties,
      });
    const person = (kind: string, index: number, properties: Record<string, string | string[]>) =>
      make(kind, index, { emailAddress: `"${kind}${index}@${host}"`, telephone: '"xxx-xxx-xxxx"', ...properties });
    const times = <Made>(count: number, one: (index: number) => Made) =>
      Array.from({ length: count }, (_, at) => one(at));

    const school = `<http://www.University${university}.edu>`;
    this.#text = "";
    if (number === 0) this.#describe(school, { a: "ub:University", name: `"University${university}"` });
    const own = this.#describe(`<http://www.${host}>`, {
      a: "ub:Department",
      name: `"Department${number}"`,
      subOrganizationOf: school,
    });
    const courses: Record<string, string[]> = { Course: [], GraduateCourse: [] };
    const taught = (kind: string) =>
      times(this.between(1, 2), () => courses[kind][courses[kind].push(make(kind, courses[kind].length)) - 1]);
    const [professors, publications] = [[] as string[], [] as string[]];
    let staff = 0;
    for (const [rank, [fewest, most], [leastPapers, mostPapers]] of FACULTY) {
      times(this.between(fewest, most), (index) => {
        const member = person(rank, index, {
          teacherOf: [...taught("Course"), ...taught("GraduateCourse")],
          undergraduateDegreeFrom: this.#school(),
          mastersDegreeFrom: this.#school(),
          doctoralDegreeFrom: this.#school(),
          [staff++ === 0 ? "headOf" : "worksFor"]: own,
          researchInterest: rank === "Lecturer" ? [] : `"Research${this.between(0, 29)}"`,
        });
        if (rank !== "Lecturer") professors.push(member);
        times(this.between(leastPapers, mostPapers), (paper) => {
          const properties = { a: "ub:Publication", name: `"Publication${paper}"`, publicationAuthor: member };
          publications.push(this.#describe(`${member.slice(0, -1)}/Publication${paper}>`, properties));
        });
      });
    }
    times(staff * this.between(8, 14), (index) =>
      person("UndergraduateStudent", index, {
        memberOf: own,
        takesCourse: this.#some(courses.Course, 2, 4),
        advisor: index % 5 === 0 ? this.#some(professors, 1, 1) : [],
      }),
    );
    times(staff * this.between(3, 4), (index) => {
      const job = index % 9 < 2 ? ["ub:TeachingAssistant"] : index % 9 < 5 ? ["ub:ResearchAssistant"] : [];
      const student = person("GraduateStudent", index, {
        a: ["ub:GraduateStudent", ...job],
        memberOf: own,
        takesCourse: this.#some(courses.GraduateCourse, 1, 3),
        undergraduateDegreeFrom: this.#school(),
        advisor: this.#some(professors, 1, 1),
        teachingAssistantOf: index % 9 < 2 ? this.#some(courses.Course, 1, 1) : [],
      });
      for (const paper of this.#some(publications, 0, 5)) this.#describe(paper, { publicationAuthor: student });
    });
    times(this.between(10, 20), (index) => make("ResearchGroup", index, { name: [], subOrganizationOf: own }));
    return this.#text;
  }
}

/** Writes at least this many distinct triples as Turtle, the same each time, and returns how many. */
export function writeLubm(path: string, triples: number): number {
  const [generator, file] = [new Generator(), openSync(path, "w")];
  writeSync(file, `@prefix ub: <${UB}> .\n`);
  for (let university = 0; generator.triples < triples; university++) {
    const departments = generator.between(15, 25);
    for (let number = 0; number < departments && generator.triples < triples; number++) {
      writeSync(file, generator.department(university, number));
    }
  }
  closeSync(file);
  return generator.triples;
}
