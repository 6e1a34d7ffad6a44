package dev.samovar.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/**
 * One route to time.
 *
 * @param name what it covers, as in {@code step/sort}; a variant follows a further slash
 * @param from its source, with {@code %s} for the sample's path and {@code %d} for the number of rows
 * @param rest further lines of the route
 */
record Workload(String name, Sample sample, String from, List<String> steps, String to, String rest) {
    /** The one workload that is a command of its own, and not a route. */
    static final String PROFILE = "command/profile";

    private static final String CSV_IN = "{csv: %s}";
    private static final String CSV_OUT = "{csv: out/rows.csv}";
    private static final String BRANCH = "  branch: ";

    static Workload of(String name, String... steps) {
        return new Workload(name, Sample.PEOPLE, CSV_IN, List.of(steps), CSV_OUT, "");
    }

    Workload from(Sample other) {
        return from(other, from);
    }

    Workload from(Sample other, String source) {
        return new Workload(name, other, source, steps, to, rest);
    }

    Workload to(String target) {
        return new Workload(name, sample, from, steps, target, rest);
    }

    Workload with(String lines) {
        return new Workload(name, sample, from, steps, to, lines);
    }

    /** Adds a second flow. */
    Workload branching(String flow) {
        return with(BRANCH + flow);
    }

    /** What it is compared with: a copy of its CSV file or, if reading is what it times, of the usual one. */
    Workload plainCopy() {
        return steps.isEmpty() ? of("copy") : of("copy").from(sample);
    }

    boolean isRoute() {
        return !name.equals(PROFILE);
    }

    boolean hasFlows() {
        return rest.startsWith(BRANCH);
    }

    boolean readsOneFile() {
        return from.contains("%s") && sample != Sample.SMALL_FILES;
    }

    /** The arguments that run it, once its route is in route.yaml. */
    String[] command() {
        return isRoute() ? new String[] {"run", "route.yaml"} : new String[] {"profile", sample.path};
    }

    String route(int rows) {
        return route(rows, sample.path);
    }

    String route(int rows, String path) {
        String source = from.replace("%s", path).replace("%d", Integer.toString(rows));
        StringBuilder route = new StringBuilder("from: " + source + "\n");
        route.append(steps.isEmpty() ? "" : "steps:\n");
        steps.forEach(step ->
                route.append("  - ").append(step.replace("%s", sample.path)).append('\n'));
        String flow = route + "to: " + to + "\n";
        return (hasFlows() ? "flows:\n  main:\n" + flow.indent(4) : flow) + rest + "\n";
    }

    /** Makes the inputs, and removes what the run before has left. Modes that change rows find a full table. */
    void prepare(Site site) throws IOException {
        sample.prepare(site);
        site.clear("out");
        if (route(0).contains("db: sample") || to.contains("table: people")) {
            Sample.DATABASE.prepare(site);
        }
        if (to.contains("table: people")) {
            Files.copy(site.path(Sample.DATABASE.path), site.path("out/scratch.db"));
        }
    }
}
