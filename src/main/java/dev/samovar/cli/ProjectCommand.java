package dev.samovar.cli;

import dev.samovar.engine.Host;
import dev.samovar.engine.Project;
import dev.samovar.kettle.KettleTranslator;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works within a project. */
abstract class ProjectCommand extends Command {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9})([kmg])(i?b)?");

    @Option(names = "--project", paramLabel = "DIR", description = "The project's folder; by default the current one.")
    private String folder = "";

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "What the steps may hold before they use the disk, such as 512m or 4g.")
    private @Nullable String memory;

    abstract int run(Project project, Terminal terminal);

    /** How long runs may go on after Ctrl-C or SIGTERM. */
    Duration grace() {
        return Duration.ZERO;
    }

    /** Whether it leaves something for later commands, even in a folder that is no project yet. */
    boolean keepsState() {
        return true;
    }

    @Override
    @SuppressWarnings("try")
    final int run(Terminal terminal) {
        Host host = memory == null ? terminal.host() : terminal.host().withMemory(bytesOf(memory));
        host = host.withTranslators(List.of(new KettleTranslator()));
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Path home = terminal.directory().resolve(folder);
        Path passing = keepsState() || Project.isIn(home) ? null : passingFolder();
        try (Project project = passing == null ? new Project(home, host) : new Project(home, host, passing);
                Interruption interruption = new Interruption(project.runs(), grace())) {
            Thread.currentThread().setContextClassLoader(project.classLoader());
            try {
                return run(project, terminal);
            } finally {
                // Before the interruption lets the process end.
                if (passing != null) {
                    FileUtils.deleteQuietly(passing.toFile());
                }
            }
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static Path passingFolder() {
        try {
            return Files.createTempDirectory("samovar-");
        } catch (IOException e) {
            throw Failure.cannot("make a temporary folder", e);
        }
    }

    private static long bytesOf(String size) {
        Matcher parts = SIZE.matcher(size);
        if (!parts.matches()) {
            throw new Mistake(
                    Place.NOWHERE, Words.quote(size) + " is not a size for --memory.", "Write one such as 512m or 4g.");
        }
        return Long.parseLong(parts.group(1))
                << (10 + 10 * "kmg".indexOf(parts.group(2).toLowerCase(Locale.ROOT)));
    }

    /** A path starts at the project; but one that a shell completed starts where the shell is. */
    static Path locate(String path, Project project, Terminal terminal) {
        Path inProject = project.resolve(path);
        Path inShell = terminal.directory().resolve(path).normalize();
        return Files.exists(inProject) || !Files.exists(inShell) ? inProject : inShell;
    }
}
