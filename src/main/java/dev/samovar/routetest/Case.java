package dev.samovar.routetest;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Verbatim;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One test of a route, as it is written. */
public record Case(
        @Doc("What the sources hold, by their names.") @Default("{}")
        Map<String, Sample> given,

        @Doc("The route's parameters.") @Default("{}") Map<String, String> params,

        @Doc("The environment's variables. Any other is `1`.") @Default("{}")
        Map<String, String> env,

        @Doc("The time of the run, in the project's zone.") @Nullable
        String now,

        @Doc("What `${file.name}` is.") @Nullable String fileName,

        @Doc("The rows that must come out, by the name of a target, flow, stream or step.") @Default("{}")
        Map<String, Expected> expect,

        @Doc("The rows of the reject file.") @Nullable Expected rejects,

        @Doc("The counts of sources, steps and targets.") @Default("{}")
        Map<String, Counts> counts,

        @Doc("A part of the message with which the run must fail.") @Verbatim @Nullable
        String error,

        Place place) {

    /** Those that are absent may be anything. */
    public record Counts(
            @Doc("Rows that went in.") @Nullable Long in,
            @Doc("Rows that came out.") @Nullable Long out,
            @Doc("Rows that were dropped.") @Nullable Long dropped,
            @Doc("Rows that were rejected.") @Nullable Long rejected,
            Place place) {}

    public Case {
        boolean expectsResult = !expect.isEmpty() || rejects != null || !counts.isEmpty();
        if (expectsResult == (error != null)) {
            throw new Mistake(
                    place,
                    expectsResult ? "a run that fails has no rows or counts to expect." : "the test expects nothing.",
                    "Give it either  error,  or some of  expect,  rejects  and  counts");
        }
    }
}
