package dev.samovar.cli;

import picocli.CommandLine.Option;

/** One command. Its options are picocli's annotations on its fields. */
abstract class Command {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            hidden = true)
    boolean help;

    /** Returns the exit status, or throws a Problem. */
    abstract int run(Terminal terminal);
}
