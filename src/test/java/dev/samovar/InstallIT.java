package dev.samovar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** The archive, as a user gets it: unpacked in a folder with a space, read-only, and started through a link. */
class InstallIT {
    @TempDir
    Path scratch;

    /** This JVM, and the others that Debian's and Adoptium's packages have installed. */
    static Stream<Path> runtimes() throws IOException {
        Set<Path> homes =
                new TreeSet<>(List.of(Path.of(System.getProperty("java.home")).toRealPath()));
        for (File home : Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
            Path release = home.toPath().resolve("release");
            if (Files.exists(release)
                    && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
                homes.add(home.toPath().toRealPath());
            }
        }
        return homes.stream();
    }

    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.MethodSource("runtimes")
    void itStartsAProjectInAnEmptyFolderWithoutAWarning(Path javaHome) throws Exception {
        Path apps = Files.createDirectories(scratch.resolve("my apps"));
        Path project = Files.createDirectories(scratch.resolve("项目"));
        shell("unzip -q \"$ARCHIVE\" && chmod -R a-w . && ln -s \"$PWD\"/samovar-*/samovar ../samovar", apps, javaHome);
        String before = shell("find . -type f | sort", apps, javaHome);
        String said = shell(
                "../samovar init && ../samovar run routes && ../samovar completion >completion.bash",
                project,
                javaHome);
        Files.writeString(project.resolve("all.yaml"), """
                from: {rows: [{n: 1}]}
                to: [{table: t}, {parquet: a.parquet}, {excel: a.xls}, {xml: a.xml}]
                """);
        said += shell(
                "../samovar run all.yaml && ../samovar convert a.parquet b.json && bash -n completion.bash",
                project,
                javaHome);
        assertThat(said).contains("wrote data-out/").doesNotContainIgnoringCase("warn");
        assertThat(shell("find . -type f | sort && chmod -R u+w .", apps, javaHome))
                .isEqualTo(before)
                .contains("samovar.cmd");
        assertThat(shell("find . -name classes.jsa", scratch.resolve("cache"), javaHome))
                .isNotBlank();
    }

    private String shell(String script, Path folder, Path javaHome) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("ARCHIVE", System.getProperty("samovar.archive"));
        builder.environment().put("JAVA_HOME", javaHome.toString());
        builder.environment().put("XDG_CACHE_HOME", scratch.resolve("cache").toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
