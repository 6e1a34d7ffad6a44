package dev.samovar.routetest;

import java.time.Duration;
import java.util.List;

/**
 * How one test went.
 *
 * @param file the test file's path within the project
 * @param message what was wrong; empty if it passed
 */
public record Outcome(String file, String name, Duration took, Verdict verdict, String message) {
    /** How a test can end. */
    public enum Verdict {
        PASSED,
        FAILED,
        /** The test or its route cannot be run as written. */
        BROKEN;

        public long countIn(List<Outcome> outcomes) {
            return outcomes.stream()
                    .filter(outcome -> outcome.verdict() == this)
                    .count();
        }
    }
}
