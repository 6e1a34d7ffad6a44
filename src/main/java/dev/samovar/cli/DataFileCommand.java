package dev.samovar.cli;

import dev.samovar.engine.Project;
import dev.samovar.profile.DataFile;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reads one file without a route. */
abstract class DataFileCommand extends ProjectCommand {
    @Option(names = "--encoding", paramLabel = "NAME", description = "The file's encoding, such as GBK.")
    private @Nullable String encoding;

    @Option(
            names = {"-i", "-o", "--option"},
            paramLabel = "NAME=VALUE",
            description = "An option of the file's source, such as sheet=2021 or skip=2.")
    private Map<String, String> options = new LinkedHashMap<>();

    DataFile dataFile(String path, Project project, Terminal terminal) {
        Map<String, String> all = new LinkedHashMap<>(options);
        if (encoding != null) {
            all.put("encoding", encoding);
        }
        return new DataFile(project.show(locate(path, project, terminal)), all);
    }
}
