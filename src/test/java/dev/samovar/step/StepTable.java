package dev.samovar.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;

/** Checks one line of a table of steps, in whose CSV a slash with spaces around it ends a line. */
final class StepTable {
    private StepTable() {}

    /**
     * @param steps separated by semicolons
     * @param outcome the output, or else {@code exit 1: } or {@code exit 2: } and a part of the message
     */
    static void check(Path folder, String input, String steps, String outcome) {
        for (TestProject project : List.of(new TestProject(folder), new TestProject(folder).strained())) {
            TestProject.Outcome attempt = project.attempt(lines(input), steps.split("; "));
            if (outcome.startsWith("exit ")) {
                attempt.failed(outcome.charAt("exit ".length()) - '0', outcome.substring("exit 1: ".length()));
            } else {
                attempt.succeeded();
                assertThat(project.read("out.csv")).isEqualTo(lines(outcome));
            }
        }
    }

    private static String lines(String csv) {
        return csv.replace(" / ", "\n") + "\n";
    }
}
