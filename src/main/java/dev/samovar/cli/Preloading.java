package dev.samovar.cli;

import dev.samovar.expression.Formula;
import dev.samovar.problem.Place;
import dev.samovar.spec.Yaml;

/** Sets up the YAML and SQL parsers on a second core, which is idle while the first reads the command line. */
final class Preloading extends Thread {
    private Preloading() {
        super("samovar-preloading");
        setDaemon(true);
    }

    static void begin() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            new Preloading().start();
        }
    }

    @Override
    public void run() {
        Yaml.parse("a: [{b: \"c\"}]", "");
        Formula.of("abs(b) = 1", Place.NOWHERE);
    }
}
