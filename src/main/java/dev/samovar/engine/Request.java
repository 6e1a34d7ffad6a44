package dev.samovar.engine;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one run is asked to do.
 *
 * @param parameters those that the route does not declare are passed over
 * @param dropped the watched file that it is for
 */
public record Request(
        Purpose purpose,
        Map<String, String> parameters,
        @Nullable Path dropped,
        Listener listener) {
    /** Only a run writes or remembers anything. */
    public enum Purpose {
        RUN,
        PREVIEW,
        /** Values that are known only at run time, such as the environment's, get stand-ins. */
        CHECK
    }

    public static Request toRun(Map<String, String> parameters, Listener listener) {
        return new Request(Purpose.RUN, parameters, null, listener);
    }

    public Request about(Path file) {
        return new Request(purpose, parameters, file, listener);
    }

    public Request to(Purpose other) {
        return new Request(other, parameters, dropped, listener);
    }
}
