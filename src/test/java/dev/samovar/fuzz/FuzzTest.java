package dev.samovar.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzTest {
    /** From a seed that is refused at once, the fuzzer would not get far. */
    @ParameterizedTest
    @EnumSource(Parser.class)
    void theSeedsAreTaken(Parser parser, @TempDir Path folder) {
        assertThat(parser.seeds())
                .allSatisfy(seed -> assertThat(parser.read(seed.getBytes(StandardCharsets.UTF_8), folder))
                        .isEmpty());
    }

    /** So many seconds for each: {@code mvn test -Dtest=FuzzTest -Dfuzz=90}. Findings are kept in target/fuzz/. */
    @ParameterizedTest
    @EnumSource(Parser.class)
    @EnabledIfSystemProperty(named = "fuzz", matches = "\\d+")
    void jazzerFindsNothing(Parser parser) throws Exception {
        Path folder = Path.of("target/fuzz", parser.name().toLowerCase(Locale.ROOT));
        TestProject files = new TestProject(folder);
        parser.seeds().forEach(seed -> files.write("corpus/seed" + seed.hashCode(), seed));
        Process jazzer = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dparser=" + parser,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Parser.class.getName(),
                        "--instrumentation_includes=dev.samovar.**",
                        "--custom_hook_includes=dev.samovar.**",
                        // A route's author may write any regular expression.
                        "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
                        "--keep_going=20",
                        "-max_total_time=" + Integer.getInteger("fuzz"),
                        "-max_len=1024",
                        "-timeout=60",
                        "corpus")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        assertThat(jazzer.waitFor()).as("see %s", folder.resolve("log")).isZero();
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("crash-"));
    }
}
