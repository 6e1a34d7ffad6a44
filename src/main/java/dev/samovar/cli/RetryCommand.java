package dev.samovar.cli;

import dev.samovar.camel.FailedFile;
import dev.samovar.camel.Retry;
import dev.samovar.camel.Runner;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.problem.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = {
            "Runs failed files again, or the corrected rows of a reject file.",
            "Correct a reject file's column `row` in place. Its rows are added to what the route has published, and leave the file."
        })
final class RetryCommand extends RoutesCommand {
    @Parameters(
            paramLabel = "FILE",
            description = "A file in failed/, such a folder, or a reject file; by default every failed file.")
    private List<String> paths = new ArrayList<>();

    @Option(names = "--json", description = "Prints a line of JSON for each run, in place of its table.")
    private boolean json;

    @Override
    int run(Project project, Terminal terminal) {
        RunPrinter printer = new RunPrinter(terminal, json);
        int status = 0;
        try (Runner runner = new Runner(project)) {
            Retry retry = new Retry(runner, Request.toRun(parameters(), printer));
            List<Path> files = new ArrayList<>();
            for (String named : paths.isEmpty() ? List.of("") : paths) {
                Path path = locate(named, project, terminal);
                if (Files.isDirectory(path)) {
                    retry.failedFiles().stream()
                            .map(FailedFile::path)
                            .filter(file -> paths.isEmpty() || file.startsWith(path))
                            .forEach(files::add);
                } else {
                    files.add(path);
                }
            }
            if (files.isEmpty()) {
                printer.said("No file has failed.");
            }
            for (Path file : files) {
                try {
                    retry.file(file);
                } catch (Problem problem) {
                    status = Math.max(status, terminal.complain(problem));
                }
            }
        }
        return Math.max(status, printer.exitStatus());
    }
}
