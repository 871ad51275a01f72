use dl_syntax::{MAX_NESTING, Syntax, SyntaxError, read};

fn triples(text: &str, syntax: Syntax) -> Result<Vec<(String, Option<u32>)>, SyntaxError> {
    let mut found = Vec::new();
    read(text, syntax, &mut |triple, line| {
        found.push((triple.map(|term| term.rsplit('#').next().unwrap()).join(" "), line));
    })?;
    Ok(found)
}

fn functional(body: &str) -> String {
    format!("Prefix(:=<http://example.org/o#>)\nOntology(\n{body}\n)")
}

#[test]
fn functional_syntax_keeps_imports_and_literals() {
    let text =
        functional("Import(<http://example.org/other>) SubClassOf(:A :B) DataPropertyAssertion(:p :a \"x\\\"y\"@EN)");
    let found: Vec<_> = triples(&text, Syntax::Functional).unwrap().into_iter().map(|(triple, _)| triple).collect();
    assert_eq!(found, ["A subClassOf B", "a p \"x\"y\"@en", "_:ontology imports http://example.org/other"]);
}

#[test]
fn owl_xml_gives_lines_and_expands_entities() {
    let text = r#"<?xml version="1.0"?>
<!DOCTYPE Ontology [ <!ENTITY o "http://example.org/o#"> ]>
<Ontology xmlns="http://www.w3.org/2002/07/owl#">
<SubClassOf><Class IRI="&o;A"/><Class IRI="&o;B"/></SubClassOf>
</Ontology>"#;
    assert_eq!(triples(text, Syntax::OwlXml).unwrap(), [("A subClassOf B".to_string(), Some(4))]);
    assert!(triples(text.trim_end_matches("</Ontology>"), Syntax::OwlXml).unwrap_err().message.contains("ends before"));
}

#[test]
fn an_error_names_its_line() {
    assert_eq!(
        triples(&functional("SubClassOf(:A :B)\nSubClassOf(:A)"), Syntax::Functional).unwrap_err().line,
        Some(4)
    );
}

#[test]
fn nesting_is_bounded() {
    let nested =
        |depth| functional(&format!("SubClassOf(:A {}:B{})", "ObjectComplementOf(".repeat(depth), ")".repeat(depth)));
    assert!(triples(&nested(MAX_NESTING - 2), Syntax::Functional).is_ok());
    assert!(triples(&nested(MAX_NESTING - 1), Syntax::Functional).unwrap_err().message.contains("nested"));
}
