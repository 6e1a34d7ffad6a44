package dev.samovar.cli;

import dev.samovar.camel.Runner;
import dev.samovar.engine.Cluster;
import dev.samovar.format.Extras;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose where routes run. */
final class EngineOptions {
    private static final String SPARK = "dev.samovar.spark.SparkConnector";

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "Where the rows are worked on: local (the default) or spark.")
    private String engine = "local";

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "Spark's master, such as spark://host:7077; by default local[*].")
    private @Nullable String master;

    boolean isSpark() {
        if (!engine.equals("local") && !engine.equals("spark")) {
            throw new Mistake(
                    Place.NOWHERE,
                    "there is no engine " + Words.quote(engine) + ".",
                    "The engines are local and spark.");
        }
        if (master != null && engine.equals("local")) {
            throw new Mistake(Place.NOWHERE, "--master is Spark's.", "Add  --engine spark");
        }
        return engine.equals("spark");
    }

    void applyTo(Runner runner) {
        if (isSpark()) {
            runner.runOn(Extras.make(SPARK, Cluster.Connector.class).to(master));
        }
    }
}
