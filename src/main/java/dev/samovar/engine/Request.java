package dev.samovar.engine;

import dev.samovar.flow.Handover;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one run is asked to do.
 *
 * @param parameters those that the route does not declare are passed over
 * @param dropped the watched file that it is for
 * @param caller the job that it is part of
 */
public record Request(
        Purpose purpose,
        Map<String, String> parameters,
        @Nullable Path dropped,
        Listener listener,
        @Nullable Caller caller) {
    /** Only a run writes or remembers anything. */
    public enum Purpose {
        RUN,
        PREVIEW,
        /** Values that are known only at run time, such as the environment's, get stand-ins. */
        CHECK
    }

    /**
     * A job that runs a route.
     *
     * @param chain the jobs that are under way, outermost first
     * @param given the parameters that the outermost was asked with
     */
    public record Caller(List<String> chain, Map<String, String> given, Handover handover) {}

    public static Request toRun(Map<String, String> parameters, Listener listener) {
        return new Request(Purpose.RUN, parameters, null, listener, null);
    }

    public Request about(Path file) {
        return new Request(purpose, parameters, file, listener, caller);
    }

    public Request to(Purpose other) {
        return new Request(other, parameters, dropped, listener, caller);
    }

    /** The parameters that a person gave, any of which may be a secret. */
    public Map<String, String> given() {
        return caller == null ? parameters : caller.given();
    }

    /** What the run exchanges with its job; outside one, a new one that nobody reads. */
    public Handover handover() {
        return caller == null ? new Handover(Handover.Table.EMPTY) : caller.handover();
    }

    /** The jobs that this run is part of, outermost first. */
    public List<String> callers() {
        return caller == null ? List.of() : caller.chain();
    }
}
