//! The rules of OWL 2 RL (OWL 2 Profiles, section 4.3) that need no list, as `name: schema | facts => conclusion`.
//!
//! `eq-ref`, `prp-ap`, `cls-thing` and the `dt-type` rules hold of every term, so they are answered when asked and not
//! stored. Rules on exact cardinality, `owl:hasSelf` and the bottom properties go beyond the tables, and are sound.

use std::sync::LazyLock;

use super::rule::{Atom, Rule, atoms};
use crate::store::Mark;

const FACT_RULES: &str = "
eq-sym: | x sameAs y => y sameAs x
eq-trans: | x sameAs y, y sameAs z => x sameAs z
eq-rep-s: | s sameAs t, s p o => t p o if unlike p sameAs
eq-rep-p: | p sameAs q, s p o => s q o
eq-rep-o: | o sameAs t, s p o => s p t if unlike p sameAs
eq-diff1: | x sameAs y, x differentFrom y => false
eq-irp: | x differentFrom x => false
eq-diff-sym: | x differentFrom y => y differentFrom x
unique-names: | x sameAs y => false if unique-names x y
prp-dom: p domain c | x p y => x type c
prp-rng: p range c | x p y => y type c
dt-not-type: p range d | x p y => false if datatype d, outside y d
prp-fp: p type FunctionalProperty | x p y, x p z => y sameAs z if not-column p, mergeable y z
prp-fp: p type FunctionalProperty | x p other, x p z => other sameAs z if column p
prp-fp-diff: p type FunctionalProperty | x p y, x p z => false if unequal y z
prp-fp-names: p type FunctionalProperty, p type SingleValued | x p y, x p z => false if apart y z
prp-ifp: p type InverseFunctionalProperty | x p z, y p z => x sameAs y
prp-irp: p type IrreflexiveProperty | x p x => false
prp-symp: p type SymmetricProperty | x p y => y p x
prp-asyp: p type AsymmetricProperty | x p y, y p x => false
prp-trp: p type TransitiveProperty | x p y, y p z => x p z
prp-spo1: p subPropertyOf q | x p y => x q y
prp-eqp1: p equivalentProperty q | x p y => x q y
prp-eqp2: p equivalentProperty q | x q y => x p y
prp-pdw: p propertyDisjointWith q | x p y, x q z => false if equal y z
prp-inv1: p inverseOf q | x p y => y q x
prp-inv2: p inverseOf q | x q y => y p x
prp-npa1: n sourceIndividual x, n assertionProperty p, n targetIndividual y | x p y => false
prp-npa2: n sourceIndividual x, n assertionProperty p, n targetValue v | x p y => false if equal y v
prp-bottom1: | x bottomObjectProperty y => false
prp-bottom2: | x bottomDataProperty y => false
cls-nothing2: | x type Nothing => false
cls-com: c complementOf d | x type c, x type d => false
cls-svf1: r someValuesFrom c, r onProperty p | x p y, y type c => x type r if unlike c Thing
cls-svf2: r someValuesFrom Thing, r onProperty p | x p y => x type r
cls-svf-dt: r someValuesFrom d, r onProperty p | x p y => x type r if datatype d, within y d
cls-avf: r allValuesFrom c, r onProperty p | x type r, x p y => y type c
cls-avf-dt: r allValuesFrom d, r onProperty p | x type r, x p y => false if datatype d, outside y d
cls-hv1: r hasValue v, r onProperty p | x type r => x p v
cls-hv2: r hasValue v, r onProperty p | x p y => x type r if equal y v
cls-self1: r hasSelf n, r onProperty p | x type r => x p x if one n
cls-self2: r hasSelf n, r onProperty p | x p x => x type r if one n
cax-sco: c subClassOf d | x type c => x type d
cax-eqc1: c equivalentClass d | x type c => x type d
cax-eqc2: c equivalentClass d | x type d => x type c
cax-dw: c disjointWith d | x type c, x type d => false
scm-hv: | c hasValue v, c onProperty p, p subPropertyOf q, d hasValue v, d onProperty q => c subClassOf d if unlike c d
scm-svf1: | c someValuesFrom y, c onProperty p, y subClassOf z, d someValuesFrom z, d onProperty p => c subClassOf d if unlike c d
scm-svf2: | c someValuesFrom y, c onProperty p, p subPropertyOf q, d someValuesFrom y, d onProperty q => c subClassOf d if unlike c d, unlike p q
scm-avf1: | c allValuesFrom y, c onProperty p, y subClassOf z, d allValuesFrom z, d onProperty p => c subClassOf d if unlike c d
scm-avf2: | c allValuesFrom y, c onProperty p, p subPropertyOf q, d allValuesFrom y, d onProperty q => d subClassOf c if unlike c d, unlike p q
";

/// `MAX` stands for an upper bound and for an exact one, and `QMAX` for their qualified forms.
const BOUND_RULES: &str = "
cls-maxc1: r MAX n, r onProperty p | x type r, x p y => false if zero n
cls-maxc2: r MAX n, r onProperty p | x type r, x p y, x p z => y sameAs z if one n, mergeable y z
cls-maxc-diff: r MAX n, r onProperty p | x type r, x p y, x p z => false if one n, unequal y z
cls-maxqc1: r QMAX n, r onProperty p, r onClass c | x type r, x p y, y type c => false if zero n
cls-maxqc2: r QMAX n, r onProperty p, r onClass Thing | x type r, x p y => false if zero n
cls-maxqc3: r QMAX n, r onProperty p, r onClass c | x type r, x p y, y type c, x p z, z type c => y sameAs z if one n
cls-maxqc4: r QMAX n, r onProperty p, r onClass Thing | x type r, x p y, x p z => y sameAs z if one n, mergeable y z
";

/// What these infer says nothing new about things.
const SUMMARY_RULES: &str = "
scm-cls1: | c type Class => c subClassOf c
scm-cls2: | c type Class => c equivalentClass c
scm-cls3: | c type Class => c subClassOf Thing
scm-cls4: | c type Class => Nothing subClassOf c
scm-sco: | c subClassOf d, d subClassOf e => c subClassOf e
scm-eqc1: | c equivalentClass d => c subClassOf d
scm-eqc3: | c equivalentClass d => d subClassOf c
scm-eqc2: | c subClassOf d, d subClassOf c => c equivalentClass d
scm-op1: | p type ObjectProperty => p subPropertyOf p
scm-op2: | p type ObjectProperty => p equivalentProperty p
scm-dp1: | p type DatatypeProperty => p subPropertyOf p
scm-dp2: | p type DatatypeProperty => p equivalentProperty p
scm-spo: | p subPropertyOf q, q subPropertyOf r => p subPropertyOf r
scm-eqp1: | p equivalentProperty q => p subPropertyOf q
scm-eqp3: | p equivalentProperty q => q subPropertyOf p
scm-eqp2: | p subPropertyOf q, q subPropertyOf p => p equivalentProperty q
scm-dom1: | p domain c, c subClassOf d => p domain d
scm-dom2: | q domain c, p subPropertyOf q => p domain c
scm-rng1: | p range c, c subClassOf d => p range d
scm-rng2: | q range c, p subPropertyOf q => p range c
";

/// Used only by a schema that says something of all things.
const THING_RULE: &str = "cls-thing: | x type c => x type Thing if unlike c Thing";

const TRANSITIVE: [&str; 4] = ["eq-trans", "prp-trp", "scm-sco", "scm-spo"];

pub struct Template {
    pub schema: Vec<Atom>,
    pub rule: Rule,
}

fn template(name: &'static str, text: &str, flags: u32) -> Template {
    let (schema, rest) = text.split_once('|').expect("a template has a bar");
    let mut letters = Vec::new();
    let schema = atoms(schema, &mut letters);
    let flags = if TRANSITIVE.contains(&name) { flags | Mark::SHORTCUT } else { flags };
    Template { schema, rule: Rule { flags, ..Rule::parse(name, rest, &mut letters) } }
}

fn named(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter_map(|line| line.split_once(':'))
}

pub static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let mut all: Vec<_> = named(FACT_RULES).map(|(name, text)| template(name, text, 0)).collect();
    for (plain, qualified) in [("maxCardinality", "maxQualifiedCardinality"), ("cardinality", "qualifiedCardinality")] {
        let spelt = |text: &str| text.replace("QMAX", qualified).replace("MAX", plain);
        all.extend(named(BOUND_RULES).map(|(name, text)| template(name, &spelt(text), 0)));
    }
    all.extend(named(SUMMARY_RULES).map(|(name, text)| template(name, text, Mark::SUMMARY)));
    all
});

pub fn thing_rules() -> impl Iterator<Item = Rule> {
    named(THING_RULE).map(|(name, text)| template(name, text, 0).rule)
}
