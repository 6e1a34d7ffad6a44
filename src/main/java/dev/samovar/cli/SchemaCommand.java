package dev.samovar.cli;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.samovar.engine.Kinds;
import dev.samovar.engine.Route;
import dev.samovar.spec.JsonSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;

@CommandLine.Command(description = "Prints the JSON Schema of routes and jobs, for completion in editors.")
final class SchemaCommand extends Command {
    @Override
    int run(Terminal terminal) {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter(" ", "\n"));
        try {
            terminal.out()
                    .print(new ObjectMapper().writer(layout).writeValueAsString(JsonSchema.of(Route.class, Kinds.ALL))
                            + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return 0;
    }
}
