package dev.samovar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.samovar.spec.Binder;
import dev.samovar.spec.Default;
import dev.samovar.spec.Node;
import dev.samovar.spec.Variables;
import dev.samovar.spec.Verbatim;
import dev.samovar.spec.Yaml;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each folder cases/AREA/NAME/ as a project, as usual and then {@linkplain TestProject#strained strained}.
 * {@code -Dcases=REGEX} picks some by AREA/NAME.
 *
 * <p>A case runs {@code samovar run route.yaml}, which must succeed, and each file under its {@code expected/} must
 * then be in the project with the same text. A {@code case.yaml} replaces that one command by an {@link Act} or a list
 * of them.
 */
public class CasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");

    @TempDir
    Path scratch;

    /**
     * One command and its outcome.
     *
     * @param write files to put in place first, with their text
     * @param says texts that its messages hold
     * @param prints its whole standard output
     * @param files the text of files afterwards
     */
    record Act(
            @Verbatim @Default("{}") Map<String, String> write,
            @Verbatim @Default("[run, route.yaml]") List<String> samovar,
            @Default("0") int exit,
            @Verbatim @Default("[]") List<String> says,
            @Verbatim @Nullable String prints,
            @Verbatim @Default("{}") Map<String, String> files,
            @Default("[]") List<String> absent) {}

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Stream.concat(all(scratch, "", project -> project), all(scratch, ", strained", TestProject::strained));
    }

    /** Every case, in a project that is set up in one way. */
    public static Stream<DynamicTest> all(Path scratch, String way, UnaryOperator<TestProject> setUp)
            throws IOException {
        Pattern wanted = Pattern.compile(System.getProperty("cases", ""));
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> folders = Files.walk(CASES, 2)) {
            for (Path folder : folders.sorted().toList()) {
                Path name = CASES.relativize(folder);
                if (name.getNameCount() == 2 && wanted.matcher(name.toString()).find()) {
                    Path copy = scratch.resolve(name + way.replace(", ", "-"));
                    tests.add(dynamicTest(name + way, () -> play(folder, setUp.apply(new TestProject(copy)))));
                }
            }
        }
        return tests.stream();
    }

    private static void play(Path folder, TestProject project) throws IOException {
        Map<String, String> expected = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (file.startsWith(folder.resolve("expected"))) {
                    expected.put(folder.resolve("expected").relativize(file).toString(), Files.readString(file));
                } else {
                    project.write(folder.relativize(file).toString(), Files.readAllBytes(file));
                }
            }
        }
        Path script = folder.resolve("case.yaml");
        assertThat(Files.exists(script) || !expected.isEmpty())
                .as("the case expects something")
                .isTrue();
        Node acts = Files.exists(script) ? Yaml.read(script, script.toString()) : Yaml.parse("{}", "");
        Binder binder = new Binder(List.of(), new Variables(Map.of(), name -> null, ZonedDateTime.now(ZoneOffset.UTC)));
        for (Act act : binder.bindList(acts, Act.class)) {
            play(act, project);
        }
        expected.forEach((name, text) -> assertThat(project.read(name)).as(name).isEqualTo(text));
    }

    private static void play(Act act, TestProject project) {
        act.write().forEach(project::write);
        TestProject.Outcome outcome = project.samovar(act.samovar().toArray(String[]::new));
        assumeFalse(outcome.err().contains("this step cannot be distributed"));
        outcome.failed(act.exit(), act.says().toArray(String[]::new));
        if (act.prints() != null) {
            assertThat(outcome.out()).isEqualTo(act.prints());
        }
        act.files()
                .forEach((name, text) -> assertThat(project.read(name)).as(name).isEqualTo(text));
        act.absent().forEach(name -> assertThat(project.path(name)).doesNotExist());
    }
}
