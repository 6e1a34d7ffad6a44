package dev.samovar.step;

import dev.samovar.problem.Mistake;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Whether keys are remembered from run to run.
 *
 * @param duration for how long; null is for ever
 */
public record Remember(boolean enabled, @Nullable Duration duration) {
    public static final String DESCRIPTION = "`true`, `false`, or a duration such as 90d";

    public static Remember read(Node node, Binder binder) {
        try {
            return new Remember(binder.bind(node, Boolean.class), null);
        } catch (Mistake notTrueOrFalse) {
            Duration duration = binder.bind(node, Duration.class);
            return new Remember(!duration.isZero(), duration);
        }
    }
}
