package dev.samovar.cli;

import java.util.Objects;
import picocli.CommandLine;

@CommandLine.Command(description = "Prints Samovar's version.")
final class VersionCommand extends Command {
    @Override
    int run(Terminal terminal) {
        terminal.out()
                .println("samovar "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)"));
        return 0;
    }
}
