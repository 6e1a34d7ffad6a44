package dev.samovar.format.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.format.Endings;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.DynamicTest;

/** A file with the options of its source, and then a test of what reading it gives. */
public record Sample(Path scratch, String promise, String file, byte[] bytes, String options) {
    public Sample(Path scratch, String promise, String file, String text) {
        this(scratch, promise, file, text.getBytes(StandardCharsets.UTF_8), "");
    }

    public Sample with(String sourceOptions) {
        return new Sample(scratch, promise, file, bytes, ", " + sourceOptions);
    }

    public Sample savedAs(String encoding) {
        byte[] saved = new String(bytes, StandardCharsets.UTF_8).getBytes(Charset.forName(encoding));
        return new Sample(scratch, promise, file, saved, options);
    }

    /** The lines of the CSV file that it becomes. */
    public DynamicTest gives(String... lines) {
        return DynamicTest.dynamicTest(promise, () -> {
            TestProject project = project();
            project.run(route()).succeeded();
            assertThat(project.read("out.csv").lines()).containsExactly(lines);
        });
    }

    public DynamicTest fails(String... says) {
        return ends(1, says);
    }

    public DynamicTest isMistaken(String... says) {
        return ends(2, says);
    }

    private DynamicTest ends(int status, String... says) {
        return DynamicTest.dynamicTest(promise, () -> {
            TestProject project = project();
            project.run(route()).failed(status, says);
            assertThat(project.path("out.csv")).doesNotExist();
        });
    }

    private TestProject project() throws IOException {
        return new TestProject(Files.createTempDirectory(scratch, "project")).write(file, bytes);
    }

    private String route() {
        return "from: {" + Endings.kindOf(file) + ": " + file + options + "}\nto: {csv: out.csv}\n";
    }
}
