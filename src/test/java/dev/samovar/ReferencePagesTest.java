package dev.samovar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.samovar.engine.Route;
import dev.samovar.engine.Settings;
import dev.samovar.expression.Functions;
import dev.samovar.job.Job;
import dev.samovar.job.Tasks;
import dev.samovar.job.Turn;
import dev.samovar.spec.Catalog;
import dev.samovar.spec.Reference;
import dev.samovar.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The pages under docs/reference/ are made from the declarations. {@code -Dreference=write} writes them anew. */
class ReferencePagesTest {
    private static final String NOTE = "<!-- Generated from the source: see ReferencePagesTest. -->\n";

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> pagesAreUpToDate() {
        TestProject project = new TestProject(folder);
        Map<String, String> pages = new LinkedHashMap<>();
        for (Catalog<?> catalog : Tasks.WITH_KINDS) {
            String title = Character.toUpperCase(catalog.noun().charAt(0))
                    + catalog.noun().substring(1) + "s";
            pages.put(catalog.noun() + "s.md", NOTE + "# " + title + "\n\n" + Reference.markdown(catalog));
        }
        pages.put("functions.md", NOTE + Functions.markdown());
        pages.put(
                "project.md",
                NOTE + "# Routes and settings\n\n" + Reference.markdown(Route.class) + "\n"
                        + Reference.markdown(Job.class) + "\n" + Reference.markdown(Turn.class) + "\n"
                        + Reference.markdown(Settings.class));
        pages.put("commands.md", NOTE + commands(project));
        pages.put("route.schema.json", project.samovar("schema").succeeded().out());
        return pages.entrySet().stream()
                .map(page -> dynamicTest(page.getKey(), () -> {
                    Path file = Path.of("docs/reference", page.getKey());
                    if ("write".equals(System.getProperty("reference"))) {
                        Files.writeString(file, page.getValue());
                    }
                    assertThat(Files.readString(file).equals(page.getValue()))
                            .as("%s is up to date; if not:  mvn test -Dtest=ReferencePagesTest -Dreference=write", file)
                            .isTrue();
                }));
    }

    private static String commands(TestProject project) {
        StringBuilder page = new StringBuilder("""
                # Commands

                The exit status is 0 when the work is done, with or without rejected rows; 1 when a run fails on what it finds in
                values, bytes or a server; and 2 when the call, the YAML or a column's name is wrong. Data goes to standard
                output, and progress and messages to standard error.
                """);
        Matcher names = Pattern.compile("(?m)^  ([a-z]+)  ")
                .matcher(project.samovar("help").succeeded().out());
        while (names.find()) {
            String usage = project.samovar(names.group(1), "--help").succeeded().out();
            page.append("\n## ")
                    .append(names.group(1))
                    .append("\n\n```text\n")
                    .append(usage)
                    .append("```\n");
        }
        return page.toString();
    }
}
