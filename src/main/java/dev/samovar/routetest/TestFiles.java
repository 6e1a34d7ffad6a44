package dev.samovar.routetest;

import dev.samovar.engine.Project;
import dev.samovar.engine.RouteFile;
import dev.samovar.engine.RouteFiles;
import dev.samovar.format.Glob;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import dev.samovar.spec.Variables;
import dev.samovar.spec.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and runs the files {@code NAME.test.yaml}, each of which maps names to tests of the route {@code NAME.yaml}. */
public final class TestFiles {
    private static final Pattern ENDING = Pattern.compile("(?i)(\\.test)?\\.ya?ml$");

    private TestFiles() {}

    /** The test files within a folder, the one beside a route, or the file itself if it is one. */
    public static List<Path> at(Path path) {
        if (Files.isDirectory(path)) {
            return Glob.of(path, "**/*").files().stream()
                    .filter(TestFiles::isTest)
                    .toList();
        }
        return isTest(path)
                ? List.of(path)
                : namesakes(path, ".test").filter(TestFiles::isTest).toList();
    }

    private static boolean isTest(Path file) {
        return file.getFileName().toString().matches("(?is).*\\.test\\.ya?ml");
    }

    private static Stream<Path> namesakes(Path file, String infix) {
        String stem = ENDING.matcher(file.getFileName().toString()).replaceFirst("");
        return Stream.of(".yaml", ".yml")
                .map(ending -> file.resolveSibling(stem + infix + ending))
                .filter(Files::exists);
    }

    /** Runs the tests whose names contain a text. A file that cannot be read counts as one broken test. */
    public static List<Outcome> run(Path file, String only, Project project) {
        String name = project.show(file);
        try {
            if (!(Yaml.read(file, name) instanceof Node.Mapping tests)
                    || tests.entries().isEmpty()) {
                throw new Mistake(
                        new Place(name, 1),
                        "this is not a file of tests.",
                        "It maps the name of each test to its  given:  and  expect:");
            }
            RouteFile route = routeOf(file, project);
            List<Outcome> outcomes = new ArrayList<>();
            for (Node.Entry test : tests.entries()) {
                if (test.name().contains(only)) {
                    outcomes.add(run(name, test, route, project));
                }
            }
            return outcomes;
        } catch (Problem problem) {
            return List.of(new Outcome(name, "the file", Duration.ZERO, Outcome.Verdict.BROKEN, problem.getMessage()));
        }
    }

    private static RouteFile routeOf(Path file, Project project) {
        Place place = new Place(project.show(file), 0);
        Path path = namesakes(file, "")
                .findFirst()
                .orElseThrow(() -> new Mistake(
                        place, "there is no route beside it.", "The tests of NAME.yaml are in NAME.test.yaml."));
        RouteFile route = RouteFiles.read(path, Map.of(), project);
        if (route.isJob()) {
            throw new Mistake(
                    place, route.name() + " is a job, which has no rows to test.", "Test the routes that it runs.");
        }
        return route;
    }

    private static Outcome run(String file, Node.Entry entry, RouteFile route, Project project) {
        long start = System.nanoTime();
        Outcome.Verdict verdict;
        String message;
        try {
            Case test = new Binder(List.of(), new Variables(Map.of(), any -> null, project.now()))
                    .bind(entry.value(), Case.class);
            try (Sandbox sandbox = new Sandbox(project, test)) {
                message = String.join("\n", new Trial(test, sandbox).faultsOf(route));
            }
            verdict = message.isEmpty() ? Outcome.Verdict.PASSED : Outcome.Verdict.FAILED;
        } catch (Problem problem) {
            message = problem.getMessage();
            verdict = Outcome.Verdict.BROKEN;
        }
        return new Outcome(file, entry.name(), Duration.ofNanos(System.nanoTime() - start), verdict, message);
    }
}
