package dev.samovar.cli;

import dev.samovar.camel.Runner;
import dev.samovar.engine.Project;
import dev.samovar.engine.Recovery;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = {
            "Finishes a route's interrupted commit.",
            "Every run does this first, so it is needed only when a message asks for it."
        })
final class RecoverCommand extends ProjectCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The route.")
    private String path = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "landed|lost|abandon",
            description =
                    "Where it is not known whether a table got the rows: `landed` if it did, `lost` if not. `abandon` gives up the tables and messages that are still to do.")
    private Recovery.@Nullable Verdict verdict;

    @Override
    @SuppressWarnings("try")
    int run(Project project, Terminal terminal) {
        String route = project.show(locate(path, project, terminal));
        try (Runner runner = new Runner(project)) {
            if (runner.recover(route, verdict, new RunPrinter(terminal, false)) == 0) {
                terminal.err().println(route + " has no interrupted commit.");
            }
        }
        return 0;
    }
}
