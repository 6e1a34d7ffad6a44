package dev.samovar.cli;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.samovar.engine.Route;
import dev.samovar.job.Job;
import dev.samovar.job.Tasks;
import dev.samovar.job.Turn;
import dev.samovar.spec.JsonSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(description = "Prints the JSON Schema of routes and jobs, for completion in editors.")
final class SchemaCommand extends Command {
    @Override
    int run(Terminal terminal) {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter(" ", "\n"));
        try {
            terminal.out()
                    .print(new ObjectMapper()
                                    .writer(layout)
                                    .writeValueAsString(JsonSchema.of(
                                            List.of(Route.class, Job.class), Tasks.WITH_KINDS, Turn.class))
                            + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return 0;
    }
}
