package dev.samovar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays each page of the docs in a project of its own. A block whose fence says {@code file=PATH} is saved there. In a
 * {@code console} block, each {@code $ samovar} and {@code $ cat} is run, and must print what follows it, if anything
 * does. Any other YAML must pass {@code check --offline}, once it is made into a whole route.
 */
class DocsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$");
    private static final Pattern CHILD = Pattern.compile("(routes/[\\w-]+\\.yaml)(?:, params: \\{(\\w+))?");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

    private static final String SETTINGS =
            "timezone: UTC\nconnections: {shop: 'jdbc:sqlite:shop.db', mart: 'jdbc:sqlite:mart.db'}";

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("docs"));
                Stream<Path> top = Files.list(Path.of(""))) {
            List<Path> pages = Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
            return pages.stream().map(page -> dynamicTest(page.toString(), () -> play(page)));
        }
    }

    private void play(Path page) throws IOException {
        String text = Files.readString(page);
        for (Matcher link = LINK.matcher(text.replaceAll("(?s)```.*?```|`[^`\n]*`", "")); link.find(); ) {
            assertThat(page.resolveSibling(link.group(1))).exists();
        }
        TestProject project = new TestProject(Files.createDirectories(scratch.resolve(page)));
        project.write("samovar.yaml", SETTINGS);
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            String body = block.group(3);
            if (block.group(2) != null) {
                project.write(block.group(2), body);
            } else if (block.group(1).equals("console")) {
                Arrays.stream(("\n" + body).split("\n\\$ ")).skip(1).forEach(command -> run(command, project));
            } else if (block.group(1).equals("yaml")) {
                // A block may show several ways to write one key.
                String key = body.substring(0, body.indexOf(':') + 1);
                for (String yaml : body.startsWith("- ")
                        ? new String[] {body}
                        : body.split("(?m)^(?=" + Pattern.quote(key) + ")")) {
                    check(yaml, page.getFileName().toString(), project);
                }
            }
        }
    }

    private static void run(String commandAndOutput, TestProject project) {
        String[] parts = (commandAndOutput + "\n").split("\n", 2);
        String[] words = parts[0].split(" ");
        assertThat(words[0]).isIn("samovar", "cat");
        String printed =
                words[0].equals("cat") ? project.read(words[1]) : outputOf(words, !parts[1].isBlank(), project);
        if (!parts[1].isBlank()) {
            assertThat(timeless(printed)).as(parts[0]).isEqualTo(timeless(parts[1]));
        }
    }

    private static String outputOf(String[] words, boolean isShown, TestProject project) {
        TestProject.Outcome outcome = project.samovar(Arrays.copyOfRange(words, 1, words.length));
        return isShown ? outcome.err() + outcome.out() : outcome.succeeded().out();
    }

    private static String timeless(String output) {
        return output.replaceAll("in \\d+\\.\\d+ s", "in a moment").strip();
    }

    private static void check(String yaml, String page, TestProject project) {
        String file = "example.yaml";
        String source = "from: {csv: in.csv}\n";
        if (has(yaml, "connections|timezone")) {
            project.write("settings/samovar.yaml", yaml).write("settings/" + file, source);
            project.samovar("check", "--offline", "--project", "settings", file).succeeded();
            return;
        }
        for (Matcher child = CHILD.matcher(yaml); child.find(); ) {
            if (!Files.exists(project.path(child.group(1)))) {
                project.write(
                        child.group(1),
                        (child.group(2) == null ? "" : "params: {" + child.group(2) + ": null}\n") + source);
            }
        }
        boolean listed = yaml.startsWith("- ");
        String items = listed ? yaml : "- " + yaml.strip().replace("\n", "\n  ") + "\n";
        String whole = switch (page) {
            case "sources.md" -> "from:\n  " + items.substring(2);
            case "targets.md" -> source + "to:\n" + items;
            case "tasks.md" -> "params: {oldest: 1, region: 1}\ntasks:\n" + items;
            default ->
                has(yaml, "from|flows|tasks") || yaml.matches("(?s)- (from|route):.*")
                        ? yaml
                        : source
                                + (has(yaml, "steps|to|trigger|on-error|on-failure|on-success|params")
                                        ? yaml
                                        : "steps:\n" + items);
        };
        TestProject.Outcome outcome = project.write(file, whole).samovar("check", "--offline", file);
        // A piece of a route may read a stream that the rest would make, and a todo is there to be refused.
        assertThat(outcome.exit() == 0
                        || yaml.startsWith("todo:")
                        || (!whole.equals(yaml) && outcome.err().contains("there is no stream")))
                .as("%s%n%s", whole, outcome.err())
                .isTrue();
    }

    private static boolean has(String yaml, String keys) {
        return Pattern.compile("(?m)^(" + keys + "):").matcher(yaml).find();
    }
}
