import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.formats.OWLXMLDocumentFormat;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.reasoner.InferenceType;

/** Drives HermiT for the benchmarks. Imports are never fetched. */
public class Hermit {
  private static final int PATIENCE_MS = 3000;

  public static void main(String[] args) throws Exception {
    if (args.length == 2) time(new File(args[0]), new File(args[1]));
    else answer();
    System.exit(0);
  }

  private static OWLOntologyManager manager() {
    OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
    manager.getIRIMappers().add(iri -> IRI.create("file:/nonexistent"));
    manager.getOntologyConfigurator().setMissingImportHandlingStrategy(MissingImportHandlingStrategy.SILENT);
    return manager;
  }

  /** Prints the milliseconds that classifying takes, without parsing, and saves the axioms as OWL/XML. */
  private static void time(File input, File copy) throws Exception {
    OWLOntologyManager manager = manager();
    OWLOntology ontology = manager.createOntology(manager.loadOntologyFromOntologyDocument(input).axioms());
    long start = System.nanoTime();
    new Reasoner(new Configuration(), ontology).precomputeInferences(InferenceType.CLASS_HIERARCHY);
    System.out.println((System.nanoTime() - start) / 1e6);
    manager.saveOntology(ontology, new OWLXMLDocumentFormat(), IRI.create(copy));
  }

  /** Each line in is an ontology and its conclusions, parted by tabs. Each line out is JSON. */
  private static void answer() throws Exception {
    OWLOntologyManager manager = manager();
    Timer timer = new Timer(true);
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = lines.readLine()) != null; manager.clearOntologies()) {
      List<OWLOntology> parts = new ArrayList<>();
      for (String text : line.split("\t")) {
        IRI name = IRI.generateDocumentIRI();
        parts.add(manager.loadOntologyFromOntologyDocument(new StringDocumentSource(text, name, new FunctionalSyntaxDocumentFormat(), null)));
      }
      try {
        System.out.println(judge(parts, timer));
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
        System.out.println("null");
      }
    }
  }

  private static OWLAxiom asInclusion(OWLAxiom axiom) {
    return axiom instanceof OWLSubClassOfAxiomShortCut shortCut ? shortCut.asOWLSubClassOfAxiom() : axiom;
  }

  private static String judge(List<OWLOntology> parts, Timer timer) {
    Reasoner reasoner = new Reasoner(new Configuration(), parts.get(0));
    TimerTask alarm = new TimerTask() {
      public void run() {
        reasoner.interrupt();
      }
    };
    timer.schedule(alarm, PATIENCE_MS, 20);
    try {
      if (!reasoner.isConsistent()) return "{\"consistent\":false}";
      OWLDataFactory factory = reasoner.getDataFactory();
      List<OWLClass> classes = parts.get(0).classesInSignature().filter(named -> !named.isBuiltIn()).toList();
      List<String> subsumptions = new ArrayList<>();
      for (OWLClass sub : classes) {
        if (!reasoner.isSatisfiable(sub)) subsumptions.add("\"" + sub.getIRI() + " unsatisfiable\"");
        else for (OWLClass sup : classes) {
          if (sub != sup && reasoner.isEntailed(factory.getOWLSubClassOfAxiom(sub, sup))) {
            subsumptions.add("\"" + sub.getIRI() + " " + sup.getIRI() + "\"");
          }
        }
      }
      // HermiT's instance cache misses some entailed assertions, so each is asked as an inclusion.
      List<Boolean> entailed = new ArrayList<>();
      for (OWLOntology part : parts.subList(1, parts.size())) {
        entailed.add(part.logicalAxioms().map(Hermit::asInclusion).allMatch(reasoner::isEntailed));
      }
      return "{\"consistent\":true,\"subsumptions\":" + subsumptions + ",\"entailed\":" + entailed + "}";
    } finally {
      alarm.cancel();
    }
  }
}
