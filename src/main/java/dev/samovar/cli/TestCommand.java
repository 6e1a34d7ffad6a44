package dev.samovar.cli;

import dev.samovar.engine.Project;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.routetest.JunitReport;
import dev.samovar.routetest.Outcome;
import dev.samovar.routetest.TestFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = {
            "Runs the tests that lie beside routes, as NAME.test.yaml.",
            "They touch no target, connection or state."
        })
final class TestCommand extends ProjectCommand {
    @Parameters(paramLabel = "FILE_OR_FOLDER", description = "Routes, files of tests or folders; by default routes/.")
    private List<String> paths = new ArrayList<>();

    @Option(names = "--only", paramLabel = "TEXT", description = "Runs only the tests whose names contain this.")
    private String only = "";

    @Option(names = "--junit", paramLabel = "FILE", description = "Also writes the outcomes as JUnit XML.")
    private @Nullable String junit;

    @Override
    int run(Project project, Terminal terminal) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Path file : files(project, terminal)) {
            List<Outcome> ofFile = TestFiles.run(file, only, project);
            if (!ofFile.isEmpty()) {
                terminal.err().println(project.show(file));
            }
            ofFile.forEach(outcome -> terminal.err().print(show(outcome)));
            outcomes.addAll(ofFile);
        }
        if (outcomes.isEmpty()) {
            throw new Mistake(Place.NOWHERE, "no test has " + Words.quote(only) + " in its name.", "");
        }
        if (junit != null) {
            JunitReport.write(outcomes, project.resolve(junit));
        }
        long passed = Outcome.Verdict.PASSED.countIn(outcomes);
        terminal.err().println(passed + " of " + Words.count(outcomes.size(), "test") + " passed.");
        return Outcome.Verdict.BROKEN.countIn(outcomes) > 0 ? 2 : passed < outcomes.size() ? 1 : 0;
    }

    private Set<Path> files(Project project, Terminal terminal) {
        Set<Path> files = new LinkedHashSet<>();
        for (String path : paths.isEmpty() ? List.of("routes") : paths) {
            List<Path> found = TestFiles.at(locate(path, project, terminal));
            if (found.isEmpty()) {
                throw new Mistake(
                        Place.NOWHERE,
                        "there are no tests for " + path + ".",
                        "The tests of NAME.yaml go beside it, in NAME.test.yaml.");
            }
            files.addAll(found);
        }
        return files;
    }

    private static String show(Outcome outcome) {
        String mark = outcome.verdict() == Outcome.Verdict.PASSED
                ? "ok    "
                : outcome.verdict().name();
        return "  " + mark + "  " + Words.printable(outcome.name()) + "\n"
                + outcome.message().indent(4);
    }
}
