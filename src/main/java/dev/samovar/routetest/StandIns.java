package dev.samovar.routetest;

import dev.samovar.database.QuerySource;
import dev.samovar.database.QueryStep;
import dev.samovar.database.TableSource;
import dev.samovar.engine.Flow;
import dev.samovar.engine.Plan;
import dev.samovar.engine.StreamSource;
import dev.samovar.flow.Source;
import dev.samovar.flow.Target;
import dev.samovar.format.FileSource;
import dev.samovar.format.endpoint.CamelSource;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import dev.samovar.spec.Node;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Puts what a test gives in place of a route's sources. Tables are made in the sandbox, so that SQL can read them. */
final class StandIns implements UnaryOperator<Source> {
    /** The name of a route's first source. */
    static final String MAIN = "from";

    private final Sandbox sandbox;
    private final Samples samples;
    private final Names<Source> names = new Names<>();
    private final IdentityHashMap<Source, Source> standIns = new IdentityHashMap<>();
    private final Set<String> tables = new HashSet<>();
    private boolean hasQueries;

    StandIns(Plan plan, Case test, Sandbox sandbox) {
        this.sandbox = sandbox;
        this.samples = new Samples(sandbox);
        for (Plan.Line line : plan.lines()) {
            Flow.From from = line.flow().from();
            name(from.source(), names.has(MAIN) ? "" : MAIN, line.name(), line.source());
            for (int i = 0; i < line.steps().size(); i++) {
                Flow.Then step = line.flow().steps().get(i);
                hasQueries |= step.step() instanceof QueryStep;
                for (Source source : step.step().sources()) {
                    name(source, line.steps().get(i));
                }
            }
        }
        test.given().forEach(this::give);
        for (Plan.Line line : plan.lines()) {
            for (Source source : line.flow().sources()) {
                if (source instanceof TableSource table && !tables.contains(table.table())) {
                    throw new Mistake(
                            test.place(),
                            "the route reads the table " + Words.quote(table.table())
                                    + ", and a test opens no database.",
                            "Add its rows under  given");
                }
            }
        }
    }

    private void name(Source source, String... known) {
        if (!(source instanceof StreamSource)) {
            List.of(known).forEach(name -> names.add(source, name));
            names.add(source, source instanceof TableSource table ? table.table() : source.files());
            hasQueries |= source instanceof QuerySource;
        }
    }

    private void give(String name, Sample sample) {
        if (hasQueries && !names.has(name)) {
            makeTable(name, sample);
            return;
        }
        for (Source source : names.all(name, sample.place())) {
            Source reader = source instanceof CamelSource endpoint ? endpoint.reader() : source;
            if (source instanceof TableSource table) {
                makeTable(table.table(), sample);
            } else if (reader instanceof FileSource format) {
                standIns.put(source, samples.sourceOf(sample, format));
            } else {
                standIns.put(source, samples.sourceOf(sample));
            }
        }
    }

    private void makeTable(String name, Sample sample) {
        if (tables.add(name)) {
            Node.Entry table =
                    new Node.Entry(new Node.Scalar("table", sample.place()), new Node.Scalar(name, sample.place()));
            Target target = sandbox.bind(new Node.Mapping(List.of(table), sample.place()), Target.class);
            sandbox.copy(samples.sourceOf(sample), target, sample.place());
        }
    }

    @Override
    public Source apply(Source source) {
        return standIns.getOrDefault(source, source);
    }
}
