package dev.samovar.camel;

import dev.samovar.engine.RouteFile;
import dev.samovar.engine.Trigger;
import dev.samovar.problem.Problem;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A route or job as {@code serve} has it.
 *
 * @param file its last version without mistakes, if it has had one
 * @param problem what is wrong with the version on disk
 */
public record Served(
        String name,
        Path path,
        @Nullable RouteFile file,
        @Nullable Trigger trigger,
        @Nullable Problem problem) {}
